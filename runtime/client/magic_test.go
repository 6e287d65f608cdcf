package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
)

func demoRig(t *testing.T) *rig { return newRig(t, baked.World(t, worldtest.Demo(t))) }

func (r *rig) succeed(p *guest, a client.Action) {
	r.t.Helper()
	r.finish(p.Do(a), client.Completed, "")
}

func (r *rig) order(p *guest, command string) {
	r.t.Helper()
	r.Do(p.Say(command))
	r.Run(time.Second / 2)
}

// joinAsMage knows every spell, and hardly ever fizzles in the schools that it is given.
func (r *rig) joinAsMage(skills ...wire.SkillID) *guest {
	r.t.Helper()
	p := r.join("Mira")
	r.order(p, "@xp 2000000000")
	r.order(p, "@kit mage")
	for _, skill := range p.Sheet().Skills {
		if !slices.Contains(skills, wire.SkillID(skill.ID)) {
			continue
		}
		if skill.Training < wire.TrainingTrained {
			r.succeed(p, client.Train{Skill: skill.Name})
		}
		r.succeed(p, client.Raise{Stat: skill.Name, Ranks: 130})
	}
	r.succeed(p, client.Raise{Stat: "mana", Ranks: 150})
	r.order(p, "@xp 1000000000") // a new level fills the mana
	return p
}

func (p *guest) stat(name string) client.Stat {
	stat, _ := p.Stat(name)
	return stat
}

func TestExperienceIsSpentRankByRank(t *testing.T) {
	r := demoRig(t)
	wren := r.join("Wren")
	r.finish(wren.Do(client.Raise{Stat: "Strength"}), client.Refused, "you have 0 unspent")
	r.finish(wren.Do(client.Raise{Stat: "Luck"}), client.Refused, `called "Luck"`)
	r.order(wren, "@xp 500000")
	before := wren.stat("strength")

	// Each is priced only once the one before has been answered.
	wren.Do(client.Raise{Stat: "Strength"})
	wren.Do(client.Raise{Stat: "Strength"})
	r.succeed(wren, client.Raise{Stat: "Strength", Ranks: 10})
	after := wren.stat("strength")
	same(t, "strength, and the experience in all", []int64{int64(after.Base), after.Spent + wren.Progress().Unspent}, []int64{int64(before.Base + 12), 500000})
	if changes := eventsOf[client.StatChanged](wren); !slices.ContainsFunc(changes, func(e client.StatChanged) bool { return e.Stat == after }) {
		t.Errorf("no event told of %+v", after)
	}

	skills := wren.Sheet().Skills
	untrained := skills[len(skills)-1]
	r.finish(wren.Do(client.Raise{Stat: untrained.Name}), client.Refused, "train it first")
	credits := wren.Progress().SkillCredits
	r.succeed(wren, client.Train{Skill: untrained.Name})
	same(t, "credits", []int{wren.Progress().SkillCredits}, []int{credits - untrained.TrainCost})
	r.finish(wren.Do(client.Train{Skill: untrained.Name}), client.Refused, "already trained")
	r.finish(wren.Do(client.Train{Skill: "Health"}), client.Refused, "not a skill")

	r.succeed(wren, client.Raise{Stat: "health", All: true})
	if health := wren.stat("health"); health.NextCost <= wren.Progress().Unspent || health.Current != wren.Player().Vitals.Health.Max {
		t.Errorf("health is %+v, with %d unspent", health, wren.Progress().Unspent)
	}
}

func TestACastWieldsAWandAndItsBuffCountsUntilItRunsOut(t *testing.T) {
	r := demoRig(t)
	mira := r.joinAsMage(wire.SkillCreatureEnchantment)
	run, strength := mira.Abilities().RunSkill, mira.stat("strength").Base
	r.succeed(mira, client.Cast{Spell: demoids.SpellRunSelf})
	if held, _ := mira.Inventory().In(wire.SlotHeld); held.Name != practice.Wand || mira.Combat().Mode != client.ModeMagic {
		t.Errorf("Mira holds %q in %s mode", held.Name, mira.Combat().Mode)
	}

	// The second waits for the first, and a step does not lose its result.
	first := mira.Do(client.Cast{Spell: demoids.SpellStrengthSelf2})
	r.Await("the cast", func() bool { return len(eventsOf[client.Casting](mira)) == 2 })
	r.hold(mira, client.Controls{Forward: 1}, 0.2)
	r.succeed(mira, client.Say{Line: "/cast strength other"})
	r.finish(first, client.Completed, "")
	same(t, "run and strength", []int{mira.Abilities().RunSkill, mira.stat("strength").Current}, []int{run + 40, strength + 20})
	var surpassed []bool
	for _, e := range mira.Enchantments() {
		surpassed = append(surpassed, e.Surpassed)
	}
	same(t, "what is surpassed", surpassed, []bool{false, false, true})

	r.Server.Send("Mira", &wire.RemoveEnchantment{ID: wire.LayeredSpell{Spell: demoids.SpellStrengthSelf2, Layer: 1}})
	r.Await("the notice", func() bool { return mira.heard("Strength Self II has run out") })
	same(t, "strength", []int{mira.stat("strength").Current}, []int{strength + 10})
	if ended := eventsOf[client.EnchantmentRemoved](mira); len(ended) != 1 || ended[0].Name != "Strength Self II" {
		t.Errorf("the events tell of the end of %+v", ended)
	}
}

