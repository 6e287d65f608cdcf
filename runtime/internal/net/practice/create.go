package practice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	firstPlayerID wire.ObjectID = 0x50000001
	maxName       int           = 32
)

// The ways in which a request can be wrong, which ACE answers differently.
var (
	errNoSuchChoice = errors.New("a choice is not in the tables") // no answer
	errCorrupt      = errors.New("it breaks the rules")
	errSkillCount   = fmt.Errorf("it does not have %d skills", wire.SkillSlots) // booted
)

// create answers as ACE does, which checks the name both before and after the rest.
func (c *client) create(m *wire.CharacterCreate) {
	s, name := c.server, sanitizeText(m.Name)
	answer := func(result wire.CreateResult) { c.send(&wire.CharacterCreateResponse{Result: result}) }
	if m.Account != c.account.name {
		return
	}
	if s.banned(name) {
		answer(wire.CreateNameBanned)
		return
	}
	taken := slices.ContainsFunc(s.characters, func(ch *character) bool { return strings.EqualFold(ch.name, name) })
	if taken {
		answer(wire.CreateNameInUse)
	}
	ch, err := s.newCharacter(m)
	if err != nil {
		c.logf("cannot create %q: %v", name, err)
	}
	switch {
	case errors.Is(err, errSkillCount):
		c.boot("your client is not the correct version for this server")
	case errors.Is(err, errNoSuchChoice):
	case err != nil || len(c.account.characters) >= characterSlots:
		answer(wire.CreateCorrupt)
	case taken:
		answer(wire.CreateNameInUse)
	default:
		ch.id, ch.name = firstPlayerID+wire.ObjectID(len(s.characters)), name
		s.outfit(ch)
		s.characters, c.account.characters = append(s.characters, ch), append(c.account.characters, ch)
		c.logf("has created %q", name)
		c.send(&wire.CharacterCreateResponse{Result: wire.CreateOK, Character: wire.Character{ID: ch.id, Name: name}})
	}
}

// banned reports whether a name is refused. One word replaces ACE's table of banned words. As in ACE, no character may
// be named after a creature.
func (s *Server) banned(name string) bool {
	return strings.TrimSpace(name) == "" || len(name) > maxName || strings.Contains(strings.ToLower(name), "forbidden") ||
		slices.ContainsFunc(s.objects, func(o *object) bool { return o.onTick != nil && strings.EqualFold(o.name(), name) })
}

func (s *Server) newCharacter(m *wire.CharacterCreate) (*character, error) {
	r := s.rules
	heritage := valueOf(r.charGen.HeritageGroups, m.Heritage)
	if heritage == nil || !inRange(heritage.Templates, uint32(m.Template)) {
		return nil, fmt.Errorf("%w: heritage or template", errNoSuchChoice)
	}
	gender := valueOf(heritage.Genders, int32(m.Gender))
	if gender == nil || !inRange(r.charGen.StartingAreas, m.StartArea) || len(r.charGen.StartingAreas[m.StartArea].Locations) == 0 {
		return nil, fmt.Errorf("%w: gender or starting area", errNoSuchChoice)
	}
	start := r.charGen.StartingAreas[m.StartArea].Locations[0]
	ch := &character{position: start, home: start, attributes: attributes{0, m.Strength, m.Endurance, m.Quickness, m.Coordination, m.Focus, m.Self}}
	ch.social = newSocial()
	ch.title = heritage.Templates[m.Template].Title
	var err error
	if ch.visuals, err = characterVisuals(s.world.Cache, gender, m.Appearance); err != nil {
		return nil, err
	}
	var total uint32
	for _, level := range ch.attributes[1:] {
		total += level
		if level < 10 || level > 100 || total > heritage.AttributeCredits {
			return nil, fmt.Errorf("%w: attributes go from 10 to 100, and to %d in all", errCorrupt, heritage.AttributeCredits)
		}
	}
	if err := r.train(ch, heritage, m.Skills); err != nil {
		return nil, err
	}
	ch.level = 1
	s.recalculate(ch)
	for i := range ch.vitals {
		ch.vitals[i].current = ch.vitals[i].max
	}
	return ch, nil
}

func (r *rules) train(ch *character, heritage *cache.Heritage, skills []wire.Training) error {
	if len(skills) != wire.SkillSlots {
		return errSkillCount
	}
	credits := int64(heritage.SkillCredits)
	for id, training := range skills {
		if training == wire.TrainingInactive {
			continue
		}
		skill := valueOf(r.skills, uint32(id))
		if skill == nil || training > wire.TrainingSpecialized {
			return fmt.Errorf("%w: skill %d cannot have training %d", errCorrupt, id, training)
		}
		credits -= skillCost(heritage, uint32(id), skill, training)
		if credits < 0 {
			return fmt.Errorf("%w: the skills cost more than %d credits", errCorrupt, heritage.SkillCredits)
		}
		ch.setTraining(wire.SkillID(id), training)
	}
	ch.credits = int32(credits)
	return nil
}

func inRange[T any](list []T, index uint32) bool { return uint64(index) < uint64(len(list)) }
