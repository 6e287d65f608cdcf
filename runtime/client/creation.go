package client

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/portrait"
)

// CharacterChoices is the names of what a new character can have. All but the heritages depend on the heritage.
type CharacterChoices struct{ Heritages, Genders, Templates, Towns []string }

// CharacterChoices returns the choices for a heritage, or with "" for the first.
func (w *World) CharacterChoices(heritage string) (CharacterChoices, error) {
	tables, err := w.chargen()
	if err != nil {
		return CharacterChoices{}, err
	}
	index, err := indexOfChoice("heritage", tables.Menu(0).Heritages, heritage)
	if err != nil {
		return CharacterChoices{}, err
	}
	return CharacterChoices(tables.Menu(index)), nil
}

func indexOfChoice(what string, choices []string, name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(name)) })
	if i < 0 {
		return 0, fmt.Errorf("there is no %s called %q; choose from %q", what, name, choices)
	}
	return i, nil
}

// The limits of a new character's attribute.
const (
	LeastAttribute = chargen.LeastAttribute
	MostAttribute  = chargen.MostAttribute
)

// StartingAttributes is a new character's, each from LeastAttribute to MostAttribute.
type StartingAttributes struct{ Strength, Endurance, Coordination, Quickness, Focus, Self int }

// StartingSkills names a new character's skills. Those that are free are trained in any case.
type StartingSkills struct {
	Trained, Specialized []string `api:",optional"`
}

// Face is how a new character looks without clothes.
type Face struct {
	HairStyle, HairColor, Eyes, EyeColor, Nose, Mouth int     `api:",optional" help:"from 1 to the number in the wardrobe"`
	SkinShade, HairShade                              float64 `api:",optional" help:"from 0 to 1"`
}

// Garment is one piece of a new character's clothes.
type Garment struct {
	Style int     `api:",optional" help:"its place in the wardrobe, from 1; 0 is no headgear"`
	Color int     `api:",optional" help:"from 1 to the number that the style has"`
	Shade float64 `api:",optional" help:"from 0 to 1"`
}

// Looks is a new character's. A number that is 0 takes the first choice.
type Looks struct {
	Face
	Headgear, Shirt, Trousers, Footwear Garment `api:",optional"`
}

// CreateCharacter makes a character and enters the world with it. A choice that is "" is the first of its list.
type CreateCharacter struct {
	Name     string
	Heritage string `api:",option" help:"one of character_choices, as are the next three; by default the first"`
	Gender   string `api:",option"`
	Template string `api:",option"`
	Town     string `api:",option"`

	Attributes *StartingAttributes `api:",option" help:"by default the template's"`
	Skills     *StartingSkills     `api:",option" help:"by default the template's"`
	Looks      *Looks              `api:",option" help:"by default they follow from the name"`
}

func (a CreateCharacter) start(c *Client, r *Request) error {
	if err := c.requireState(Choosing); err != nil {
		return err
	}
	n := &c.connection
	if len(n.listing) >= n.slots {
		return fmt.Errorf("the account has all of its %d characters; play one of them, or delete one and wait until it is gone", n.slots)
	}
	plan, err := a.plan(c.world)
	if err != nil {
		return err
	}
	if err := plan.Check(); err != nil {
		return err
	}
	plan.Message.Account, plan.Message.Slot = n.account, uint32(len(n.listing))
	r.awaitState(Playing)
	c.login.chosen = true
	c.send(plan.Message)
	return nil
}

// plan also spells out the four choices that go by name.
func (a *CreateCharacter) plan(w *World) (*chargen.Plan, error) {
	menu, err := w.CharacterChoices(a.Heritage)
	if err != nil {
		return nil, err
	}
	heritage, _ := indexOfChoice("heritage", menu.Heritages, a.Heritage) // the menu is that heritage's
	gender, errGender := indexOfChoice("gender", menu.Genders, a.Gender)
	template, errTemplate := indexOfChoice("template", menu.Templates, a.Template)
	town, errTown := indexOfChoice("town", menu.Towns, a.Town)
	tables, errTables := w.chargen()
	if err := errors.Join(errGender, errTemplate, errTown, errTables); err != nil {
		return nil, err
	}
	a.Heritage, a.Gender, a.Template, a.Town = menu.Heritages[heritage], menu.Genders[gender], menu.Templates[template], menu.Towns[town]
	choices := chargen.Choices{
		Name: a.Name, Heritage: heritage, Gender: gender, Template: template, Town: town,
		Attributes: (*chargen.Attributes)(a.Attributes), Skills: (*chargen.Skills)(a.Skills),
	}
	if l := a.Looks; l != nil {
		choices.Looks = &chargen.Looks{
			Face: chargen.Face(l.Face), Headgear: chargen.Garment(l.Headgear), Shirt: chargen.Garment(l.Shirt),
			Trousers: chargen.Garment(l.Trousers), Footwear: chargen.Garment(l.Footwear),
		}
	}
	return tables.Plan(choices)
}