func TestEachWayInWhichACastEnds(t *testing.T) {
	r := demoRig(t)
	mira := r.joinAsMage(wire.SkillWarMagic, wire.SkillItemEnchantment)
	wolf := mira.find(practice.Wolf).ID
	r.finish(mira.Do(client.Cast{Spell: demoids.SpellFlameBolt}), client.Refused, "needs a target")
	r.finish(mira.Do(client.Cast{Spell: demoids.SpellHealOther, Target: wolf}), client.Refused, "cannot be cast on Grey Wolf")
	r.finish(mira.Do(client.Cast{Spell: demoids.SpellVitae}), client.Refused, "you do not know Vitae")
	r.finish(mira.Do(client.Cast{Spell: 60000}), client.Refused, "the cache has no spell 60000")
	r.finish(mira.Do(client.Cast{Spell: demoids.SpellWeaknessOther, Target: wolf}), client.OutOfRange, "")
	r.finish(mira.Do(client.Cast{Spell: demoids.SpellStrengthSelf2}), client.Fizzled, "")

	r.succeed(mira, client.Select{Object: wolf})
	for !mira.heard("You have slain") {
		cast := mira.Do(client.Cast{Spell: demoids.SpellFlameBolt2})
		r.Await("the bolt", cast.Done)
		r.Run(3 * time.Second)
		if cast.Outcome() == client.Refused {
			t.Fatal(cast.Err())
		}
	}
	if kills := eventsOf[client.Killed](mira); len(kills) != 1 || kills[0].Object != wolf {
		t.Errorf("the kills are %+v", kills)
	}
	if slices.ContainsFunc(eventsOf[client.ObjectAppeared](mira), func(e client.ObjectAppeared) bool { return e.Name == "Flame Bolt II" }) {
		t.Error("a bolt in flight could be selected")
	}

	teleports := len(eventsOf[client.Teleported](mira))
	r.succeed(mira, client.Cast{Spell: demoids.SpellLifestoneRecall})
	r.arrive(mira)
	same(t, "teleports", []int{len(eventsOf[client.Teleported](mira))}, []int{teleports + 1})

	r.succeed(mira, client.Drop{Item: mira.FindItems(client.ItemSearch{Text: "Amethyst"})[0].ID})
	same(t, "what is missing", must(mira.SpellNeeds(demoids.SpellLifestoneRecall)).Missing, []string{"Amethyst Talisman"})
	r.finish(mira.Do(client.Cast{Spell: demoids.SpellLifestoneRecall}), client.NoComponents, "needs Amethyst Talisman")
}

func TestAWandsOwnSpellTakesItsMana(t *testing.T) {
	r := demoRig(t)
	wren := r.join("Wren")
	r.finish(wren.Do(client.CastFromItem{}), client.Refused, "no wand")
	wand := r.Server.Grant("Wren", practice.FlameWand, 1)
	r.travel(wren, "wolf")
	mana := wren.Player().Vitals.Mana
	r.succeed(wren, client.Select{Object: wren.find(practice.Wolf).ID})
	r.Await("the wand's cast", wren.Do(client.CastFromItem{}).Done)
	ended := eventsOf[client.CastEnded](wren)
	if len(ended) != 1 || ended[0].Item != wand || ended[0].Spell != demoids.SpellFlameBolt || ended[0].Outcome == client.Refused {
		t.Errorf("the casts ended as %+v", ended)
	}
	same(t, "mana", []client.Level{wren.Player().Vitals.Mana}, []client.Level{mana})
}

