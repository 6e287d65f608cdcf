package client

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
)

// Sheet is the character's level, attributes, vitals and skills at one moment.
type Sheet struct {
	Progress
	Attributes []Stat
	Vitals     []Stat `help:"their maximums"`
	Skills     []Stat `help:"the specialised first, then the trained and the untrained, each by name"`
}

// Progress is the character's level, experience and vitae, and the event for a change in them.
type Progress struct {
	Level      int
	Experience int64 `help:"all that was ever earned"`
	Unspent    int64 `help:"the experience that is left to raise things with"`
	// LevelFrom and LevelTo are 0 if the cache has no experience table.
	LevelFrom    int64 `help:"the experience with which this level began"`
	LevelTo      int64 `help:"the experience that the next level needs, or 0 at the last"`
	SkillCredits int
	Luminance    int64
	Deaths       int
	Vitae        float32 `help:"the factor on vitals and skills: 1, or less after a death"`
	VitaeDebt    int64   `help:"the experience that wins back the next point of vitae"`
}

// EventName implements Event.
func (Progress) EventName() string { return "progress" }

func (p Progress) text() string {
	text := fmt.Sprintf("level %d, experience %d, unspent %d, skill credits %d", p.Level, p.Experience, p.Unspent, p.SkillCredits)
	if p.Level > 0 && p.Vitae < 1 {
		text += fmt.Sprintf(", vitae %.0f%%", 100*p.Vitae)
	}
	return text
}

// StatKind is what a Stat is.
type StatKind string

// The kinds of stat.
const (
	StatAttribute StatKind = "attribute"
	StatVital     StatKind = "vital"
	StatSkill     StatKind = "skill"
)

// Stat is an attribute, a vital's maximum or a skill.
type Stat struct {
	Kind        StatKind `help:"attribute, vital or skill"`
	ID          uint32   `help:"the game's number for it, among its kind"`
	Name        string
	Description string
	Training    wire.Training `help:"of a skill: 1 untrained, 2 trained, 3 specialised"`
	Base        int           `help:"without enchantments and vitae"`
	Current     int           `help:"with them"`
	Enchanted   int           `help:"the points that they add or take away; some augmentations add others"`
	Start       int           `help:"the points that it had at creation"`
	Ranks       int           `help:"the points that were bought"`
	Spent       int64         `help:"the experience that went into it"`
	NextCost    int64         `help:"the experience for one more rank, or 0 if it cannot be raised"`
	TenCost     int64         `help:"for ten more, or for all that are left"`
	Affordable  int           `help:"how many ranks the unspent experience buys"`
	TrainCost   int           `help:"the credits that an untrained skill takes"`
	Icon        Icon          `api:"-"`
}

// StatChanged tells that a stat has been raised or trained, or has another level for any other reason. It does not come
// on entering the world.
type StatChanged struct{ Stat }

// EventName implements Event.
func (StatChanged) EventName() string { return "stat" }

func (e StatChanged) text() string { return fmt.Sprintf("%s %d (base %d)", e.Name, e.Current, e.Base) }

// statKey names a stat.
type statKey struct {
	kind StatKind
	id   uint32
}

// statKeys lists the stats in the order in which the game shows them.
func (ch *character) statKeys() (keys []statKey) {
	if ch.c.State() == Offline || !ch.described {
		return nil
	}
	for _, id := range []wire.AttributeID{
		wire.AttributeStrength, wire.AttributeEndurance, wire.AttributeCoordination, wire.AttributeQuickness, wire.AttributeFocus, wire.AttributeSelf,
	} {
		keys = append(keys, statKey{StatAttribute, uint32(id)})
	}
	for _, id := range []wire.VitalID{wire.VitalMaxHealth, wire.VitalMaxStamina, wire.VitalMaxMana} {
		keys = append(keys, statKey{StatVital, uint32(id)})
	}
	for _, id := range ch.sheet.SkillIDs() {
		keys = append(keys, statKey{StatSkill, uint32(id)})
	}
	return keys
}

func (ch *character) levelsOf(key statKey) sheet.Stat {
	switch key.kind {
	case StatAttribute:
		return ch.sheet.Attribute(wire.AttributeID(key.id))
	case StatVital:
		return ch.sheet.Vital(wire.VitalID(key.id))
	default:
		return ch.sheet.Skill(wire.SkillID(key.id))
	}
}

// experience returns an empty table if the cache has none. Raise tells why.
func (ch *character) experience() *cache.Experience {
	table, _ := ch.c.world.inner.Tables.Experience()
	return cmp.Or(table, &noExperience)
}

var noExperience cache.Experience

func (ch *character) ranksOf(key statKey) sheet.Ranks {
	switch key.kind {
	case StatAttribute:
		return ch.experience().Attributes
	case StatVital:
		return ch.experience().Vitals
	default:
		return sheet.SkillRanks(ch.experience(), ch.levelsOf(key).Training)
	}
}

