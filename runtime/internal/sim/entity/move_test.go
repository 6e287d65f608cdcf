package entity

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// passes reports whether a human gets north from a point for 4 m.
func (s *scene) passes(x, y float32) bool {
	b := must(physics.Place(s.solids, physics.Human(), on(x, y)))
	b, _, err := physics.Sweep(s.solids, b, mgl32.Vec3{0, 4, 0})
	return err == nil && b.Origin.Sub(on(x, y+4).Origin).Len() < 0.1
}

func testDoors(s *scene) {
	level := must(s.world.Library.Load(village))
	s.send(object(thing+1, "Door", door, spot(village, 96, 98, 48)), object(thing, "Door", door, on(50, 52)))
	s.play(0.1)
	s.solids.Add(level)
	b, _, _ := physics.Sweep(s.solids, must(physics.Place(s.solids, physics.Human(), spot(village, 96, 96, 48))), mgl32.Vec3{0, 4, 0})
	s.want(b.Origin[1] < 98 && !s.passes(50, 50), "a shut door lets a body through, to %v", b.Position)

	s.send(s.do(thing, motion.On, 1))
	s.play(0.1)
	s.want(s.passes(50, 50), "an opening door is in the way")
	s.play(3)
	s.send(s.do(thing, motion.Off, 1))
	s.play(0.2)
	s.want(s.passes(50, 50), "a closing door is in the way")
	s.here = on(50, 52)
	s.play(3)
	s.want(s.passes(50, 50), "a door has shut on the player")
	s.here = on(50, 50)
	s.play(0.1)
	s.want(!s.passes(50, 50), "a door that has shut is not in the way")

	s.send(&wire.SetState{Object: thing, State: wire.StateEthereal, StateStamp: 1})
	s.play(frame)
	s.want(s.passes(50, 50), "an ethereal door is in the way")

	ajar := object(thing, "Door", door, on(50, 52))
	ajar.Physics.Movement = &s.do(thing, motion.On, 1).Movement
	s.send(ajar)
	pose := s.Get(thing).Figure().Pose
	first := pose[len(pose)-1]
	s.play(3)
	s.want(s.Get(thing).Figure().Pose[len(pose)-1].Orientation.ApproxEqualThreshold(first.Orientation, 1e-3), "a door that is created open swings")
	s.send(&wire.ObjectDelete{Object: thing})
	s.want(s.passes(50, 50), "a deleted door is in the way")
}

func testCreaturesBlock(s *scene) {
	s.send(monster(thing, on(50, 52)), person(other, on(60, 52)))
	s.play(0.1)
	s.want(!s.passes(50, 50) && s.passes(60, 50), "a wolf should be in the way, and a peaceful player not")
	s.want(s.passes(50, 52), "a wolf holds a body that it has walked into")

	for _, id := range []wire.ObjectID{other, me} {
		s.want(s.passes(60, 50), "it takes two to be rivals")
		s.send(&wire.UpdateInt{QualityHeader: wire.QualityHeader{Object: id}, Property: intKillerStatus, Value: statusKiller})
		s.play(0.1)
	}
	s.want(!s.passes(60, 50) && s.Get(other).IsAttackable(), "a rival is not in the way")

	s.send(s.position(thing, on(70, 52)))
	s.play(4)
	s.wantAt(thing, on(70, 52), 0.06) // straight through the rival
	s.want(s.passes(50, 50) && !s.passes(70, 50), "the wolf's body stayed behind")
}

