package entity

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func testLifetime(s *scene) {
	s.send(monster(thing, on(90, 90)), person(other, on(80, 80)), &wire.Sound{Object: thing, Type: 3, Volume: 0.5},
		&wire.PlayEffect{Object: thing, Type: 4, Intensity: 1}, &wire.PlayScriptID{Object: thing, Script: 0x33000001}, &wire.Unknown{}, nil)
	s.wantHeard("+Wolf", "+Ann", "Wolf sounds 3 0.5", "Wolf shows 4 1", "Wolf runs 0x33000001")
	first := s.Get(thing)
	s.want(first.IsAttackable() && !first.IsPlayer() && !s.Get(other).IsAttackable() && first.Height() > 0 && first.Radius() > 0, "the kinds are wrong")

	s.send(monster(thing, on(70, 70)))
	s.wantHeard("~Wolf")
	s.wantAt(thing, on(70, 70), 0.02)
	s.want(slices.Equal(slices.Collect(s.All()), []*Object{s.Player(), first, s.Get(other)}), "the order has changed")

	again := person(other, on(60, 60))
	again.Physics.Stamps.Instance = 1
	s.send(again, person(other, on(50, 50)), &wire.ObjectDelete{Object: other}, s.position(other, on(40, 40)))
	s.wantHeard("-Ann", "+Ann")
	s.play(1)
	s.wantAt(other, on(60, 60), 0.02)

	s.send(&wire.ObjectDelete{Object: other, InstanceStamp: 1})
	s.Clear()
	s.wantHeard("-Ann", "-Wolf", "-Ann")
	s.want(s.Player() == nil && len(s.byID) == 0, "something is left")
}

func testStamps(s *scene) {
	m := monster(thing, on(90, 90))
	m.Physics.Stamps = wire.ObjectStamps{Position: 0xFFFF, Movement: 0xFFFF, State: 0xFFFF, Vector: 0xFFFF, Model: 0xFFFF}
	s.send(m)
	for _, stamp := range []wire.Stamp{0xFFFF, 0xFFFE, 0x7FFF, 0} {
		s.send(&wire.UpdatePosition{Object: thing, Flags: wire.PositionGrounded, Position: on(92, 90), PositionStamp: stamp},
			&wire.SetState{Object: thing, State: wire.StateHidden, StateStamp: stamp},
			&wire.ObjDescEvent{Object: thing, Model: wire.ModelDesc{Palette: 1}, ModelStamp: stamp},
			&wire.UpdateMotion{Object: thing, MovementStamp: stamp, Movement: wire.Movement{State: wire.MotionState{Forward: short(motion.Dead)}}})
		s.play(0.5)
		s.send(&wire.VectorUpdate{Object: thing, Velocity: mgl32.Vec3{0, 0, 5}, VectorStamp: stamp})
		s.play(0.2)
		o := s.Get(thing)
		got := []bool{o.Position().Origin[0] > 91, !o.Shown(), o.Model.Palette == 1, o.IsDead(), o.Position().Origin[2] > 0.5}
		s.want(!slices.Contains(got, stamp != 0), "with stamp %#x after 0xFFFF, the updates that applied are %v", stamp, got)
	}
}

func testEarly(s *scene) {
	moved := s.position(thing, on(92, 90))
	s.send(moved, &wire.Sound{Object: thing, Type: 1, Volume: 1}, &wire.Sound{Object: other}, &wire.ObjectDelete{Object: thing + 1})
	s.play(1)
	s.send(object(thing, "Stone", lifestone, on(90, 90)), object(thing+1, "Sword", sword, on(80, 80)))
	s.wantAt(thing, on(92, 90), 0)
	s.play(deferTime)
	s.send(person(other, on(70, 70)))
	s.wantHeard("+Stone", "Stone sounds 1 1", "+Sword", "+Ann")
	for i := range wire.ObjectID(10 * maxDeferred) {
		s.send(&wire.Sound{Object: 1 + i})
	}
	s.want(len(s.deferred) == maxDeferred, "%d messages wait", len(s.deferred))
}

