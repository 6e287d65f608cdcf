package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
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
			r := newRig(t, dir)
			wren := r.join("Wren")
			play(t, r, wren)
			if wren.wasGarbled() {
				t.Errorf("a message was garbled: %q", wren.lines)
			}
		})
	}
}

func meet(t *testing.T, r *rig, wren *guest) {
	bram := r.join("Bram")
	r.hold(wren, client.Controls{Forward: -1, Turn: 1}, 1.5)
	r.hold(wren, client.Controls{Jump: true}, 0.5)
	floor, highest := wren.at().Origin[2], float32(0)
	for range 90 {
		r.Run(client.TickLength)
		highest = max(highest, bram.find("Wren").Drawn().Origin[2]-floor)
	}
	seen := bram.find("Wren").Position()
	if gap := seen.Origin.Sub(wren.at().Origin).Len(); gap > 0.1 || highest < 0.3 || bram.distanceTo(bram.find("Wren")) < 1 {
		t.Errorf("Bram sees Wren %v m from where she is, after a jump of %v m", gap, highest)
	}
	for _, line := range []string{"It’s café o'clock", "/t bram, psst", "/me bows", "/wave", "/help"} {
		r.Do(wren.Say(line))
	}
	r.Run(time.Second)
	r.Do(bram.Say("/r yes?"))
	r.Run(time.Second)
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
	r.Run(time.Second)
	count := func(keys client.Controls, seconds float64) (states, positions int) {
		wren.sent = nil
		r.hold(wren, keys, seconds)
		return len(sentBy[*wire.MoveToState](wren)), len(sentBy[*wire.AutonomousPosition](wren))
	}
	if states, positions := count(client.Controls{}, 5); states+positions > 0 {
		t.Errorf("standing still sent %v", wren.sent)
	}
	if states, positions := count(client.Controls{Forward: 1, Walk: true}, 5.5); states != 1 || positions < 5 || positions > 8 {
		t.Errorf("walking for 5.5 s sent %d states and %d positions", states, positions)
	}
	count(client.Controls{Forward: -1, Right: -1, Turn: 1}, 0.1)
	if got := sentBy[*wire.MoveToState](wren)[0].State; got.HoldKey != wire.HoldRun || got.Forward != 0x45000006 || got.Sidestep != 0x65000010 || got.Turn != 0x6500000D {
		t.Errorf("the keys were sent as %+v", got)
	}
	r.Run(time.Second)
	count(client.Controls{Jump: true}, 1.2)
	if _, positions := count(client.Controls{}, 0.4); positions > 0 || len(sentBy[*wire.Jump](wren)) != 1 || sentBy[*wire.Jump](wren)[0].Extent != 1 {
		t.Errorf("a jump sent %v", wren.sent)
	}
	if _, positions := count(client.Controls{}, 3); positions != 1 {
		t.Errorf("landing sent %d positions", positions)
	}
}

func door(t *testing.T, r *rig, wren *guest) {
	const before = "0xA9B4001D [91 109 48] 0.707107 0 0 0.707107"
	r.travel(wren, before)
	r.hold(wren, client.Controls{Forward: 1}, 1.5)
	if wren.at().Cell.Indoors() {
		t.Fatal("the shut door let the player in")
	}
	r.travel(wren, "village")
	wren.sent = nil
	r.Do(wren.Use(wren.find(practice.Door).ID))
	r.Await("the door opening", func() bool { return wren.find(practice.Door).Physics.State&wire.StateEthereal != 0 })
	if states := sentBy[*wire.MoveToState](wren); len(states) > 0 || wren.distanceTo(wren.find(practice.Door)) > 4 {
		t.Errorf("the walk ended %v m off, and sent %d states, which cancel it", wren.distanceTo(wren.find(practice.Door)), len(states))
	}
	r.travel(wren, before)
	r.hold(wren, client.Controls{Forward: 1}, 1)
	if !wren.at().Cell.Indoors() {
		t.Errorf("the open door stopped the player at %v", wren.at())
	}
}

