package practice

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
)

// killExperience is what a monster is worth for each point of its health.
const killExperience = 15

// growth is what a character has earned, and what it has spent that on.
type growth struct {
	level, credits      int32
	experience, unspent int64
	raisedAttributes    [wire.AttributeSelf + 1]wire.Attribute // without Initial
	raisedVitals        [vitalCount]wire.Attribute
	// levels follows from all else. Server.recalculate makes it.
	levels *sheet.Sheet
}

// growthSync has the stamps of the properties, attributes and skills that growing changes.
type growthSync struct{ growthStamps map[any]wire.ByteStamp }

// nextStamp takes a key such as a wire.SkillID.
func (g *growthSync) nextStamp(key any) wire.QualityHeader {
	if g.growthStamps == nil {
		g.growthStamps = map[any]wire.ByteStamp{}
	}
	g.growthStamps[key]++
	return wire.QualityHeader{Stamp: g.growthStamps[key] - 1}
}

func (ch *character) attribute(id wire.AttributeID) wire.Attribute {
	a := ch.raisedAttributes[id]
	a.Initial = ch.attributes[id]
	return a
}

func (ch *character) describeGrowth(d *wire.PlayerDescription) {
	d.Properties.Int64s.Buckets = d.Properties.Ints.Buckets
	d.Properties.Ints.Set(wire.IntLevel, ch.level)
	d.Properties.Ints.Set(wire.IntSkillCredits, ch.credits)
	d.Properties.Int64s.Set(wire.Int64TotalExperience, ch.experience)
	d.Properties.Int64s.Set(wire.Int64AvailableExperience, ch.unspent)
	a := &d.Attributes
	for i, attribute := range []*wire.Attribute{&a.Strength, &a.Endurance, &a.Quickness, &a.Coordination, &a.Focus, &a.Self} {
		*attribute = ch.attribute(wire.AttributeID(i + 1))
	}
	for i, v := range []*wire.Vital{&a.Health, &a.Stamina, &a.Mana} {
		*v = wire.Vital{Attribute: ch.raisedVitals[i], Current: uint32(ch.vitals[i].current)}
	}
}

// recalculate works out a character's skills and the maximums of its vitals.
func (s *Server) recalculate(ch *character) {
	ch.levels = sheet.New(s.rules.formulas)
	ch.levels.Apply(ch.describe(s.now), s.now)
	for i := range ch.vitals {
		ch.vitals[i].max = ch.levels.Vital(wire.VitalMaxHealth + wire.VitalID(2*i)).Current
	}
}

func (p *player) sendInt64(property wire.Int64Property, value int64) {
	p.send(&wire.UpdateInt64{QualityHeader: p.nextStamp(property), Property: property, Value: value})
}

func (p *player) sendInt(property wire.IntProperty, value int32) {
	p.send(&wire.UpdateInt{QualityHeader: p.nextStamp(property), Property: property, Value: value})
}

// earn gives experience, up to the last level. A new level restores the vitals.
func (p *player) earn(amount int64) {
	const levelUp wire.ScriptType = 0x8A
	ch := p.character
	table, err := p.server.world.Tables.Experience()
	if err != nil || len(table.Levels) == 0 {
		return // such a cache has no levels
	}
	amount = min(amount, int64(table.Levels[len(table.Levels)-1])-ch.experience)
	ch.experience += amount
	ch.unspent += amount
	p.sendInt64(wire.Int64TotalExperience, ch.experience)
	p.sendInt64(wire.Int64AvailableExperience, ch.unspent)
	before := ch.level
	for int(ch.level)+1 < len(table.Levels) && int64(table.Levels[ch.level+1]) <= ch.experience {
		ch.level++
		if int(ch.level) < len(table.SkillCredits) {
			ch.credits += int32(table.SkillCredits[ch.level])
		}
	}
	if ch.level == before {
		return
	}
	p.sendInt(wire.IntLevel, ch.level)
	p.sendInt(wire.IntSkillCredits, ch.credits)
	p.sendMessage(wire.ChatAdvancement, fmt.Sprintf("You have reached level %d.", ch.level))
	p.broadcast(&wire.PlayEffect{Object: p.Object, Type: levelUp, Intensity: 1})
	if p.alive() {
		for i, v := range ch.vitals {
			p.changeVital(i, v.max)
		}
	}
}

// handleGrowth reports whether the message was about raising or training. What cannot be paid for gets no answer.
func (p *player) handleGrowth(message wire.Message) bool {
	ch := p.character
	table, err := p.server.world.Tables.Experience()
	if err != nil {
		return false
	}
	switch m := message.(type) {
	case *wire.RaiseAttribute:
		if m.Attribute != 0 && m.Attribute <= wire.AttributeSelf && p.spend(&ch.raisedAttributes[m.Attribute], table.Attributes, m.Experience) {
			p.send(&wire.UpdateAttribute{QualityHeader: p.nextStamp(m.Attribute), Attribute: m.Attribute, Value: ch.attribute(m.Attribute)})
		}
	case *wire.RaiseVital:
		i := slices.Index([]wire.VitalID{wire.VitalMaxHealth, wire.VitalMaxStamina, wire.VitalMaxMana}, m.Vital)
		if i >= 0 && p.spend(&ch.raisedVitals[i], table.Vitals, m.Experience) {
			value := wire.Vital{Attribute: ch.raisedVitals[i], Current: uint32(ch.vitals[i].current)}
			p.send(&wire.UpdateVital{QualityHeader: p.nextStamp(m.Vital), Vital: m.Vital, Value: value})
		}
	case *wire.RaiseSkill:
		skill, _ := ch.skills.Get(m.Skill)
		raised := wire.Attribute{Experience: skill.Experience}
		if p.spend(&raised, sheet.SkillRanks(table, skill.Training), m.Experience) {
			skill.Ranks, skill.Experience = uint16(raised.Ranks), raised.Experience
			p.setSkill(m.Skill, skill)
		}
	case *wire.TrainSkill:
		p.trainSkill(m)
	default:
		return false
	}
	p.server.recalculate(ch)
	return true
}

// spend reports whether the experience was there, and did not go beyond the last rank.
func (p *player) spend(on *wire.Attribute, ranks sheet.Ranks, amount uint32) bool {
	ch, total := p.character, int64(on.Experience)+int64(amount)
	if len(ranks) == 0 || int64(amount) > ch.unspent || total > int64(ranks[len(ranks)-1]) {
		return false
	}
	ch.unspent -= int64(amount)
	on.Experience, on.Ranks = uint32(total), uint32(ranks.Reached(total))
	p.sendInt64(wire.Int64AvailableExperience, ch.unspent)
	return true
}

func (p *player) setSkill(id wire.SkillID, skill wire.Skill) {
	p.character.skills.Set(id, skill)
	p.send(&wire.UpdateSkill{QualityHeader: p.nextStamp(id), Skill: id, Value: skill})
}

func (p *player) trainSkill(m *wire.TrainSkill) {
	ch, about := p.character, valueOf(p.server.rules.skills, uint32(m.Skill))
	skill, _ := ch.skills.Get(m.Skill)
	if about == nil || skill.Training != wire.TrainingUntrained || m.Credits != about.TrainedCost || m.Credits > ch.credits {
		return
	}
	skill.Training = wire.TrainingTrained
	ch.credits -= m.Credits
	p.setSkill(m.Skill, skill)
	p.sendInt(wire.IntSkillCredits, ch.credits)
	p.sendMessage(wire.ChatAdvancement, about.Name+" is now trained.")
}
