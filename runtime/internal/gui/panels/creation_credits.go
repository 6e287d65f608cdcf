package panels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

type startingAttribute struct {
	name, use string
	level     *int
}

func startingAttributes(a *client.StartingAttributes) []startingAttribute {
	return []startingAttribute{
		{"Strength", "How hard you hit, and how much you carry", &a.Strength},
		{"Endurance", "Your health and stamina", &a.Endurance},
		{"Coordination", "Your aim, and your skill with most weapons", &a.Coordination},
		{"Quickness", "How fast you run and strike, and how well you dodge", &a.Quickness},
		{"Focus", "Your skill in magic, healing and crafts", &a.Focus},
		{"Self", "Your mana, and your skill in magic", &a.Self},
	}
}

func (c *creation) drawTemplates(e *Env) {
	e.hint("A profession is a way to spend the credits. The next two pages can change any of it.")
	for _, plan := range c.templates {
		template := plan.Character
		e.Separator()
		e.Row(toolkit.Widths{130, toolkit.Flex(1)}, func() {
			chosen := template.Template == c.draft.Template
			if e.Toggle(template.Template, &chosen).Changed {
				c.draft.Template, c.draft.Attributes, c.draft.Skills = template.Template, nil, nil
				c.replan(e)
			}
			e.RichText(explainTemplate(plan)...)
		})
	}
}

func explainTemplate(plan client.CharacterPlan) (spans []toolkit.Span) {
	add := func(label string, values []string) {
		if len(values) > 0 {
			spans = append(spans, toolkit.Span{Text: label + " ", Color: toolkit.ColorMuted}, toolkit.Span{Text: strings.Join(values, ", ") + ". "})
		}
	}
	var strongest, trained []string
	attributes := startingAttributes(plan.Character.Attributes)
	slices.SortStableFunc(attributes, func(a, b startingAttribute) int { return *b.level - *a.level })
	for _, a := range attributes[:3] {
		if *a.level > *attributes[len(attributes)-1].level {
			strongest = append(strongest, fmt.Sprint(a.name, " ", *a.level))
		}
	}
	for _, s := range plan.Skills {
		if s.Trained && !s.Specialized && s.TrainedCost > 0 {
			trained = append(trained, s.Name)
		}
	}
	add("Best in", strongest)
	add("Specializes in", plan.Character.Skills.Specialized)
	add("Trains", trained)
	if len(trained)+len(plan.Character.Skills.Specialized) == 0 {
		spans = append(spans, toolkit.Span{Text: "The skills are yours to choose. A server gives a weapon only for a skill."})
	}
	return spans
}

func (c *creation) drawAttributes(e *Env) {
	e.Heading(fmt.Sprint("Credits left: ", c.plan.AttributeCredits))
	for _, a := range startingAttributes(c.draft.Attributes) {
		e.Row(toolkit.Widths{100, toolkit.Flex(1), 52}, func() {
			level := *a.level
			e.Label(a.name)
			slid := e.IntSlider(a.name, &level, client.LeastAttribute, client.MostAttribute).Changed
			typed := e.Number(a.name+" level", &level, client.LeastAttribute, client.MostAttribute).Changed
			if slid || typed {
				*a.level = max(min(level, *a.level+c.plan.AttributeCredits), client.LeastAttribute)
				c.replan(e)
			}
			e.Space(0)
			e.StyledLabel(a.use, muted)
		})
	}
	e.Separator()
	e.Text(fmt.Sprintf("Health %d, stamina %d, mana %d. Lower one attribute to raise another. Credits that you leave are lost.", c.plan.Health, c.plan.Stamina, c.plan.Mana))
}

func (c *creation) drawSkills(e *Env) {
	e.Heading(fmt.Sprint("Credits left: ", c.plan.SkillCredits))
	e.hint("A specialized skill starts higher and is cheaper to raise. Credits that you leave can train skills later.")
	e.Row(toolkit.Widths{toolkit.ControlHeight, toolkit.Flex(1), 36, 110, 140}, func() {
		for _, s := range c.plan.Skills {
			e.Icon(s.Name+" icon", e.Image(s.Icon), toolkit.ControlHeight)
			e.Label(s.Name).Tooltip(s.Description)
			e.StyledLabel(strconv.Itoa(s.Level), toolkit.Style{Align: toolkit.AlignRight}).Tooltip("The level that it starts at")
			e.Scope(s.Name, func() { c.drawTraining(e, s) })
		}
	})
}

func (c *creation) drawTraining(e *Env, s client.PlannedSkill) {
	const never = 100 // credits, which is the game's way to forbid it
	box := func(label string, cost int, on, fixed bool, price int) bool {
		if cost >= never {
			e.Space(0)
			return on
		}
		e.Disabled(fixed || !on && price > c.plan.SkillCredits, func() { e.Checkbox(fmt.Sprintf("%s (%d)", label, cost), &on) })
		return on
	}
	upgrade := s.SpecializedCost
	if s.Trained {
		upgrade -= s.TrainedCost
	}
	trained := box("Train", s.TrainedCost, s.Trained, s.TrainedCost == 0, s.TrainedCost)
	specialized := box("Specialize", s.SpecializedCost-s.TrainedCost, s.Specialized, false, upgrade)
	if trained == s.Trained && specialized == s.Specialized {
		return
	}
	chosen, isThis := c.draft.Skills, func(name string) bool { return name == s.Name }
	chosen.Trained, chosen.Specialized = slices.DeleteFunc(chosen.Trained, isThis), slices.DeleteFunc(chosen.Specialized, isThis)
	if specialized && !s.Specialized {
		chosen.Specialized = append(chosen.Specialized, s.Name)
	} else if trained {
		chosen.Trained = append(chosen.Trained, s.Name)
	}
	c.replan(e)
}
