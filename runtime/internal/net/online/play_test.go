package online

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func TestPlaying(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *rig, *guest){
		"two see and hear each other": meet, "reports keep the cadence": cadence, "a door blocks until it is used": door, "portals": portals,
		"a fight": fight, "death and return": death, "logging off and on": again, "fog and the clock": weather,
		"ten minutes on a bad network": badNetwork,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, dir, practice.Config{})
			wren := r.join("Wren")
			play(t, r, wren)
			if wren.Garbled > 0 {
				t.Errorf("%d messages were garbled", wren.Garbled)
			}
		})
	}
}

func meet(t *testing.T, r *rig, wren *guest) {
	bram := r.join("Bram")
	r.hold(wren, game.Input{Forward: -1, Turn: 1}, 1.5)
	r.hold(wren, game.Input{Jump: true}, 0.5)
	floor, highest := wren.Game.Player.Origin[2], float32(0)
	for range 90 {
		r.run(tick)
		highest = max(highest, bram.find("Wren").Drawn().Origin[2]-floor)
	}
	seen := bram.find("Wren").Position()
	if gap := seen.Origin.Sub(wren.Game.Player.Origin).Len(); gap > 0.1 || highest < 0.3 || bram.DistanceTo(bram.find("Wren")) < 1 {
		t.Errorf("Bram sees Wren %v m from where she is, after a jump of %v m", gap, highest)
	}
	for _, line := range []string{"It’s café o'clock", "/t bram, psst", "/me bows", "/wave", "/help"} {
		r.do(wren.Say(line))
	}
	r.run(1)
	r.do(bram.Say("/r yes?"))
	r.run(1)
	for _, want := range []string{`Wren says, "It`, `Wren tells you, "psst"`, "Wren bows", "Wren waves."} {
		if !bram.heard(want) {
			t.Errorf("Bram did not hear %s among %q", want, bram.lines)
		}
	}
	if !wren.heard(`Bram tells you, "yes?"`) || !wren.heard("@tele") {
		t.Errorf("Wren heard %q", wren.lines)
	}
}

func cadence(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "0xA9B40022 [100 26 48] 1 0 0 0")
	r.run(1)
	count := func(keys game.Input, seconds float64) (states, positions int) {
		wren.sent = nil
		r.hold(wren, keys, seconds)
		return len(sentBy[*wire.MoveToState](wren)), len(sentBy[*wire.AutonomousPosition](wren))
	}
	if states, positions := count(game.Input{}, 5); states+positions > 0 {
		t.Errorf("standing still sent %v", wren.sent)
	}
	if states, positions := count(game.Input{Forward: 1, Slow: true}, 5.5); states != 1 || positions < 5 || positions > 8 {
		t.Errorf("walking for 5.5 s sent %d states and %d positions", states, positions)
	}
	count(game.Input{Forward: -1, Right: -1, Turn: 1}, 0.1)
	if got := sentBy[*wire.MoveToState](wren)[0].State; got.HoldKey != wire.HoldRun || got.Forward != 0x45000006 || got.Sidestep != 0x65000010 || got.Turn != 0x6500000D {
		t.Errorf("the keys were sent as %+v", got)
	}
	r.run(1)
	count(game.Input{Jump: true}, 1.2)
	if _, positions := count(game.Input{}, 0.4); positions > 0 || len(sentBy[*wire.Jump](wren)) != 1 || sentBy[*wire.Jump](wren)[0].Extent != 1 {
		t.Errorf("a jump sent %v", wren.sent)
	}
	if _, positions := count(game.Input{}, 3); positions != 1 {
		t.Errorf("landing sent %d positions", positions)
	}
}

func door(t *testing.T, r *rig, wren *guest) {
	const before = "0xA9B4001D [91 109 48] 0.707107 0 0 0.707107"
	r.travel(wren, before)
	r.hold(wren, game.Input{Forward: 1}, 1.5)
	if wren.Game.Player.Cell.Indoors() {
		t.Fatal("the shut door let the player in")
	}
	r.travel(wren, "village")
	wren.sent = nil
	r.do(wren.Use(wren.find(practice.Door).ID))
	r.await("the door opening", func() bool { return wren.find(practice.Door).Physics.State&wire.StateEthereal != 0 })
	if states := sentBy[*wire.MoveToState](wren); len(states) > 0 || wren.DistanceTo(wren.find(practice.Door)) > 4 {
		t.Errorf("the errand ended %v m off, and sent %d states, which cancel it", wren.DistanceTo(wren.find(practice.Door)), len(states))
	}
	r.travel(wren, before)
	r.hold(wren, game.Input{Forward: 1}, 1)
	if !wren.Game.Player.Cell.Indoors() {
		t.Errorf("the open door stopped the player at %v", wren.Game.Player)
	}
}

func portals(t *testing.T, r *rig, wren *guest) {
	portal := wren.find(practice.DungeonPortal).ID
	wren.Select(portal)
	r.do(wren.Use(portal))
	r.arrive(wren)
	if wren.Game.Player.Cell.Landblock() != 0x99A4 || wren.Selected != 0 {
		t.Fatalf("the portal led to %v, with %v selected", wren.Game.Player, wren.Selected)
	}
	wren.sent = nil
	for _, place := range []string{"0xA9B40025 [100 100 48]", "0x01020001 [5 5 5]"} {
		r.server.Teleport("Wren", must(space.ParsePlace(place)).Position)
	}
	r.arrive(wren)
	r.hold(wren, game.Input{Forward: 1}, 2)
	if len(wren.sent) != 1 || wren.Game.Player.Origin[1] != 5 || !wren.heard("0x01020001, which is not in the cache") {
		t.Errorf("two teleports ended at %v, sent %v and said %q", wren.Game.Player, wren.sent, wren.lines)
	}
	r.travel(wren, "village")
	start := wren.Game.Player.Origin
	r.hold(wren, game.Input{Forward: -1}, 1)
	if wren.Game.Player.Origin.Sub(start).Len() < 1 {
		t.Error("the player cannot move once it is back")
	}
}