func (ch *character) stat(key statKey) Stat {
	levels, ranks := ch.levelsOf(key), ch.ranksOf(key)
	s := Stat{
		Kind: key.kind, ID: key.id, Training: levels.Training, Base: levels.Base, Current: levels.Current,
		Enchanted: levels.Current - levels.Base - levels.Augmented,
		Start:     levels.Start, Ranks: levels.Ranks, Spent: levels.Experience, NextCost: ranks.Cost(levels, 1), TenCost: ranks.Cost(levels, 10),
		Affordable: ranks.Affordable(levels, ch.sheet.Int64(wire.Int64AvailableExperience)),
	}
	about := ch.tables.Skills.Skill(key.id)
	switch {
	case key.kind == StatAttribute:
		s.Name = [...]string{"Strength", "Endurance", "Quickness", "Coordination", "Focus", "Self"}[key.id-1]
	case key.kind == StatVital:
		s.Name = [...]string{"Health", "Stamina", "Mana"}[key.id/2]
	case about == nil:
		s.Name = "Skill " + strconv.Itoa(int(key.id))
	default:
		s.Name, s.Description, s.Icon = chat.OneLine(about.Name), chat.Plain(about.Description), Icon{Image: about.IconID}
		if s.Training == wire.TrainingUntrained {
			s.TrainCost = int(about.TrainedCost)
		}
	}
	return s
}

// Sheet returns the character's sheet. Offline it is empty.
func (c *Client) Sheet() Sheet {
	s := Sheet{Progress: c.character.progress()}
	lists := map[StatKind]*[]Stat{StatAttribute: &s.Attributes, StatVital: &s.Vitals, StatSkill: &s.Skills}
	for _, key := range c.character.statKeys() {
		*lists[key.kind] = append(*lists[key.kind], c.character.stat(key))
	}
	slices.SortStableFunc(s.Skills, func(a, b Stat) int {
		return cmp.Or(cmp.Compare(b.Training, a.Training), strings.Compare(a.Name, b.Name))
	})
	return s
}

// Stat returns an attribute, a vital or a skill by its name, in any letter case, or false.
func (c *Client) Stat(name string) (Stat, bool) {
	name = strings.TrimSpace(strings.ReplaceAll(name, "_", " "))
	for _, key := range c.character.statKeys() {
		if stat := c.character.stat(key); strings.EqualFold(stat.Name, name) {
			return stat, true
		}
	}
	return Stat{}, false
}

// Progress returns the character's level, experience and vitae.
func (c *Client) Progress() Progress { return c.character.progress() }

func (ch *character) progress() Progress {
	s := ch.sheet
	if !ch.described {
		return Progress{Vitae: 1}
	}
	p := Progress{
		Level: s.Int(wire.IntLevel), Experience: s.Int64(wire.Int64TotalExperience), Unspent: s.Int64(wire.Int64AvailableExperience),
		SkillCredits: s.Int(wire.IntSkillCredits), Luminance: s.Int64(wire.Int64AvailableLuminance), Deaths: s.Int(wire.IntNumDeaths),
		Vitae: s.Enchantments.Vitae(),
	}
	levels := ch.experience().Levels
	if p.Level >= 0 && p.Level < len(levels) {
		p.LevelFrom = int64(levels[p.Level])
	}
	if p.Level >= 0 && p.Level < len(levels)-1 {
		p.LevelTo = int64(levels[p.Level+1])
	}
	if p.Vitae < 1 {
		p.VitaeDebt = max(0, sheet.VitaeStep(p.Vitae, s.Int(wire.IntDeathLevel))-int64(s.Int(wire.IntVitaePool)))
	}
	return p
}

func (ch *character) publishSheet() {
	now := Progress{Vitae: 1}
	if ch.c.isLive() {
		now = ch.progress()
	}
	if now != ch.publishedProgress {
		ch.publishedProgress = now
		ch.c.emit(now)
	}
	for _, key := range ch.statKeys() {
		levels := ch.levelsOf(key)
		before, known := ch.publishedStats[key]
		ch.publishedStats[key] = levels
		if known && levels != before && ch.c.isLive() {
			ch.c.emit(StatChanged{ch.stat(key)})
		}
	}
}

func sheetAPI() []Entry {
	type named struct{ Name string }
	return []Entry{
		event("The level, the experience or vitae has changed.", Progress.text),
		event("An attribute, a vital's maximum or a skill has changed. It does not come on entering the world.", StatChanged.text),
		action("raise", "Spends experience on an attribute, a vital or a trained skill.", Raise{Ranks: 1}, RateRequest),
		action("train", "Spends credits to train a skill.", Train{}, RateRequest),
		getter("sheet", "The level, experience, attributes, vitals and skills.", (*Client).Sheet),
		query("stat", "An attribute, a vital's maximum or a skill by its name, or nothing.", func(c *Client, a named) (*Stat, error) {
			return orNil(c.Stat(a.Name)), nil
		}),
	}
}
