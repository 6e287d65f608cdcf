package client

import (
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/vtank"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// LoadLootProfile reads a loot profile of Virindi Tank, in place of any other, and names in the chat what it does not
// support. If the file cannot be read, there is no profile afterwards.
type LoadLootProfile struct {
	File string `help:"a .utl in the folder of Virindi Tank's files"`
}

// LootProfile is the profile that is loaded.
type LootProfile struct {
	File        string
	Rules       int      `help:"how many are not disabled"`
	Unsupported []string `help:"each rule that cannot be tested in full, in words"`
}

// LootAction is what a profile says to do with an item.
type LootAction string

// The actions. All but the first two begin with taking the item.
const (
	LootLeave   = LootAction(vtank.Leave)
	LootExamine = LootAction(vtank.Examine) // and then ask again
	LootKeep    = LootAction(vtank.Keep)
	LootSell    = LootAction(vtank.Sell)
	LootSalvage = LootAction(vtank.Salvage)
)

// LootDecision is what the profile says of an item.
type LootDecision struct {
	Action  LootAction `help:"leave, keep, sell or salvage; or examine, and then ask again"`
	Amount  int        `help:"how many of the stack to take"`
	Rule    string     `help:"the name of the rule; empty if none fits"`
	InDoubt bool       `help:"that rule could not be tested, so the action is the most careful one"`
}

// lootRules is the profile, with the appraisals as the server sent them.
type lootRules struct {
	base
	file       string
	profile    *vtank.Profile                 // nil for none
	appraisals []*wire.IdentifyObjectResponse // the oldest first
}

func (f *lootRules) reset() { f.appraisals = nil }

// received forgets the appraisal of an object that is described anew, since servers give ids to other items in time.
func (f *lootRules) received(message wire.Message) {
	const kept = 128
	switch m := message.(type) {
	case *wire.ObjectCreate, *wire.UpdateObject:
		f.forget(entity.SubjectOf(m))
	case *wire.IdentifyObjectResponse:
		if f.profile != nil {
			f.forget(m.Object)
			f.appraisals = append(f.appraisals[max(0, len(f.appraisals)-kept):], m)
		}
	}
}

func (f *lootRules) forget(id wire.ObjectID) {
	f.appraisals = slices.DeleteFunc(f.appraisals, func(m *wire.IdentifyObjectResponse) bool { return m.Object == id })
}

func (a LoadLootProfile) start(c *Client, r *Request) error {
	f := &c.lootRules
	f.profile = nil
	file, text, err := c.vtankFolder.read(a.File, ".utl")
	if err != nil {
		return err
	}
	f.file = file
	f.profile, err = vtank.ParseProfile(file, text)
	if err != nil {
		return err
	}
	c.notice("Looting by %s. Rules in use: %d.", file, len(f.profile.Rules))
	c.noticeUnsupported(file, f.profile.Unsupported)
	r.complete()
	return nil
}

// LootProfile returns false if none is loaded.
func (c *Client) LootProfile() (LootProfile, bool) {
	f := &c.lootRules
	if f.profile == nil {
		return LootProfile{}, false
	}
	return LootProfile{f.file, len(f.profile.Rules), slices.Clone(f.profile.Unsupported)}, true
}

var errNoProfile = errors.New("no loot profile is loaded; write /loot FILE, or call load_loot_profile")

// LootDecision applies the profile to an item that the player carries or sees.
func (c *Client) LootDecision(id wire.ObjectID) (LootDecision, error) {
	if c.lootRules.profile == nil {
		return LootDecision{}, errNoProfile
	}
	object := c.table.Get(id)
	if object == nil || c.description(id) == nil {
		return LootDecision{}, fmt.Errorf("%w %v; it may have left", ErrNoObject, id)
	}
	d := c.lootRules.profile.Decide(c.lootRules.subject(object))
	return LootDecision{LootAction(d.Action), d.Amount, chat.OneLine(d.Rule), d.InDoubt}, nil
}

func (f *lootRules) subject(o *entity.Object) *vtank.Subject {
	sheet, carried := f.c.Sheet(), f.c.Inventory()
	s := &vtank.Subject{
		Item: &o.Weenie, SpellName: f.c.appraisalSpellName(), Level: sheet.Level, Skills: map[wire.SkillID]vtank.Skill{},
		FreeSlots: carried.Capacity - len(carried.Items),
	}
	for _, p := range o.Model.Subpalettes {
		s.Palettes = append(s.Palettes, p.Palette)
	}
	if i := slices.IndexFunc(f.appraisals, func(m *wire.IdentifyObjectResponse) bool { return m.Object == o.ID }); i >= 0 {
		s.Appraisal = f.appraisals[i]
	}
	for _, skill := range sheet.Skills {
		s.Skills[wire.SkillID(skill.ID)] = vtank.Skill{Base: skill.Base, Current: skill.Current}
	}
	for _, item := range carried.All() {
		if item.ID != o.ID && item.Name == nameOf(&o.Weenie) {
			s.Carried += item.Stack
		}
	}
	return s
}

// appraisalSpellName returns a function that names a spell, or gives "" for one that the cache lacks.
func (c *Client) appraisalSpellName() func(wire.SpellID) string {
	name := c.appraisalContext().Spell
	return func(id wire.SpellID) string { return name(uint32(id)) }
}

func lootProfileAPI() []Entry {
	const decisionSteps = 20_000
	type one struct{ Item wire.ObjectID }
	return []Entry{
		event("take_loot has taken an item.", Looted.text),
		action("load_loot_profile", "Reads a loot profile of Virindi Tank, in place of any other.", LoadLootProfile{}, RateRequest).anyTime(),
		action("take_loot", "Takes what the loot profile asks for from the open chest or corpse. It sells and salvages nothing.", TakeLoot{}, RateRequest),
		getter("loot_profile", "The loot profile that is loaded, or nothing.", func(c *Client) *LootProfile { return orNil(c.LootProfile()) }).anyTime(),
		query("loot_decision", "What the loot profile says of an item.", func(c *Client, a one) (LootDecision, error) {
			return c.LootDecision(a.Item)
		}).costing(func(any) int { return decisionSteps }),
	}
}
