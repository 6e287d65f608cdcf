package trips

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

// speed is that of a run at skill 200, in metres a second.
const speed = 9.5

// walker runs at random, and never jumps.
type walker struct {
	*Picker
	random *rand.Rand
	err    error

	world   physics.World
	body    physics.Body
	heading float64 // radians
	left    int     // steps until it turns
	steps   int
}

// load adds the landblock of a position, and those that the next steps may reach.
func (w *walker) load(at space.Position) {
	const reach = 20 // metres, which allows for what overhangs
	for _, block := range slices.AppendSeq([]space.Landblock{at.Cell.Landblock()}, at.LandblocksWithin(reach)) {
		if w.world.Has(block) {
			continue
		}
		solids, err := w.library.Load(block)
		if err != nil {
			w.err = err
			return
		}
		w.world.Add(solids)
	}
}

func (w *walker) startOnLand() bool {
	block := w.land[w.random.IntN(len(w.land))]
	terrain, err := cache.Get[cache.Terrain](w.cache, block)
	if err != nil {
		w.err = err
		return false
	}
	if physics.IsSea(&terrain.Ground) {
		return false
	}
	x, y := space.BlockSize*w.random.Float32(), space.BlockSize*w.random.Float32()
	z, _ := terrain.At(x, y)
	at := cache.Spot{Cell: block.CellAt(x, y), Origin: mgl32.Vec3{x, y, z}}.Position()
	w.load(at)
	w.body, err = physics.Place(&w.world, physics.Human(), at)
	return err == nil && w.isStanding()
}

func (w *walker) startInRoom(among []space.Landblock) bool {
	if len(among) == 0 {
		return false
	}
	block := among[w.random.IntN(len(among))]
	cells, err := cache.Get[cache.Cells](w.cache, block)
	if err != nil {
		w.err = err
		return false
	}
	room := &cells.Cells[w.random.IntN(len(cells.Cells))]
	w.load(space.Position{Cell: room.ID, Frame: room.Frame})
	w.body, err = physics.PlaceInRoom(&w.world, physics.Human(), room.ID)
	return err == nil && w.isStanding()
}

func (w *walker) isStanding() bool { return w.body.GroundState == physics.Grounded }

// wander takes a step. It turns after up to so many steps, or when it gets nowhere.
func (w *walker) wander(straight int) {
	if w.left <= 0 {
		w.heading, w.left = 2*math.Pi*w.random.Float64(), 1+w.random.IntN(straight)
	}
	w.step(3)
}

// wanderTowards heads for a place about half of the time.
func (w *walker) wanderTowards(to space.Position) {
	if w.left <= 0 && w.random.IntN(2) == 0 {
		way := physics.Toward(w.body.Position, to)
		w.heading, w.left = math.Atan2(float64(way[1]), float64(way[0])), 1+w.random.IntN(15)
	}
	w.wander(8)
}

// step runs for a tenth of a second, in so many steps of the physics.
func (w *walker) step(ticks int) {
	const seconds, stuck = 0.1, 0.2
	north, east := math.Sincos(w.heading)
	from := w.body.Position
	if w.steps%4 == 0 {
		w.load(from)
	}
	for range ticks {
		in := physics.Input{Move: mgl32.Vec3{float32(east * speed), float32(north * speed), 0}, Momentum: true, StepOff: true}
		next, err := physics.Step(&w.world, w.body, in, seconds/float32(ticks))
		if err != nil {
			w.err = err
			break
		}
		w.body = next
	}
	w.steps++
	w.left--
	if physics.Toward(from, w.body.Position).Len() < stuck {
		w.left = 0
	}
}
