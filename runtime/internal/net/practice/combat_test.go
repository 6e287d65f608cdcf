package practice

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
)

// duel is a player in melee mode, and two monsters to its north that neither die nor fight back.
type duel struct {
	*bot
	player        *player
	first, second *object
}

func newDuel(t *testing.T, distance float32) *duel {
	t.Helper()
	r := newTestServer(t, Config{})
	wolf, _ := r.find(Wolf)
	d := &duel{first: r.object(wolf)}
	r.addMonster("Second Wolf", d.first.visuals, inVillage(97, 128, 180))
	d.second = r.object(r.lastID)
	for _, o := range []*object{d.first, d.second} {
		o.onTick, o.monster.health = func() {}, vital{1e6, 1e6}
	}
	d.bot = r.play("Wren")
	d.player = r.playerNamed("Wren")
	d.stand(inVillage(96, 128-distance, 0)).ask(&wire.ChangeCombatMode{Mode: wire.ModeMelee})
	r.run(2 * time.Second)
	return d
}

func attackOn(o *object, power float32) wire.Message {
	return &wire.TargetedMeleeAttack{Target: o.Object, Height: wire.AttackLow, Power: power}
}

// swings returns the target of each swing that the client has been shown.
func (d *duel) swings() (targets []wire.ObjectID) {
	for _, m := range about[*wire.UpdateMotion](d.bot, d.id) {
		if m.Movement.Type == wire.MovementInterpreted && m.Movement.Target != 0 {
			targets = append(targets, m.Movement.Target)
		}
	}
	return targets
}

func (b *bot) wantAttackDone(want ...wire.ErrorCode) {
	b.r.t.Helper()
	var got []wire.ErrorCode
	for _, m := range all[*wire.AttackDone](b) {
		got = append(got, m.Code)
	}
	if !slices.Equal(got, want) {
		b.r.t.Errorf("the codes of AttackDone are %#x, want %#x", got, want)
	}
}

func TestANewTargetIsIgnoredUntilTheAttackEnds(t *testing.T) {
	d := newDuel(t, 2)
	d.ask(attackOn(d.first, 1))
	equal(t, "the first swings", len(d.swings()), 1)
	d.ask(attackOn(d.second, 1)).wantAttackDone() // in mid-swing
	await[*wire.AttackDone](d.bot)
	d.ask(attackOn(d.second, 1)).wantAttackDone() // between swings
	await[*wire.CombatCommenceAttack](d.bot)
	equal(t, "the next swing's target", d.swings()[0], d.first.Object)

	d.ask(&wire.CancelAttack{}, attackOn(d.second, 1))
	d.r.run(5 * time.Second)
	d.wantAttackDone(wire.CodeCancelled)
	equal(t, "the swings after a cancel that was not waited for", len(d.swings()), 0)

	d.ask(attackOn(d.second, 1))
	await[*wire.AttackDone](d.bot)
	equal(t, "the new attack's target", d.swings()[0], d.second.Object)
}

func TestCancelAttack(t *testing.T) {
	t.Run("with no attack", func(t *testing.T) {
		newDuel(t, 2).ask(&wire.CancelAttack{}).want("")
	})
	t.Run("in mid-swing", func(t *testing.T) {
		d := newDuel(t, 2)
		d.ask(attackOn(d.first, 1)).ask(&wire.CancelAttack{}).wantAttackDone()
		d.r.run(5 * time.Second)
		d.wantAttackDone(wire.CodeCancelled)
		equal(t, "the blows", len(all[*wire.AttackerNotification](d.bot))+len(all[*wire.EvasionAttackerNotification](d.bot)), 1)
	})
	t.Run("between swings", func(t *testing.T) {
		d := newDuel(t, 2)
		await[*wire.AttackDone](d.ask(attackOn(d.first, 1)))
		d.ask(&wire.CancelAttack{}).wantAttackDone(wire.CodeCancelled)
		d.r.run(5 * time.Second)
		d.wantAttackDone(wire.CodeCancelled, wire.CodeCancelled)
		equal(t, "the swings", len(d.swings()), 0)
	})
	t.Run("and attack again before the bar is full", func(t *testing.T) {
		d := newDuel(t, 2)
		await[*wire.AttackDone](d.ask(attackOn(d.first, 1)))
		d.ask(&wire.CancelAttack{}, attackOn(d.first, 0))
		equal(t, "the swings at once", len(d.swings()), 0)
		d.r.run(time.Second)
		equal(t, "the swings a second later", len(d.swings()), 1)
		d.wantAttackDone(wire.CodeCancelled)
	})
	t.Run("in a charge", func(t *testing.T) {
		d := newDuel(t, 10)
		d.ask(attackOn(d.first, 1)).ask(&wire.CancelAttack{}).want("AttackDone WeenieError")
		d.stand(inVillage(96, 126, 0))
		d.r.run(time.Minute)
		d.wantAttackDone()
		equal(t, "the swings", len(d.swings()), 0)
	})
}