func testMissiles(s *scene) {
	bolt, arrow := object(thing, "Bolt", sword, spot(plain, 180, 50, 2)), object(thing+1, "Arrow", sword, spot(plain, 50, 50, 0))
	bolt.Physics.State, bolt.Physics.Velocity = wire.StateMissile, mgl32.Vec3{-20, 0, 0}
	arrow.Physics.State, arrow.Physics.Velocity = wire.StateMissile|wire.StateGravity|wire.StateAlignPath, mgl32.Vec3{10, 0, 9.8}
	far := object(thing+2, "Far", sword, spot(nextBlock, 190, 50, 2))
	far.Physics.State, far.Physics.Velocity = wire.StateMissile, mgl32.Vec3{-10, 0, 0}
	s.send(bolt, arrow, far)
	s.play(1)
	s.wantAt(thing, spot(plain, 160, 50, 2), 0.01)
	s.wantAt(thing+1, spot(plain, 60, 50, 4.9), 0.01)
	s.wantAt(thing+2, spot(nextBlock, 180, 50, 2), 0.01)
	tip := s.Get(thing + 1).Drawn().Orientation.Rotate(mgl32.Vec3{0, 1, 0})
	s.want(tip.Sub(mgl32.Vec3{1, 0, 0}).Len() < 0.01, "at the top the arrow points along %v", tip)
	s.send(&wire.VectorUpdate{Object: thing, VectorStamp: 1})
	s.play(2)
	s.wantAt(thing, spot(plain, 160, 50, 2), 0.01)
	s.wantAt(thing+1, on(70, 50), 0.1)
}

func testMotions(s *scene) {
	s.send(person(other, on(90, 60)), s.do(other, motion.RunForward, 2))
	s.wantState(other, motion.RunForward)
	hooks := 0
	for range 60 {
		s.play(frame)
		hooks += len(s.Get(other).Hooks())
	}
	s.want(hooks > 0 && s.Get(other).Velocity().Sub(mgl32.Vec3{0, 8, 0}).Len() < 0.01, "%d footsteps at %v", hooks, s.Get(other).Velocity())

	a := s.Get(other).Animator()
	s.send(s.order(other, wire.Movement{State: wire.MotionState{Actions: []wire.MotionAction{{Command: 0x87}}}}))
	s.want(a.Busy(), "it does not wave")
	s.play(4)
	s.send(s.order(other, wire.Movement{Stance: short(motion.SwordCombat), State: wire.MotionState{TurnSpeed: 2.25}}))
	s.play(2)
	s.want(a.Stance() == motion.SwordCombat && s.Get(other).Drawn().Heading() == 0, "a turn speed without a command turned it, or the stance is %#x", a.Stance())

	stop := s.order(other, wire.Movement{})
	stop.Autonomous = true
	s.send(stop)
	s.play(0.1)
	s.want(a.Stance() == motion.NonCombat, "an absent stance is not the default")
}

func testJumps(s *scene) {
	s.send(person(other, on(90, 60)), s.order(other, wire.Movement{Stance: short(motion.SwordCombat), State: wire.MotionState{Forward: short(motion.RunForward)}}))
	s.play(2)
	nothing := s.order(other, wire.Movement{})
	nothing.Autonomous = true
	s.send(nothing, &wire.VectorUpdate{Object: other, Velocity: mgl32.Vec3{0, 4, 4.9}, VectorStamp: 1})
	s.play(0.5)
	s.wantState(other, motion.Falling)
	s.play(0.7)
	late := s.position(other, s.Get(other).Position())
	late.Flags, late.Velocity = wire.PositionHasVelocity, mgl32.Vec3{0, 4, 4.9}
	s.send(late)
	s.play(0.2)
	s.wantState(other, motion.RunForward)
	s.want(s.Get(other).Animator().Stance() == motion.SwordCombat, "the jump put the sword away")

	last := s.position(other, s.Get(other).Position())
	s.send(last)
	s.play(3)
	s.wantState(other, motion.Ready) // no update has borne the run out
	s.wantAt(other, last.Position, 0.5)
}

func moveTo(target wire.ObjectID, flags wire.MoveFlags, rate float32) wire.Movement {
	return wire.Movement{Type: wire.MovementMoveToObject, Target: target, RunRate: rate, Parameters: wire.MoveParameters{
		Flags: 0x1EE0F | flags, Distance: 0.6, FailDistance: math.MaxFloat32, Speed: 1, WalkRunThreshold: 15,
	}}
}

func (s *scene) gap() float32 {
	o := s.Get(thing)
	return physics.Toward(o.Position(), s.here).Len() - o.Radius() - s.Player().Radius()
}

