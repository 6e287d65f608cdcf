package entity

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	// The plain is bare and level at height 0, and only the physics has it.
	village, plain space.Landblock = 0xA9B4, 0x4040

	human, sword, door, lifestone, wolf space.ID = 0x02000001, 0x02000002, 0x02008001, 0x02008003, 0x02008004

	me, other, thing wire.ObjectID = 0x50000001, 0x50000002, 0x80000001

	frame = 1.0 / 60
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, dir string) *world.World {
	w := must(world.Open(dir))
	t.Cleanup(func() { _ = w.Cache.Close() })
	return w
}

func TestTable(t *testing.T) {
	dats := worldtest.Demo(t)
	worldtest.Edit(t, dats, dat.Cell, 0x99A40100, func(c *record.EnvCell) { c.VisibleCells = []uint16{0x101} })
	w := open(t, baked.World(t, dats))
	for name, test := range map[string]func(*scene){
		"lifetime": testLifetime, "stamps": testStamps, "early messages": testEarly, "wielding": testWielding, "looks": testLooks,
		"the player": testPlayer, "the cap": testCap, "nonsense": testNonsense,
		"forgetting": testForgetting, "forgetting indoors": testForgettingIndoors, "coming back": testComingBack,
		"doors": testDoors, "creatures in the way": testCreaturesBlock, "missiles": testMissiles,
		"motions": testMotions, "jumps": testJumps, "chases": testChases, "steering the player": testSteering,
		"changes": testChanges, "left behind": testLeftBehind, "the player's hooks": testPlayerHooks,
		"smoothness": testSmoothness, "allocation": testAllocation,
	} {
		t.Run(name, func(t *testing.T) { test(newScene(t, w)) })
	}
}

// scene is a table whose player stands on the plain, and a log of what its listener hears.
type scene struct {
	testing.TB
	*Table
	here  space.Position
	log   []string
	stamp wire.Stamp
}

func newScene(t testing.TB, w *world.World) *scene {
	s := &scene{TB: t, Table: New(w, new(physics.World)), here: on(96, 96)}
	var level cache.Outdoors
	level.Terrain.Landblock = plain
	s.solids.Add(must(w.Library.Build(plain, &level, nil)))
	s.send(&wire.PlayerCreate{Object: me}, person(me, s.here))
	note := func(format string, values ...any) { s.log = append(s.log, fmt.Sprintf(format, values...)) }
	s.Listener = Listener{
		Appeared: func(o *Object) { note("+%s", o.Name()) },
		Changed:  func(o *Object) { note("~%s", o.Name()) },
		Left:     func(o *Object) { note("-%s", o.Name()) },
		Sound: func(o *Object, sound wire.SoundType, volume float32) {
			note("%s sounds %v %v", o.Name(), sound, volume)
		},
		Effect:  func(o *Object, script wire.ScriptType, mod float32) { note("%s shows %v %v", o.Name(), script, mod) },
		Script:  func(o *Object, script space.ID) { note("%s runs %v", o.Name(), script) },
		Placed:  func(at space.Position, why Cause) { s.here = at; note("placed %d", why) },
		Ordered: func(m *wire.Movement) { note("ordered %d", m.Type) },
	}
	return s
}

func spot(block space.Landblock, x, y, z float32) space.Position {
	return space.Position{Cell: block.CellAt(x, y), Frame: space.Frame{Origin: mgl32.Vec3{x, y, z}, Orientation: exact.Heading(0)}}
}

func on(x, y float32) space.Position { return spot(plain, x, y, 0) }

func object(id wire.ObjectID, name string, setup space.ID, at space.Position) *wire.ObjectCreate {
	return &wire.ObjectCreate{Object: id, Weenie: wire.WeenieDesc{Name: name}, Physics: wire.PhysicsDesc{Setup: setup, Position: at}}
}

func person(id wire.ObjectID, at space.Position) *wire.ObjectCreate {
	m := object(id, "Ann", human, at)
	m.Weenie.Type, m.Weenie.Flags, m.Physics.MotionTable = wire.ItemCreature, wire.DescriptionPlayer|wire.DescriptionAttackable, 0x09000001
	return m
}

func monster(id wire.ObjectID, at space.Position) *wire.ObjectCreate {
	m := object(id, "Wolf", wolf, at)
	m.Weenie.Type, m.Weenie.Flags = wire.ItemCreature, wire.DescriptionAttackable
	return m
}

func (s *scene) send(messages ...wire.Message) {
	s.Helper()
	for _, m := range messages {
		if err := s.Apply(m); err != nil {
			s.Fatal(err)
		}
	}
}

func (s *scene) next() wire.Stamp {
	s.stamp++
	return s.stamp
}

func (s *scene) position(id wire.ObjectID, at space.Position) *wire.UpdatePosition {
	m := &wire.UpdatePosition{Object: id, Flags: wire.PositionGrounded, Position: at, PositionStamp: s.next()}
	if o := s.byID[id]; o != nil {
		m.TeleportStamp, m.ForcePositionStamp = o.Physics.Stamps.Teleport, o.Physics.Stamps.ForcePosition
	}
	return m
}

func (s *scene) teleport(id wire.ObjectID, at space.Position) {
	m := s.position(id, at)
	m.TeleportStamp++
	s.send(m)
}

func (s *scene) order(id wire.ObjectID, m wire.Movement) *wire.UpdateMotion {
	return &wire.UpdateMotion{Object: id, MovementStamp: s.next(), Movement: m}
}

func (s *scene) do(id wire.ObjectID, forward motion.Command, speed float32) *wire.UpdateMotion {
	return s.order(id, wire.Movement{State: wire.MotionState{Forward: short(forward), ForwardSpeed: speed}})
}

func (s *scene) play(seconds float64) {
	for range int(seconds/frame + 0.5) {
		must(0, s.Step(frame, s.here))
	}
}

func (s *scene) want(ok bool, format string, values ...any) {
	s.Helper()
	if !ok {
		s.Errorf(format, values...)
	}
}

func (s *scene) wantHeard(want ...string) {
	s.Helper()
	s.want(slices.Equal(s.log, want), "the listener heard %q, want %q", s.log, want)
	s.log = nil
}

func (s *scene) wantAt(id wire.ObjectID, want space.Position, tolerance float32) {
	s.Helper()
	o := s.Get(id)
	if o == nil {
		s.Fatalf("%v is not there", id)
	}
	got := o.Drawn()
	s.want(o.InWorld() && got.Cell.Landblock() == want.Cell.Landblock() && got.Origin.Sub(want.Origin).Len() <= tolerance,
		"%s is at %v, want within %v m of %v", o.Name(), got, tolerance, want)
}

func (s *scene) wantState(id wire.ObjectID, want motion.Command) {
	s.Helper()
	got, _ := s.Get(id).Animator().State()
	s.want(got == want, "%v is in state %#x, want %#x", id, got, want)
}
