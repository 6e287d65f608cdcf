package practice

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func TestMovesAreEchoedAndRelayed(t *testing.T) {
	r := newTestServer(t, Config{})
	other, b := r.play("Bram"), r.play("Wren")
	running := &wire.MoveToState{
		State: wire.RawMotionState{HoldKey: wire.HoldRun, Forward: wire.MotionCommand(motion.WalkForward)}, Position: inVillage(96, 90, 90), Contact: true,
	}
	r.run(time.Second)
	b.ask(running).want("UpdateMotion UpdatePosition")
	other.want("UpdateMotion UpdatePosition")
	m := about[*wire.UpdateMotion](other, b.id)[0]
	equal(t, "the command", m.Movement.State.Forward, short(motion.RunForward))
	equal(t, "the rate at a skill of 115", math.Round(float64(m.Movement.State.ForwardSpeed)*1000), 2004)
	equal(t, "the stamps", [3]wire.Stamp{m.InstanceStamp, m.MovementStamp, m.ServerControlStamp}, [3]wire.Stamp{1, 1, 0})

	b.ask(running).want("UpdateMotion UpdatePosition")
	other.want("UpdateMotion")
	b.stand(running.Position)
	other.want("UpdatePosition")

	b.ask(&wire.Jump{Extent: 1, Velocity: mgl32.Vec3{0, 4, 5}, Form: wire.JumpBare}).want("")
	b.ask(&wire.Jump{Extent: 1, Velocity: mgl32.Vec3{0, 4, 5}, Form: wire.JumpPadded}).want("UpdateVitalLevel UpdateMotion VectorUpdate")
	equal(t, "stamina", await[*wire.UpdateVitalLevel](b).Value, 53)
	if v := await[*wire.VectorUpdate](other).Velocity; v.Sub(mgl32.Vec3{4, 0, 5}).Len() > 1e-4 {
		t.Errorf("a jump to the east is relayed as %v", v)
	}
	b.got = nil
	r.run(10 * time.Second)
	equal(t, "stamina later", all[*wire.UpdateVitalLevel](b)[1].Value, 60)
}

func TestRefusedAndForcedPositions(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	nan := float32(math.NaN())
	b.stand(inVillage(5, 5, 0)).want("UpdatePosition")
	for _, refused := range []space.Position{position(0xABB40001, 5, 5, 48, 0), position(0xA9B40001, nan, 5, 48, 0), position(0xA9B40000, 5, 5, 48, 0), {Cell: 0xA9B40001}} {
		b.stand(refused).want("")
	}
	b.stand(position(0xA9B40100, 88, 109, 48, 0)).want("UpdatePosition")
	b.stand(position(0xA9B50100, 88, 109, 48, 0)).want("")

	ground := inVillage(20, 20, 0)
	b.stand(ground).ask(&wire.Jump{Extent: 1, Velocity: mgl32.Vec3{0, 0, 17}})
	r.run(time.Second)
	b.ask(&wire.AutonomousPosition{Position: position(ground.Cell, 20, 21, 60, 0)})
	forced := about[*wire.UpdatePosition](b, b.id)[0]
	equal(t, "the position", forced.Position, ground)
	equal(t, "its stamp", forced.ForcePositionStamp, 1)
}

func TestWhatIsOutOfSightIsForgottenSilently(t *testing.T) {
	r := newTestServer(t, Config{})
	other, b := r.play("Bram"), r.play("Wren")
	for away, creates := range map[time.Duration]int{10 * time.Second: 0, 26 * time.Second: 1} {
		b.ask(&wire.Talk{Text: "@tele dungeon"}).want("PlayerTeleport UpdatePosition SetState UpdatePosition")
		other.want("UpdatePosition SetState UpdatePosition")
		r.run(away)
		equal(t, "the deletions", len(all[*wire.ObjectDelete](other)), 0)
		b.ask(&wire.Talk{Text: "@tele Village"})
		r.run(time.Second)
		equal(t, "the creations", len(about[*wire.ObjectCreate](other, b.id)), creates)
	}
}

func TestVillagersWalkTheirRounds(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	r.run(150 * time.Second)
	for _, name := range []string{Carter, Lamplighter, Gardener} {
		id, _ := r.find(name)
		var goal space.Position
		var arrivals int
		var last space.Position
		for _, m := range b.got {
			if update, ok := m.(*wire.UpdatePosition); ok && update.Object == id {
				last = update.Position
			} else if order, ok := m.(*wire.UpdateMotion); ok && order.Object == id && order.Movement.Cell != 0 {
				goal = space.Position{Cell: order.Movement.Cell, Frame: space.Frame{Origin: order.Movement.Origin}}
			} else if ok && order.Object == id && goal.Cell != 0 {
				arrivals++
				if physics.Toward(last, goal).Len() > 1 {
					t.Errorf("%s stopped at %v, short of %v", name, last, goal)
				}
			}
		}
		if arrivals < 5 {
			t.Errorf("%s made %d stops, want more than a round", name, arrivals)
		}
	}
}