func testWielding(s *scene) {
	held := object(thing, "Sword", sword, on(10, 10))
	held.Weenie.Wielder = other
	s.send(&wire.ParentEvent{Parent: other, Child: thing, Location: wire.LocationRightHand, Placement: 1, PositionStamp: s.next()}, held, person(other, on(90, 90)))
	o, holder := s.Get(thing), s.Get(other)
	items := holder.Figure().Held
	s.want(len(items) == 1 && items[0].Location == appearance.RightHand && slices.Equal(items[0].Pose, items[0].Model.Pose(appearance.InRightHand)), "it holds %+v", items)
	s.want(!o.Shown() && o.Holder() == holder && o.Drawn() == holder.Drawn(), "the sword is at %v", o.Drawn())

	s.send(&wire.ParentEvent{Parent: thing, Child: thing, PositionStamp: s.next()})
	s.want(o.Holder() == nil && len(holder.Figure().Held) == 0, "the sword holds itself")

	s.send(s.position(thing, on(91, 90)))
	s.wantAt(thing, on(91, 90), 0)
	s.want(o.Shown() && o.Weenie.Wielder == 0, "the dropped sword is %+v", o.Weenie)

	s.send(&wire.PickupEvent{Object: thing, PositionStamp: s.next()}, &wire.InventoryPutObjInContainer{Item: thing, Container: me}, &wire.SetStackSize{Item: thing, Size: 3})
	s.play(2 * forgetTime)
	s.want(s.Get(thing) == o && !o.InWorld() && o.Weenie.Container == me && o.Weenie.StackSize == 3, "the packed sword is %+v", o.Weenie)

	s.send(&wire.WieldObject{Item: thing, Slots: wire.SlotMeleeWeapon}, &wire.ParentEvent{Parent: me, Child: thing, Location: wire.LocationBelt, PositionStamp: s.next()})
	s.want(o.Weenie.Wielder == me && o.Weenie.Container == 0 && s.Player().Figure().Held[0].Location == appearance.Belt, "the worn sword is %+v", o.Weenie)
	s.send(&wire.InventoryRemoveObject{Item: thing})
	s.want(s.Get(thing) == nil && len(s.Player().Figure().Held) == 0, "the sword is still there")
}

func testLooks(s *scene) {
	second := newScene(s.TB, s.world)
	s.send(person(other, on(90, 90)), object(thing, "Stone", lifestone, on(80, 80)), object(thing+1, "Nothing", 0x0200FFFF, on(70, 70)))
	o := s.Get(other)
	s.want(o.Figure().Model == second.Player().Figure().Model && o.motions == second.Player().motions, "two tables share nothing")
	s.want(s.Get(thing+1).Figure() == nil && s.Get(thing+1).Shown(), "a missing Setup has a figure")

	part := s.Get(thing).Figure().Model.Parts[0].Model
	s.send(&wire.ObjDescEvent{Object: other, ModelStamp: 1, Model: wire.ModelDesc{
		Parts: []wire.PartChange{{Part: 2, Model: part}, {Part: 200, Model: part}}, Textures: []wire.TextureChange{{Part: 1, Old: 5, New: 6}},
	}})
	parts := o.Figure().Model.Parts
	s.want(parts[2].Model == part && parts[1].Texture(5) == 6 && s.Player().Figure().Model.Parts[2].Model != part, "the parts are %+v", parts)

	for _, id := range []wire.ObjectID{other, thing} {
		before := slices.Clone(s.Get(id).Figure().Pose)
		s.play(0.4)
		s.want(!slices.Equal(before, s.Get(id).Figure().Pose), "%v does not stir", id)
	}
}