// CharacterPlan is what a CreateCharacter would make, and what else it could choose.
type CharacterPlan struct {
	Character             CreateCharacter `help:"with every choice filled in"`
	Problem               error           `help:"why it cannot be created as it is"`
	AttributeCredits      int             `help:"those that are left, as are the next"`
	SkillCredits          int
	Health, Stamina, Mana int
	Skills                []PlannedSkill `help:"all there are, by name"`
	Wardrobe              Wardrobe
}

// PlannedSkill is a skill as a new character would have it.
type PlannedSkill struct {
	Name, Description    string
	Trained, Specialized bool
	Level                int
	TrainedCost          int
	SpecializedCost      int  `help:"with the training"`
	Icon                 Icon `api:"-"`
}

// Wardrobe is the looks that one gender of a heritage can choose from.
type Wardrobe struct {
	HairStyles, HairColors, Eyes, EyeColors, Noses, Mouths int
	Headgear, Shirts, Trousers, Footwear                   []GarmentStyle
}

// GarmentStyle is a garment in a Wardrobe.
type GarmentStyle struct {
	Name   string
	Colors int
}

// PlanCharacter works out a character without creating it. An error is about a choice that does not exist.
func (w *World) PlanCharacter(a CreateCharacter) (CharacterPlan, error) {
	p, err := a.plan(w)
	if err != nil {
		return CharacterPlan{}, err
	}
	l := &p.Looks
	a.Attributes, a.Skills = new(StartingAttributes(p.Attributes)), new(StartingSkills)
	a.Looks = &Looks{Face(l.Face), Garment(l.Headgear), Garment(l.Shirt), Garment(l.Trousers), Garment(l.Footwear)}
	plan := CharacterPlan{a, p.Check(), p.AttributeCredits, p.SkillCredits, p.Health, p.Stamina, p.Mana, nil, wardrobeOf(&p.Wardrobe)}
	for _, s := range p.Skills {
		trained, specialized := s.Training >= wire.TrainingTrained, s.Training == wire.TrainingSpecialized
		plan.Skills = append(plan.Skills, PlannedSkill{s.Name, s.Description, trained, specialized, s.Level, s.TrainedCost, s.SpecializedCost, Icon{Image: s.Icon}})
		if specialized {
			a.Skills.Specialized = append(a.Skills.Specialized, s.Name)
		} else if trained {
			a.Skills.Trained = append(a.Skills.Trained, s.Name)
		}
	}
	return plan, nil
}

func wardrobeOf(w *chargen.Wardrobe) Wardrobe {
	styles := func(offered []chargen.Style) (all []GarmentStyle) {
		for _, style := range offered {
			all = append(all, GarmentStyle{style.Name, len(style.Dyes)})
		}
		return all
	}
	return Wardrobe{
		w.HairStyles, w.HairColors, w.Eyes, w.EyeColors, w.Noses, w.Mouths, styles(w.Headgear), styles(w.Shirts), styles(w.Trousers), styles(w.Footwear),
	}
}

// Portrait is a new character's figure. It belongs to one goroutine.
type Portrait struct{ figure *portrait.Figure }

// Portrait loads the figure that a CreateCharacter would make.
func (w *World) Portrait(a CreateCharacter) (Portrait, error) {
	p, err := a.plan(w)
	if err != nil {
		return Portrait{}, err
	}
	setup, looks, err := appearance.Created(w.inner.Cache, p.Gender, p.Message.Appearance)
	if err != nil {
		return Portrait{}, err
	}
	figure, err := portrait.Load(w.inner.Cache, setup, p.Gender.MotionTable, looks)
	return Portrait{figure}, err
}

// Draw replaces a picture with the figure on a clear ground. At 0 degrees it faces the viewer. A zoom of 0 shows all of
// it, and 1 its head.
func (p Portrait) Draw(picture *image.RGBA, degrees, zoom float64) {
	if p.figure == nil {
		clear(picture.Pix)
		return
	}
	p.figure.Draw(picture, degrees, zoom)
}

func creationAPI() []Entry {
	type heritage struct {
		Heritage string `api:",optional" help:"by default the first"`
	}
	const planCost = 20_000
	return []Entry{
		action("create_character", "Makes a character and enters the world with it.", CreateCharacter{}, RateRequest).anyTime(),
		action("delete_character", "Deletes one of the account's characters. ACE keeps it for an hour, in which it can be restored.", DeleteCharacter{}, RateRequest).anyTime(),
		action("restore_character", "Brings back one of deleted_characters.", RestoreCharacter{}, RateRequest).anyTime(),
		getter("deleted_characters", "The names of the characters that can still be restored.", (*Client).DeletedCharacters).anyTime(),
		query("character_choices", "What a new character of a heritage can have.", func(c *Client, a heritage) (CharacterChoices, error) {
			return c.world.CharacterChoices(a.Heritage)
		}).anyTime(),
		query("plan_character", "What create_character would make, with the credits left, the skills' prices and the looks on offer.",
			func(c *Client, a CreateCharacter) (CharacterPlan, error) { return c.world.PlanCharacter(a) },
		).anyTime().costing(func(any) int { return planCost }),
	}
}
