package online

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

func TestAPlayerWhoSticksToItsTargetDoesNotShake(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for _, rate := range []int{30, 60, 144} {
		r := newRig(t, dir, practice.Config{})
		wren := r.join("Wren")
		r.travel(wren, "wolf")
		r.do(wren.Attack(wren.find(practice.Wolf).ID, wire.AttackHigh, 0.8))
		start, frame := wren.Game.Player.Origin, time.Second/time.Duration(rate)
		var travelled float32
		for until := r.now + time.Minute; wren.Selected != 0 && r.now < until; {
			r.now += frame
			r.server.Step(r.now)
			before := wren.Game.Player.Origin
			r.do(wren.Step(game.Input{}, frame.Seconds()))
			travelled += wren.Game.Player.Origin.Sub(before).Len()
		}
		if way := wren.Game.Player.Origin.Sub(start).Len(); travelled > way+2 || wren.Selected != 0 {
			t.Errorf("at %d frames a second the player travelled %v m to get %v m", rate, travelled, way)
		}
	}
}