func testPlayer(s *scene) {
	echo := s.do(me, motion.Dead, 1)
	echo.Autonomous = true
	s.send(s.position(me, on(97, 96)), echo)
	s.wantHeard()

	forced := s.position(me, on(98, 96))
	forced.Flags, forced.ForcePositionStamp = 0, 1
	s.send(forced, &wire.PlayerTeleport{TeleportStamp: 1})
	s.teleport(me, on(20, 20))
	s.send(s.position(me, on(20, 20)), (*wire.UpdateObject)(person(me, on(1, 1))))
	s.wantHeard("placed 2", "placed 1", "~Ann")
	s.wantAt(me, on(20, 20), 0)

	a := s.Player().Animator()
	s.send(s.order(me, wire.Movement{Stance: short(motion.SwordCombat), State: wire.MotionState{Forward: short(motion.SlashMed)}}))
	s.play(5)
	s.want(a.Stance() == motion.SwordCombat && a.Busy(), "the attack is not waiting for the walker to play it")
	s.send(s.do(me, motion.Dead, 1))
	a.SetGait(motion.Gait{})
	s.wantState(me, motion.Dead)
	s.send(s.do(me, motion.Ready, 1))
	a.SetGait(motion.Gait{})
	s.wantState(me, motion.Ready)
	s.wantHeard("ordered 0", "ordered 0", "~Ann", "ordered 0", "~Ann")

	s.Clear()
	s.send(&wire.PlayerCreate{Object: me}, person(me, on(30, 30)))
	s.wantHeard("-Ann", "+Ann", "placed 0")
}

func testCap(s *scene) {
	s.send(object(thing, "Far", 0, spot(village, 1, 1, 0)))
	s.play(0.1)
	for i := range wire.ObjectID(MaxObjects) {
		s.send(object(1+i, "", 0, on(5, 5)))
		if i == 0 {
			s.play(0.1)
		}
	}
	s.want(len(s.objects) == MaxObjects && s.Refused == 1 && s.Get(thing) == nil && s.Player() != nil, "%d objects, %d refused", len(s.objects), s.Refused)
}

func testNonsense(s *scene) {
	nan := float32(math.NaN())
	s.send(monster(other, on(90, 90)))
	bad := []space.Position{spot(plain, nan, 0, 0), spot(plain, 0, 0, 1e30), spot(0xFFFF, 1, 1, 1), spot(0, -50, 0, 0), on(1, 1), on(1, 1)}
	bad[4].Cell, bad[5].Orientation.W = plain.Cell(0x80), nan
	for _, at := range bad {
		s.send(monster(thing, at), s.position(other, at))
		s.play(0.1)
		s.want(!s.Get(thing).InWorld(), "a wolf is at %v", at)
	}
	for _, wild := range []float32{nan, float32(math.Inf(1)), -1e30, 1e30, 1e-30, 900} {
		for _, m := range []*wire.ObjectCreate{monster(thing, on(50, 50)), object(thing, "", door, on(50, 50)), monster(thing, space.Position{Cell: plain.Cell(0x100)})} {
			v := mgl32.Vec3{wild, wild, wild}
			m.Physics.Scale, m.Physics.Translucency, m.Physics.Velocity, m.Physics.Omega = wild, wild, v, v
			p := wire.MoveParameters{Distance: wild, Speed: wild, Heading: wild}
			for _, order := range []wire.Message{s.do(thing, motion.RunForward, wild), s.order(thing, wire.Movement{Type: wire.MovementMoveToObject, Target: me, RunRate: wild, Parameters: p})} {
				s.send(m, order)
				s.play(0.2)
				o := s.Get(thing)
				s.want(o.Drawn().Origin.Len() < maxDistance && o.Drawn().Orientation.Len() < 1.01 && o.Physics.Translucency <= 1, "with %v it is at %v", wild, o.Drawn())
			}
		}
	}
	s.wantAt(other, on(90, 90), 0.02)
	s.want(s.Step(math.NaN(), s.here) != nil && s.Step(1e18, s.here) == nil, "a wild time was mishandled")
}
