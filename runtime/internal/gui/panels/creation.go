package panels

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

const creationWindow = "New character"

// creation is the screen on which a character is made.
type creation struct {
	draft     client.CreateCharacter // with every choice filled in; the widgets change it
	plan      client.CharacterPlan   // of the draft
	choices   client.CharacterChoices
	templates []client.CharacterPlan // the plan that each template gives
	failure   error                  // why there is no plan

	tab       int
	preview   preview
	confirmed bool // the draft is to be created
	asksName  bool // the name's field is to get the keyboard
}

// draw shows the screen, with why the last attempt failed. It returns what the player has asked for, if anything.
func (c *creation) draw(e *Env, problem error) (create client.Action, back bool) {
	if c.draft.Heritage == "" && c.failure == nil {
		c.chooseHeritage(e, "", "")
		c.asksName = true
	}
	screen := e.Screen()
	window := toolkit.Window{Name: creationWindow, W: min(860, screen.W-2*margin), H: min(580, screen.H-2*margin), Fixed: true}
	e.Window(window, func() {
		if c.failure != nil {
			drawProblem(e, c.failure)
			back = e.Button("Back").Clicked
			return
		}
		const titleAndFooter = 102
		height := max(window.H-titleAndFooter, 120)
		e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Flex(2.2)}, func() {
			c.preview.draw(e, height, creationTabs[c.tab] == "Face")
			e.Column(func() { c.drawPage(e, height) })
		})
		create, back = c.drawFooter(e)
		if problem != nil {
			e.StyledLabel(chat.Sentence(problem), toolkit.Style{Color: toolkit.ColorBad}).Tooltip(chat.Sentence(problem))
		} else {
			e.StyledLabel(fmt.Sprintf("Credits left: %d for attributes, %d for skills", c.plan.AttributeCredits, c.plan.SkillCredits), muted)
		}
	})
	return create, back
}

var creationTabs = []string{"Origin", "Profession", "Attributes", "Skills", "Face", "Clothes"}

func (c *creation) drawPage(e *Env, height float32) {
	const tabsHeight = toolkit.ControlHeight + 10
	e.Tabs(&c.tab, creationTabs...)
	page := []func(*Env){c.drawOrigin, c.drawTemplates, c.drawAttributes, c.drawSkills, c.drawFace, c.drawClothes}[c.tab]
	e.Scroll(creationTabs[c.tab]+" page", height-tabsHeight, func() { page(e) })
}

func (c *creation) drawFooter(e *Env) (create client.Action, back bool) {
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Flex(1), toolkit.Fit, toolkit.Fit}, func() {
		e.Label("Name")
		name := e.Field("Name", &c.draft.Name, toolkit.Field{MaxLength: 32})
		if c.asksName {
			name.Focus()
			c.asksName = false
		}
		if e.PrimaryButton("Create and enter").Clicked || name.Submitted {
			c.submit(e)
		}
		if c.confirmed {
			create, c.confirmed = c.draft, false
			c.asksName = true // the screen shows again only after a refusal, which is most often of the name
		}
		back = e.Button("Back").Clicked
	})
	return create, back
}

// submit asks first if credits would be lost.
func (c *creation) submit(e *Env) {
	c.replan(e)
	c.confirmed = c.plan.AttributeCredits <= 0 || c.plan.Problem != nil
	if !c.confirmed {
		text := fmt.Sprintf("%d credits for attributes are not spent, and will be lost.", c.plan.AttributeCredits)
		e.Confirm("Credits left", text, "Create anyway", func() { c.confirmed = true })
	}
}

// replan follows a change to the draft, and fills in what that has left open.
func (c *creation) replan(e *Env) {
	c.plan, c.failure = e.Client.World().PlanCharacter(c.draft)
	if c.failure == nil {
		c.draft = c.plan.Character
	}
}

// replanLooks is replan for a change that the preview must show too.
func (c *creation) replanLooks(e *Env) {
	c.replan(e)
	if c.failure == nil {
		c.preview.portrait, c.failure = e.Client.World().Portrait(c.draft)
		c.preview.stale = true
	}
}

// chooseHeritage keeps the name, and the gender if the heritage has it.
func (c *creation) chooseHeritage(e *Env, heritage, gender string) {
	w := e.Client.World()
	c.choices, c.failure = w.CharacterChoices(heritage)
	if !slices.Contains(c.choices.Genders, gender) {
		gender = ""
	}
	c.draft, c.templates = client.CreateCharacter{Name: c.draft.Name, Heritage: heritage, Gender: gender}, nil
	for _, template := range c.choices.Templates {
		plan, err := w.PlanCharacter(client.CreateCharacter{Heritage: heritage, Template: template})
		c.templates, c.failure = append(c.templates, plan), cmp.Or(c.failure, err)
	}
	if c.failure == nil {
		c.replanLooks(e)
	}
}

// randomLooks uses the default looks of a random name, since a name seeds them.
func (c *creation) randomLooks(e *Env) *client.Looks {
	name := strconv.Itoa(rand.Int()) //nolint:gosec // only a face
	plan, _ := e.Client.World().PlanCharacter(client.CreateCharacter{Name: name, Heritage: c.draft.Heritage, Gender: c.draft.Gender})
	return cmp.Or(plan.Character.Looks, c.draft.Looks)
}

func (c *creation) drawOrigin(e *Env) {
	choose := func(heading string, names []string, current string, chosen func(string)) {
		e.Heading(heading)
		e.Flow(func() {
			for _, name := range names {
				on := name == current
				if e.Toggle(name, &on).Changed && on {
					chosen(name)
				}
			}
		})
	}
	choose("Heritage", c.choices.Heritages, c.draft.Heritage, func(name string) { c.chooseHeritage(e, name, c.draft.Gender) })
	e.hint("It decides the looks on offer, the credits, and what some skills cost. Choosing another starts over.")
	choose("Gender", c.choices.Genders, c.draft.Gender, func(name string) {
		c.draft.Gender, c.draft.Looks = name, nil
		c.replanLooks(e)
	})
	choose("Starting town", c.choices.Towns, c.draft.Town, func(name string) { c.draft.Town = name })
}