func TestEachSwingTakesTheNextPowerAndTheLastStays(t *testing.T) {
	d := newDuel(t, 2)
	d.ask(attackOn(d.first, 0), attackOn(d.first, 1), attackOn(d.first, 0.5))
	for i, want := range []time.Duration{time.Second, time.Second / 2, time.Second / 2} {
		await[*wire.AttackDone](d.bot)
		d.wantAttackDone(wire.CodeNone)
		start := d.r.clock
		await[*wire.CombatCommenceAttack](d.bot)
		if got := d.r.clock - start; (got - want).Abs() > Tick {
			t.Errorf("refill %d took %v, want %v", i, got, want)
		}
		d.got = nil
	}
}

func TestAChargeFailsBeyondFifteenMetres(t *testing.T) {
	for name, reports := range map[string][]float32{"standing": nil, "running": {104, 112}, "arriving": {126}} {
		t.Run(name, func(t *testing.T) {
			d := newDuel(t, 32)
			d.ask(attackOn(d.first, 1))
			equal(t, "the fail distance", about[*wire.UpdateMotion](d.bot, d.id)[0].Movement.Parameters.FailDistance, 15)
			for _, y := range reports {
				d.send(&wire.AutonomousPosition{Position: inVillage(96, y, 0), Contact: true})
			}
			d.r.run(5 * time.Second)
			equal(t, "the error", await[*wire.WeenieError](d.bot).Code, codeChargedTooFar)
			d.wantAttackDone(wire.CodeCancelled)
			equal(t, "the swings", len(d.swings()), 0)
		})
	}
}

func TestAChargeSurvivesAKeyAndEndsIfTheClientNeverArrives(t *testing.T) {
	d := newDuel(t, 14)
	d.ask(attackOn(d.first, 1)).ask(&wire.MoveToState{Position: inVillage(96, 115, 0)}).wantAttackDone()
	d.stand(inVillage(96, 126, 0))
	equal(t, "the swings", len(d.swings()), 1)

	d = newDuel(t, 14)
	equal(t, "the end", await[*wire.AttackDone](d.ask(attackOn(d.first, 1))).Code, wire.CodeCancelled)
}

func TestRefusedAttacks(t *testing.T) {
	for _, c := range []struct {
		name   string
		before []wire.Message
		target string
		code   wire.ErrorCode // of a WeenieError
	}{
		{"in peace", []wire.Message{&wire.ChangeCombatMode{Mode: wire.ModeNonCombat}}, Wolf, 0},
		{"in the air", []wire.Message{&wire.Jump{Extent: 1, Velocity: mgl32.Vec3{0, 0, 5}}}, Wolf, codeInTheAir},
		{"in portal space", []wire.Message{&wire.Talk{Text: "@tele wolf"}}, Wolf, wire.CodeTooBusy},
		{"while dying", []wire.Message{&wire.Suicide{}}, Wolf, wire.CodeTooBusy},
		{"while logging off", []wire.Message{&wire.CharacterLogOff{}}, Wolf, wire.CodeTooBusy},
		{"on a door", nil, Door, 0},
		{"on a villager", nil, Carter, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDuel(t, 2)
			target, _ := d.r.find(c.target)
			d.ask(c.before...).ask(attackOn(d.r.object(target), 1)).wantAttackDone(wire.CodeCancelled)
			var code wire.ErrorCode
			for _, m := range all[*wire.WeenieError](d.bot) {
				code = m.Code
			}
			equal(t, "the error", code, c.code)
			equal(t, "the swings", len(d.swings()), 0)
		})
	}
}

func TestAChangeOfModeWaitsForTheOneBefore(t *testing.T) {
	d := newDuel(t, 2)
	peace, melee := &wire.ChangeCombatMode{Mode: wire.ModeNonCombat}, &wire.ChangeCombatMode{Mode: wire.ModeMelee}
	d.ask(melee).want("")
	if d.player.combatMotions.leaveTime < 4*Tick {
		t.Fatalf("leaving the stance takes only %v", d.player.combatMotions.leaveTime)
	}
	d.ask(peace, melee, attackOn(d.first, 1)).want("UpdateInt AttackDone UpdateMotion")
	d.got = nil
	d.r.run(d.player.combatMotions.leaveTime)
	d.want("UpdateInt UpdateMotion")
	equal(t, "the mode", d.player.mode, wire.ModeMelee)

	d.ask(attackOn(d.first, 1))
	equal(t, "the swings while the sword is being drawn", len(d.swings()), 1)
	d.ask(peace)
	d.r.run(5 * time.Second)
	codes := all[*wire.AttackDone](d.bot)
	equal(t, "the end in peace", codes[len(codes)-1].Code, wire.CodeCancelled)
	equal(t, "the swings in peace", len(d.swings()), 0)
}