func fight(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	wolf := wren.find(practice.Wolf)
	if err := wren.Attack(wren.find(practice.Door).ID, wire.AttackLow, 1); err == nil {
		t.Error("a door can be attacked")
	}
	r.do(wren.Attack(wolf.ID, wire.AttackHigh, 0.8))
	r.await("a wound", func() bool { return wren.TargetHealth > 0 && wren.TargetHealth < 1 })
	if wren.Game.Animator().Stance() != motion.SwordCombat || len(wren.Game.Figure().Held) != 1 || wren.DistanceTo(wolf) > 3 {
		t.Errorf("the player fights in stance %v from %v m", wren.Game.Animator().Stance(), wren.DistanceTo(wolf))
	}
	r.await("the kill", func() bool { return wren.Selected == 0 && !wren.Attacking })
	if blow := sentBy[*wire.TargetedMeleeAttack](wren); len(blow) != 1 || blow[0].Height != wire.AttackHigh || blow[0].Power != 0.8 || !wren.heard("You hit Grey Wolf for") {
		t.Errorf("sent %v and heard %q", blow, wren.lines)
	}
	wren.sent = nil
	r.hold(wren, game.Input{Forward: 1}, 0.1)
	if sentBy[*wire.MoveToState](wren)[0].State.Stance == 0 {
		t.Error("a move in combat does not name its stance")
	}
}

func death(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "inn")
	r.do(wren.Say("/die"))
	r.await("dying", func() bool { return wren.Sheet.Vitals.Health.Current == 0 })
	fell := wren.Game.Player.Origin
	r.hold(wren, game.Input{Forward: -1}, 1)
	if wren.Game.Player.Origin != fell || wren.Use(wren.find(practice.Door).ID) == nil {
		t.Error("the dead can act")
	}
	r.arrive(wren)
	r.await("coming back to life", wren.canAct)
	back := wren.Game.Player.Origin
	r.hold(wren, game.Input{Forward: -1}, 1.5)
	if back == fell || wren.Game.Player.Origin.Sub(back).Len() < 1 {
		t.Errorf("fell at %v, came back at %v and walked to %v", fell, back, wren.Game.Player.Origin)
	}
}

func again(t *testing.T, r *rig, wren *guest) {
	bram := r.join("Bram")
	r.do(wren.Say("/logoff"))
	r.await("the characters", func() bool { return wren.State == Choosing })
	if wren.Objects.Player() != nil || bram.find("Wren") != nil || wren.EnterAs("Nobody") == nil {
		t.Error("Wren is still there")
	}
	r.do(wren.EnterAs("wREN"))
	r.arrive(wren)
	r.players = r.players[1:]
	r.do(wren.Leave(func() float64 { r.run(tick); return tick }))
	r.run(1)
	if wren.State != Ended || wren.Problem != nil || bram.find("Wren") != nil {
		t.Errorf("leaving ended as %s with %v", wren.State, wren.Problem)
	}
	again := r.dial("Wren", "secret")
	r.await("the characters", func() bool { return again.State == Choosing })
	r.do(again.EnterAs("Wren"))
	r.arrive(again)
}

func weather(t *testing.T, r *rig, wren *guest) {
	r.server.Fog(wire.EnvironRedFog)
	r.run(1)
	r.server.Fog(wire.EnvironRoar)
	r.run(1)
	if !wren.Game.Fogged || wren.Game.Sky.FogColor[0] < 100 || wren.Game.Sky.FogEnd > 100 {
		t.Errorf("a red fog gives %+v", wren.Game.Sky)
	}
	r.server.Fog(wire.EnvironClear)
	before, began := wren.Game.Clock.Ticks, r.now
	for range 1800 { // a client whose own clock runs 1% fast
		r.run(tick)
		r.do(wren.Step(game.Input{}, tick/100))
	}
	if drift := wren.Game.Clock.Ticks - before - (r.now - began).Seconds(); wren.Game.Fogged || drift > 0.3 || drift < -0.3 {
		t.Errorf("the clock drifted by %v s, and the fog is %v", drift, wren.Game.Fog)
	}
}

func badNetwork(t *testing.T, r *rig, _ *guest) {
	r.players, r.faults = nil, link.Faults{Seed: 7, Loss: 0.1, Duplicate: 0.1, Reorder: 0.1}
	cy, di := r.join("Cy"), r.join("Di")
	r.travel(cy, "0xA9B40022 [100 26 48] 1 0 0 0")
	var want []string
	for second := range 600 {
		want = append(want, fmt.Sprintf(`Cy tells you, "%d"`, second))
		r.do(cy.Say(fmt.Sprint("/tell Di, ", second)))
		r.hold(cy, game.Input{Forward: 1, Turn: 1, Slow: second%3 == 0}, 1)
	}
	r.run(5)
	got := slices.DeleteFunc(di.lines, func(line string) bool { return !strings.HasPrefix(line, "Cy tells") })
	if gap := di.find("Cy").Position().Origin.Sub(cy.Game.Player.Origin).Len(); !slices.Equal(got, want) || gap > 0.1 || cy.State != Playing {
		t.Errorf("%d of %d tells came; Cy is %s (%v) and seen %v m off", len(got), len(want), cy.State, cy.Problem, gap)
	}
}
