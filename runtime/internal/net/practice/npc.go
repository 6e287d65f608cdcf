package practice

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// The game's nominal speeds, in metres and degrees a second.
const (
	walkSpeed = 3.12
	runSpeed  = 4
	turnRate  = 1.5 * 180 / math.Pi
)

const (
	creatureState  = wire.StateGravity | wire.StateReportCollisions
	updateInterval = 200 * time.Millisecond
)

// npc is an object that the server moves through the physics.
type npc struct {
	*object
	body        physics.Body
	facesGoal   bool // it has turned to face its goal, as a MoveTo does first
	broadcastAt time.Duration
}

// newNPC returns nil if there is no room at the position, or nothing is baked there.
func (s *Server) newNPC(v visuals, at space.Position, weenie wire.WeenieDesc) *npc {
	w := new(npc)
	figure, err := s.world.Library.Collider(v.setup, v.scale)
	if err == nil {
		err = s.solids.Around(at, 0, func(solids *physics.World) (err error) {
			w.body, err = physics.Place(solids, figure, at)
			return err
		})
	}
	if err != nil {
		s.logf("%s is left out: %v", weenie.Name, err)
		return nil
	}
	w.object = s.add(s.newObject(s.newID(), v, w.body.Position, creatureState, weenie))
	return w
}

// advance moves towards a goal for one tick, at speeds in metres and degrees a second.
func (w *npc) advance(goal space.Position, speed, turning float64) {
	const maxDeviation = 20 // degrees
	off, most := w.angleTo(goal), turning*Tick.Seconds()
	w.facesGoal = math.Abs(off) <= most || w.facesGoal && math.Abs(off) <= maxDeviation
	w.body.Orientation = facing(w.at().Heading() + min(max(-most, off), most))
	var in physics.Input
	if w.facesGoal {
		in.Move = w.body.Orientation.Rotate(mgl32.Vec3{0, float32(speed), 0})
	}
	// A body that cannot step stays where it is until its move times out.
	_ = w.server.solids.Around(w.body.Position, 0, func(solids *physics.World) error {
		body, err := physics.Step(solids, w.body, in, float32(Tick.Seconds()))
		if err == nil {
			w.body = body
		}
		return err
	})
	w.Physics.Position = w.body.Position
	if w.server.now-w.broadcastAt >= updateInterval {
		w.broadcastPosition()
	}
}

func (w *npc) broadcastPosition() {
	w.broadcastAt = w.server.now
	w.broadcast(w.positionUpdate(w.body.GroundState == physics.Grounded))
}

// near compares the horizontal distance only, since a goal's height may be approximate.
func (w *npc) near(goal space.Position, metres float32) bool {
	return physics.Toward(w.at(), goal).Vec2().Len() <= metres
}

// villager walks from waypoint to waypoint in a loop, and rests at each.
type villager struct {
	*npc
	waypoints []space.Position
	waypoint  int
	walking   bool
}

const villagerSpeedFactor = 0.55

func (s *Server) addVillager(name, greeting string, look visuals, waypoints ...space.Position) {
	weenie := creatureDesc(name, 0)
	weenie.Usable, weenie.UseRadius, weenie.RadarColor = wire.UsableRemote, 3, wire.RadarYellow
	w := s.newNPC(look, waypoints[0], weenie)
	if w == nil {
		return
	}
	v := &villager{npc: w, waypoints: waypoints}
	w.onTick, w.task = v.walk, s.after(time.Second, v.startWalk)
	w.onUse = func(p *player) {
		v.rest()
		v.playAction(motion.NonCombat, wave)
		p.receiveTell(v.object, greeting)
	}
}

func (v *villager) startWalk() {
	if v.near(v.waypoints[v.waypoint], 1) {
		v.waypoint = (v.waypoint + 1) % len(v.waypoints)
	}
	p := walkParameters(meleeReach, villagerSpeedFactor)
	p.Flags &^= wire.MoveCanRun
	v.walking, v.facesGoal = true, false
	v.setMotion(moveToMotion(motion.NonCombat, 0, v.waypoints[v.waypoint], p, 1), false)
	v.task = v.server.after(time.Minute, func() {
		v.waypoint = (v.waypoint + 1) % len(v.waypoints)
		v.rest()
	})
}

func (v *villager) walk() {
	if !v.walking {
		return
	}
	v.advance(v.waypoints[v.waypoint], walkSpeed*villagerSpeedFactor, turnRate*villagerSpeedFactor)
	if v.near(v.waypoints[v.waypoint], meleeReach) {
		v.rest()
	}
}

func (v *villager) rest() {
	if v.walking {
		v.walking = false
		v.broadcastPosition()
		v.setMotion(stateMotion(motion.NonCombat, motion.Ready), false)
	}
	v.task = v.server.after(3*time.Second, v.startWalk)
}