func portals(t *testing.T, r *rig, wren *guest) {
	portal := wren.find(practice.DungeonPortal).ID
	wren.Do(client.Select{Object: portal})
	use := wren.Do(client.Use{Object: portal})
	r.arrive(wren)
	if wren.at().Cell.Landblock() != 0x99A4 || wren.Selection().Object != 0 {
		t.Fatalf("the portal led to %v, with %v selected", wren.at(), wren.Selection().Object)
	}
	r.finish(use, client.Completed, "")
	wren.sent = nil
	for _, place := range []string{"0xA9B40025 [100 100 48]", "0x01020001 [5 5 5]"} {
		r.Server.Teleport("Wren", must(space.ParsePlace(place)).Position)
	}
	r.arrive(wren)
	r.hold(wren, client.Controls{Forward: 1}, 2)
	if len(wren.sent) != 1 || wren.at().Origin[1] != 5 || !wren.heard("0x01020001, which is not in the cache") {
		t.Errorf("two teleports ended at %v, sent %v and said %q", wren.at(), wren.sent, wren.lines)
	}
	r.travel(wren, "village")
	start := wren.at().Origin
	r.hold(wren, client.Controls{Forward: -1}, 1)
	if wren.at().Origin.Sub(start).Len() < 1 {
		t.Error("the player cannot move once it is back")
	}
}

func fight(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "wolf")
	wolf := wren.find(practice.Wolf)
	if err := wren.Attack(wren.find(practice.Door).ID, wire.AttackLow, 1); err == nil {
		t.Error("a door can be attacked")
	}
	r.Do(wren.Attack(wolf.ID, wire.AttackHigh, 0.8))
	r.Await("a wound", func() bool { return wren.Selection().Health > 0 && wren.Selection().Health < 1 })
	if wren.self().Animator().Stance() != motion.SwordCombat || len(wren.self().Figure().Held) != 1 || wren.distanceTo(wolf) > 3 {
		t.Errorf("the player fights in stance %v from %v m", wren.self().Animator().Stance(), wren.distanceTo(wolf))
	}
	r.Await("the kill", func() bool { return wren.Selection().Object == 0 && !wren.Player().Attacking })
	if blow := sentBy[*wire.TargetedMeleeAttack](wren); len(blow) != 1 || blow[0].Height != wire.AttackHigh || blow[0].Power != 0.8 || !wren.heard("You hit Grey Wolf for") {
		t.Errorf("sent %v and heard %q", blow, wren.lines)
	}
	wren.sent = nil
	r.hold(wren, client.Controls{Forward: 1}, 0.1)
	if sentBy[*wire.MoveToState](wren)[0].State.Stance == 0 {
		t.Error("a move in combat does not name its stance")
	}
}

func death(t *testing.T, r *rig, wren *guest) {
	r.travel(wren, "inn")
	r.Do(wren.Say("/die"))
	r.Await("dying", func() bool { return wren.Player().Vitals.Health.Current == 0 })
	fell := wren.at().Origin
	r.hold(wren, client.Controls{Forward: -1}, 1)
	if wren.at().Origin != fell || wren.Use(wren.find(practice.Door).ID) == nil {
		t.Error("the dead can act")
	}
	r.arrive(wren)
	r.Await("coming back to life", func() bool { return wren.Player().Ready })
	back := wren.at().Origin
	r.hold(wren, client.Controls{Forward: -1}, 1.5)
	if back == fell || wren.at().Origin.Sub(back).Len() < 1 {
		t.Errorf("fell at %v, came back at %v and walked to %v", fell, back, wren.at().Origin)
	}
}