func testChases(s *scene) {
	s.send(monster(thing, on(96, 106)), s.order(thing, moveTo(me, wire.MoveCanCharge|wire.MoveSticky, 0)))
	s.play(1.7)
	s.wantState(thing, motion.RunForward)
	s.teleport(thing, s.Get(thing).Position()) // as ACE does when it begins to attack
	s.here = on(100, 96)
	s.play(6)
	s.wantState(thing, motion.Ready)
	s.want(math.Abs(float64(s.gap())-0.3) < 0.02, "the chase ended %v m off", s.gap())

	s.here = on(103, 96)
	s.send(s.order(thing, wire.Movement{Target: me, State: wire.MotionState{Forward: short(motion.AttackMed1)}}))
	s.play(0.5)
	s.want(math.Abs(float64(s.gap())-0.3) < 0.02, "the blow is struck from %v m", s.gap())

	unknown := moveTo(0x7777, 0, 1)
	unknown.Cell, unknown.Origin = on(90, 90).Cell, on(90, 90).Origin
	s.send(s.order(thing, unknown))
	s.play(15)
	s.wantAt(thing, on(90, 90), 0.6+s.Get(thing).Radius())
	s.send(s.order(thing, wire.Movement{Type: wire.MovementTurnToObject, Target: 0x7777, TargetHeading: 45}))
	s.play(3)
	s.want(math.Abs(s.Get(thing).Drawn().Heading()-45) <= 1, "it faces %v", s.Get(thing).Drawn().Heading())
}

func testSteering(s *scene) {
	s.send(object(thing, "Stone", lifestone, on(90, 90)))
	walker := movement.NewController(must(physics.Place(s.solids, physics.Human(), s.here)), movement.Abilities{})
	walker.Animator = s.Player().Animator()
	obey := func(m wire.Movement) (c steer.Control) {
		s.send(s.order(me, m))
		for i := 0; i < 600 && s.Steering(); i++ {
			c = s.Steer(s.here, 4, frame)
			must(0, walker.Advance(s.solids, c.Intent, frame))
			s.here, _ = walker.Interpolated()
			s.play(frame)
		}
		return c
	}
	c := obey(moveTo(thing, 0, 0))
	s.want(c.Status == steer.Arrived && s.gap() > 0.4 && s.gap() <= 0.6, "status %v, %v m off", c.Status, s.gap())
	c = obey(wire.Movement{Type: wire.MovementTurnToHeading, Parameters: wire.MoveParameters{Heading: 300}})
	s.want(c.Status == steer.Arrived && math.Abs(s.here.Heading()-300) <= 1, "status %v, facing %v", c.Status, s.here.Heading())

	// A spell's first gesture may come before the turn to its target is over.
	s.send(s.order(me, wire.Movement{Type: wire.MovementTurnToObject, Target: thing}))
	c = obey(wire.Movement{Type: wire.MovementInterpreted})
	way := physics.Toward(s.here, s.Get(thing).Position())
	off := math.Remainder(s.here.Heading()-math.Atan2(float64(way[0]), float64(way[1]))*180/math.Pi, 360)
	s.want(math.Abs(off) <= 2, "the turn ends %.0f° short, with status %v", off, c.Status)

	s.send(s.order(me, moveTo(thing, 0, 0)), &wire.ObjectDelete{Object: thing})
	s.want(s.Steer(s.here, 4, frame).Status == steer.Failed && !s.Steering(), "it goes after what is gone")
}

func testSmoothness(s *scene) {
	for _, rate := range []float64{7, 24, 45, 60, 144, 500} {
		s.send(person(other, on(90, 60)), s.do(other, motion.WalkForward, 1))
		s.play(1)
		for range int(rate) {
			before := s.Get(other).Drawn().Origin[1]
			must(0, s.Step(1/rate, s.here))
			if speed := float64(s.Get(other).Drawn().Origin[1]-before) * rate; math.Abs(speed-3.12) > 0.02 {
				s.Fatalf("at %v frames a second it is drawn at %v m/s", rate, speed)
			}
		}
	}
}
