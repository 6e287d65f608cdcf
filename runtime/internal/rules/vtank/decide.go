package vtank

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// Subject is an item and the character who might take it.
type Subject struct {
	Item      *wire.WeenieDesc
	Palettes  []space.ID                   // those that colour parts of it, in the server's order
	Appraisal *wire.IdentifyObjectResponse // nil if it has not been examined
	SpellName func(wire.SpellID) string    // "" for one that is not known

	Level     int
	Skills    map[wire.SkillID]Skill
	FreeSlots int // in the main pack
	Carried   int // how many of the item's name the character has besides
}

// Skill is a skill's level, without and with enchantments.
type Skill struct{ Base, Current int }

// Decision is what a profile says of an item.
type Decision struct {
	Action Action
	Amount int    // how many of the stack to take
	Rule   string // its name; "" if none fits
	// InDoubt means that Rule could not be tested, and that this mattered. The action is then the most careful one.
	InDoubt bool
}

// Decide applies the first rule that fits. One that cannot be tested may fit or not: the item is then taken only as far
// as it would be either way, and is sold or salvaged only if both ways say so.
func (p *Profile) Decide(s *Subject) Decision {
	var possible []Decision // by the rules that may be the first to fit
	last, appraisalHelps := Decision{Action: Leave}, false
	for i := range p.Rules {
		rule := &p.Rules[i]
		fits := rule.test(s)
		if fits == timedOut {
			return Decision{Action: Leave, Rule: rule.Name, InDoubt: true}
		}
		if fits == met {
			last = rule.decision(s)
			break
		}
		if fits != unmet {
			possible = append(possible, rule.decision(s))
			appraisalHelps = appraisalHelps || fits == needsAppraisal
		}
	}
	d := mostCareful(last, possible)
	if d.InDoubt && appraisalHelps {
		return Decision{Action: Examine}
	}
	return d
}

func (r *Rule) test(s *Subject) verdict {
	lowest := met
	for _, meets := range r.requirements {
		lowest = min(lowest, meets(s))
		if lowest <= unmet {
			break
		}
	}
	return lowest
}

func (r *Rule) decision(s *Subject) Decision {
	amount := max(1, int(s.Item.StackSize))
	if r.UpTo >= 0 {
		amount = min(amount, r.UpTo-s.Carried)
	}
	if r.Action == Leave || amount <= 0 {
		return Decision{Action: Leave, Rule: r.Name}
	}
	return Decision{Action: r.Action, Amount: amount, Rule: r.Name}
}

// mostCareful weakens a decision until it goes no further than any of the others.
func mostCareful(certain Decision, others []Decision) Decision {
	d := certain
	for _, other := range others {
		if other.Action == certain.Action && other.Amount == certain.Amount {
			continue
		}
		if !d.InDoubt {
			d.Rule, d.InDoubt = other.Rule, true
		}
		d.Action, d.Amount = Keep, min(d.Amount, other.Amount)
	}
	if d.Amount == 0 {
		d.Action = Leave
	}
	return d
}
