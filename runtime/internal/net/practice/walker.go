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

// walker is an object that the server moves through the physics.
type walker struct {
	*object
	body     physics.Body
	aimed    bool // it has turned to face its goal, as a MoveTo does first
	sharedAt time.Duration
}

// newWalker returns nil if there is no room at the position, or nothing is baked there.
func (s *Server) newWalker(l looks, at space.Position, weenie wire.WeenieDesc) *walker {
	w := new(walker)
	figure, err := s.world.Library.Collider(l.setup, l.scale)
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
	w.object = s.add(s.newObject(s.newID(), l, w.body.Position, creatureState, weenie))
	return w
}

// advance takes one tick towards a goal, at speeds in metres and degrees a second.
func (w *walker) advance(goal space.Position, speed, turning float64) {
	const astray = 20 // degrees
	off, most := w.turnTowards(goal), turning*Tick.Seconds()
	w.aimed = math.Abs(off) <= most || w.aimed && math.Abs(off) <= astray
	w.body.Orientation = facing(w.at().Heading() + min(max(-most, off), most))
	var in physics.Input
	if w.aimed {
		in.Move = w.body.Orientation.Rotate(mgl32.Vec3{0, float32(speed), 0})
	}
	// A body that cannot step stays where it is, and its errand times out.
	_ = w.server.solids.Around(w.body.Position, 0, func(solids *physics.World) error {
		body, err := physics.Step(solids, w.body, in, float32(Tick.Seconds()))
		if err == nil {
			w.body = body
		}
		return err
	})
	w.Physics.Position = w.body.Position
	if w.server.now-w.sharedAt >= updateInterval {
		w.share()
	}
}

func (w *walker) share() {
	w.sharedAt = w.server.now
	w.broadcast(w.positionUpdate(w.body.GroundState == physics.Grounded))
}

// near ignores height, which a goal may only guess at.
func (w *walker) near(goal space.Position, metres float32) bool {
	return offset(w.at(), goal).Vec2().Len() <= metres
}

// villager walks a round, with a rest at each stop.
type villager struct {
	*walker
	round   []space.Position
	stop    int
	walking bool
}

const villagerPace = 0.55

func (s *Server) addVillager(name, greeting string, l looks, round ...space.Position) {
	weenie := creature(name, 0)
	weenie.Usable, weenie.UseRadius, weenie.RadarColor = wire.UsableRemote, 3, wire.RadarYellow
	w := s.newWalker(l, round[0], weenie)
	if w == nil {
		return
	}
	v := &villager{walker: w, round: round}
	w.think, w.task = v.walk, s.after(time.Second, v.setOut)
	w.use = func(p *player) {
		v.rest()
		v.act(motion.NonCombat, wave)
		p.hear(v.object, greeting)
	}
}

func (v *villager) setOut() {
	if v.near(v.round[v.stop], 1) {
		v.stop = (v.stop + 1) % len(v.round)
	}
	p := stroll(meleeReach, villagerPace)
	p.Flags &^= wire.MoveCanRun
	v.walking, v.aimed = true, false
	v.move(goTo(motion.NonCombat, 0, v.round[v.stop], p, 1), false)
	v.task = v.server.after(time.Minute, func() {
		v.stop = (v.stop + 1) % len(v.round)
		v.rest()
	})
}

func (v *villager) walk() {
	if !v.walking {
		return
	}
	v.advance(v.round[v.stop], walkSpeed*villagerPace, turnRate*villagerPace)
	if v.near(v.round[v.stop], meleeReach) {
		v.rest()
	}
}

func (v *villager) rest() {
	if v.walking {
		v.walking = false
		v.share()
		v.move(posture(motion.NonCombat, motion.Ready), false)
	}
	v.task = v.server.after(3*time.Second, v.setOut)
}