func TestTheBarsAndWishesOutlastALogOff(t *testing.T) {
	const heal, bolt, run = demoids.SpellHealSelf, demoids.SpellFlameBolt, demoids.SpellRunSelf
	r := demoRig(t)
	mira := r.joinAsMage()
	for _, a := range []client.Action{
		client.AddToBar{Spell: heal, Bar: 8}, client.AddToBar{Spell: bolt, Bar: 8}, client.AddToBar{Spell: run, Bar: 8, Place: 1},
		client.AddToBar{Spell: bolt, Bar: 8, Place: 2}, client.ForgetSpell{Spell: run},
		client.SetSpellFilter{Filter: wire.SpellbookWar | wire.SpellbookLevel2}, client.SetDesired{Component: demoids.ComponentMint, Amount: 25},
	} {
		r.succeed(mira, a)
	}
	r.finish(mira.Do(client.AddToBar{Spell: heal, Bar: 9}), client.Refused, "from 1 to 8")
	r.finish(mira.Do(client.RemoveFromBar{Spell: heal, Bar: 1}), client.Refused, "not on bar 1")
	r.succeed(mira, client.EnterWorld{Name: "Mira"})
	r.Await("arriving", func() bool { return mira.Player().Ready })
	same(t, "bar 8", mira.SpellBars()[7], []wire.SpellID{bolt, heal})
	if shown := mira.Spells(client.SpellSearch{Filtered: true}); len(shown) != 1 || shown[0].Name != "Flame Bolt II" {
		t.Errorf("the filter shows %+v", shown)
	}
	if found := mira.Spells(client.SpellSearch{Text: "YOUR strength", Level: 1}); len(found) != 1 || found[0].Name != "Strength Self I" {
		t.Errorf("the search finds %+v", found)
	}

	r.finish(mira.Do(client.FillComponents{}), client.Refused, "no shop is open")
	r.succeed(mira, client.Use{Object: mira.find(practice.Vendor).ID})
	r.succeed(mira, client.Say{Line: "/fillcomps"})
	same(t, "mint", []int{mira.Inventory().Count(demoids.ComponentClassBase + demoids.ComponentMint)}, []int{25})

	r.Server.Grant("Mira", practice.ScrollOf+"Fleet Foot Self I", 1)
	r.Run(time.Second)
	r.succeed(mira, client.Use{Object: mira.FindItems(client.ItemSearch{Text: "scroll"})[0].ID})
	if spell, _ := mira.Spell(run); !spell.Known {
		t.Error("the scroll taught nothing")
	}
}

func TestShootingReloadsFromThePacksUntilNothingIsLeft(t *testing.T) {
	for weapon, missile := range map[string]string{practice.Bow: practice.Arrow, practice.Crossbow: practice.Quarrel, "": practice.Javelin} {
		r := demoRig(t)
		arlo := r.join("Arlo")
		r.finish(arlo.Do(client.SetMode{Mode: client.ModeMissile}), client.Refused, "you have no bow")
		r.Server.Grant("Arlo", weapon, 1)
		r.Server.Grant("Arlo", missile, 1)
		r.Run(time.Second)
		r.succeed(arlo, client.SetMode{Mode: client.ModeMissile})
		r.Server.Grant("Arlo", missile, 2)

		shoot := client.Attack{Object: arlo.find(practice.Wolf).ID, Height: wire.AttackLow, Power: 0.1}
		from := arlo.at()
		attack := arlo.Do(shoot)
		r.finish(attack, client.Refused, "out of ammunition")
		if left := arlo.FindItems(client.ItemSearch{Text: missile}); len(left) > 0 {
			t.Errorf("the attack left %+v", left)
		}
		same(t, missile+": requests to shoot, and to strike", []int{len(sentBy[*wire.TargetedMissileAttack](arlo)), len(sentBy[*wire.TargetedMeleeAttack](arlo))}, []int{2, 0})
		same(t, missile+": changes of mode, and notices", []int{len(sentBy[*wire.ChangeCombatMode](arlo)), strings.Count(fmt.Sprint(arlo.lines), "out of ammunition")}, []int{2, 2})
		if moved := client.Distance(from, arlo.at()); moved > 0.5 {
			t.Errorf("%s: Arlo moved %v m", missile, moved)
		}
	}
}

func TestAShotBeyondItsRange(t *testing.T) {
	r := demoRig(t)
	arlo := r.join("Arlo")
	r.order(arlo, "@kit archer")
	r.travel(arlo, "0xA9B40023 [96 70 48.005] 1 0 0 0")
	r.succeed(arlo, client.SetMode{Mode: client.ModeMissile})
	r.finish(arlo.Do(client.Attack{Object: arlo.find(practice.Wolf).ID, Height: wire.AttackMedium}), client.OutOfRange, "")
}

func TestEachMeleeStanceKillsInTheDungeonAndEarnsExperience(t *testing.T) {
	for stance, gear := range map[uint32]client.Wield{0x80000040: {}, 0x80000044: {}, 0x80000046: {Slots: wire.SlotShield}} {
		r := demoRig(t)
		wren := r.join("Wren")
		r.order(wren, "@xp 5000000")
		r.succeed(wren, client.Raise{Stat: "health", All: true})
		gear.Item = r.Server.Grant("Wren", map[uint32]string{0x80000040: practice.Shield, 0x80000044: practice.Greatsword, 0x80000046: practice.Dagger}[stance], 1)
		r.travel(wren, "0x99A40104 [176 40 -15.995] 1 0 0 0")
		r.succeed(wren, gear)
		r.Await("the wolves", func() bool { return wren.find(practice.VaultWolf) != nil })
		r.succeed(wren, client.Attack{Object: wren.find(practice.CaveWolf).ID, Height: wire.AttackMedium, Power: 1})
		r.Run(time.Second)
		same(t, "the stance", []uint32{uint32(wren.self().Animator().Stance())}, []uint32{stance})
		same(t, "experience", []int64{wren.Progress().Experience}, []int64{5000600})
	}
}