func again(t *testing.T, r *rig, wren *guest) {
	bram := r.join("Bram")
	r.Do(wren.Say("/logoff"))
	r.Await("the characters", func() bool { return wren.State() == client.Choosing })
	if wren.self() != nil || bram.find("Wren") != nil || wren.Enter("Nobody") == nil {
		t.Error("Wren is still there")
	}
	r.Do(wren.Enter("wREN"))
	r.arrive(wren)
	r.Clients = r.Clients[1:]
	r.Do(wren.Close())
	r.Run(time.Second)
	if wren.State() != client.Disconnected || wren.problem != nil || bram.find("Wren") != nil {
		t.Errorf("leaving ended as %s with %v", wren.State(), wren.problem)
	}
	again := r.dial("Wren", "secret")
	r.Await("the characters", func() bool { return again.State() == client.Choosing })
	r.Do(again.Enter("Wren"))
	r.arrive(again)
}

func weather(t *testing.T, r *rig, wren *guest) {
	r.Server.Fog(wire.EnvironRedFog)
	r.Run(time.Second)
	r.Server.Fog(wire.EnvironRoar)
	r.Run(time.Second)
	if !wren.Scene().Weather.Fogged || wren.Scene().Weather.State.FogColor[0] < 100 || wren.Scene().Weather.State.FogEnd > 100 {
		t.Errorf("a red fog gives %+v", wren.Scene().Weather.State)
	}
	r.Server.Fog(wire.EnvironClear)
	before := wren.Scene().Weather.Clock.Ticks
	for range 1800 { // a client whose own clock runs 1% fast
		r.Run(client.TickLength)
		r.Do(wren.Step(client.TickLength / 100))
	}
	if drift := wren.Scene().Weather.Clock.Ticks - before - (1800 * client.TickLength).Seconds(); wren.Scene().Weather.Fogged || drift > 0.3 || drift < -0.3 {
		t.Errorf("the clock drifted by %v s, and the fog is %v", drift, wren.Scene().Weather.Fog)
	}
}

func badNetwork(t *testing.T, r *rig, _ *guest) {
	r.Clients, r.Wrap = nil, faulty(7, 0.1)
	cy, di := r.join("Cy"), r.join("Di")
	r.travel(cy, "0xA9B40022 [100 26 48] 1 0 0 0")
	var want []string
	for second := range 600 {
		want = append(want, fmt.Sprintf(`Cy tells you, "%d"`, second))
		r.Do(cy.Say(fmt.Sprint("/tell Di, ", second)))
		r.hold(cy, client.Controls{Forward: 1, Turn: 1, Walk: second%3 == 0}, 1)
	}
	r.Run(5 * time.Second)
	got := slices.DeleteFunc(di.lines, func(line string) bool { return !strings.HasPrefix(line, "Cy tells") })
	if gap := di.find("Cy").Position().Origin.Sub(cy.at().Origin).Len(); !slices.Equal(got, want) || gap > 0.1 || cy.State() != client.Playing {
		t.Errorf("%d of %d tells came; Cy is %s (%v) and seen %v m off", len(got), len(want), cy.State(), cy.problem, gap)
	}
}

// faulty gives each socket another seed.
func faulty(seed uint64, chance float64) func(link.Socket) link.Socket {
	return func(socket link.Socket) link.Socket {
		seed++
		return link.Faulty(socket, link.Faults{Seed: seed, Loss: chance, Duplicate: chance, Reorder: chance})
	}
}

func TestAPlayerWhoSticksToItsTargetDoesNotShake(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for _, rate := range []int{30, 60, 144} {
		r := newRig(t, dir)
		wren := r.join("Wren")
		r.travel(wren, "wolf")
		attack := wren.Do(client.Attack{Object: wren.find(practice.Wolf).ID, Height: wire.AttackHigh, Power: 0.8})
		start, frame := wren.at().Origin, time.Second/time.Duration(rate)
		var travelled float32
		for !attack.Done() {
			r.StepServer(frame)
			before := wren.at().Origin
			r.Do(wren.Step(frame))
			travelled += wren.at().Origin.Sub(before).Len()
		}
		r.Do(attack.Err())
		if way := wren.at().Origin.Sub(start).Len(); travelled > way+2 {
			t.Errorf("at %d frames a second the player travelled %v m to get %v m", rate, travelled, way)
		}
	}
}
