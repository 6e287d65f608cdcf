package chargen

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

// The limits of a new character's attribute.
const (
	LeastAttribute = 10
	MostAttribute  = 100
)

// Attributes is a new character's.
type Attributes struct{ Strength, Endurance, Coordination, Quickness, Focus, Self int }

func (a *Attributes) all() []*int {
	return []*int{&a.Strength, &a.Endurance, &a.Coordination, &a.Quickness, &a.Focus, &a.Self}
}

// apply minds that formulas number quickness before coordination.
func (a *Attributes) apply(f cache.Formula) int {
	byID := [...]int{0, a.Strength, a.Endurance, a.Quickness, a.Coordination, a.Focus, a.Self}
	if f.Attribute1Multiplier == 0 || f.Divisor <= 0 || max(f.Attribute1, f.Attribute2) >= uint32(len(byID)) {
		return 0
	}
	return int(math.Round(float64(byID[f.Attribute1]+byID[f.Attribute2]) / float64(f.Divisor)))
}

// attributesOf shares out evenly what a template leaves unspent. A blank one leaves nearly all, and credits
// that are not spent now are lost.
func attributesOf(t *cache.Template, credits uint32) *Attributes {
	a := &Attributes{int(t.Strength), int(t.Endurance), int(t.Coordination), int(t.Quickness), int(t.Focus), int(t.Self)}
	levels, left := a.all(), int(credits)
	for _, level := range levels {
		*level = min(max(*level, LeastAttribute), MostAttribute)
		left -= *level
	}
	for i := 0; left > 0 && i < len(levels)*MostAttribute; i++ {
		if level := levels[i%len(levels)]; *level < MostAttribute {
			*level, left = *level+1, left-1
		}
	}
	return a
}

func (p *Plan) spendOnAttributes(h *cache.Heritage, vitals *cache.Vitals) error {
	a := &p.Attributes
	p.AttributeCredits = int(h.AttributeCredits)
	for _, level := range a.all() {
		if *level < LeastAttribute || *level > MostAttribute {
			return fmt.Errorf("an attribute cannot be %d; give each from %d to %d", *level, LeastAttribute, MostAttribute)
		}
		p.AttributeCredits -= *level
	}
	p.Health, p.Stamina, p.Mana = a.apply(vitals.Health), a.apply(vitals.Stamina), a.apply(vitals.Mana)
	return nil
}

// Skills names those that a character is to have, beyond any that are free.
type Skills struct{ Trained, Specialized []string }

// Skill is one skill of a Plan.
type Skill struct {
	ID                           uint32
	Name, Description            string
	Icon                         space.ID
	TrainedCost, SpecializedCost int // the second includes the first
	Training                     wire.Training
	Level                        int

	formula       cache.Formula
	needsTraining bool
}

// Cost returns the credits that its training takes.
func (s *Skill) Cost() int {
	return map[wire.Training]int{wire.TrainingTrained: s.TrainedCost, wire.TrainingSpecialized: s.SpecializedCost}[s.Training]
}

// skillsOf returns the skills at a heritage's prices, with the free ones trained.
func (t *Tables) skillsOf(h *cache.Heritage) (skills []Skill) {
	for _, entry := range t.skills {
		v := &entry.Value
		s := Skill{
			ID: entry.Key, Name: v.Name, Description: v.Description, Icon: v.IconID, TrainedCost: int(v.TrainedCost),
			SpecializedCost: int(v.SpecializedCost), Training: wire.TrainingUntrained, formula: v.Formula, needsTraining: v.MinLevel != 1,
		}
		for _, own := range h.Skills {
			if own.ID == s.ID {
				s.TrainedCost, s.SpecializedCost = int(own.NormalCost), int(own.NormalCost)+int(own.PrimaryCost)
			}
		}
		if s.TrainedCost == 0 {
			s.Training = wire.TrainingTrained
		}
		if s.ID < wire.SkillSlots {
			skills = append(skills, s)
		}
	}
	return skills
}

func (p *Plan) spendOnSkills(skills []Skill, credits int, template *cache.Template, chosen *Skills) error {
	if chosen == nil {
		followTemplate(skills, credits, template)
	} else if err := follow(skills, chosen); err != nil {
		return err
	}
	for i := range skills {
		s := &skills[i]
		credits -= s.Cost()
		// A server gives a trained skill five ranks, and a specialized one a start of ten.
		s.Level = map[wire.Training]int{wire.TrainingTrained: 5, wire.TrainingSpecialized: 10}[s.Training]
		if s.Level > 0 || !s.needsTraining {
			s.Level += p.Attributes.apply(s.formula)
		}
	}
	slices.SortStableFunc(skills, func(a, b Skill) int { return cmp.Compare(a.Name, b.Name) })
	p.Skills, p.SkillCredits = skills, credits
	return nil
}

// followTemplate gives the template's skills as far as the credits go.
func followTemplate(skills []Skill, credits int, template *cache.Template) {
	for i := range skills {
		s := &skills[i]
		primary := slices.Contains(template.PrimarySkills, s.ID)
		switch {
		case primary && s.SpecializedCost <= credits:
			s.Training = wire.TrainingSpecialized
		case (primary || slices.Contains(template.NormalSkills, s.ID)) && s.TrainedCost <= credits:
			s.Training = wire.TrainingTrained
		}
		credits -= s.Cost()
	}
}

func follow(skills []Skill, chosen *Skills) error {
	for n, name := range slices.Concat(chosen.Trained, chosen.Specialized) {
		i := slices.IndexFunc(skills, func(s Skill) bool { return strings.EqualFold(s.Name, strings.TrimSpace(name)) })
		if i < 0 {
			var names []string
			for _, s := range skills {
				names = append(names, s.Name)
			}
			return fmt.Errorf("there is no skill called %q; choose from %q", name, names)
		}
		skills[i].Training = wire.TrainingTrained
		if n >= len(chosen.Trained) {
			skills[i].Training = wire.TrainingSpecialized
		}
	}
	return nil
}
