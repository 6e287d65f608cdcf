package sound

import (
	"errors"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	fullWeightMetres = 20
	earshotMetres    = 120
	bandMetres       = 10 // how much nearer or further than its cell a sound may be
	closestMetres    = 4  // for the cell that the listener is at, whose sounds come from all round
	octants          = 8
)

// surroundings is the ground of the 3 x 3 landblocks around one, with nil where there is none.
type surroundings struct {
	centre  space.Landblock
	grounds [9]*space.Ground
}

func loadSurroundings(w *world.World, centre space.Landblock) (*surroundings, error) {
	around := &surroundings{centre: centre}
	for i := range around.grounds {
		block, inWorld := space.LandblockAt(centre.X()+i/3-1, centre.Y()+i%3-1)
		if !inWorld {
			continue
		}
		ground, err := w.Ground(block)
		if err != nil && !errors.Is(err, cache.ErrAbsent) {
			return nil, err
		}
		if ground != nil {
			around.grounds[i] = new(*ground) // a copy, so that the rest of the terrain can be freed
		}
	}
	return around, nil
}

// inEarshot yields the south-west vertex of each land cell near a point of the centre landblock, and the offset to it.
func (around *surroundings) inEarshot(from mgl32.Vec3) iter.Seq2[space.Sample, mgl32.Vec2] {
	return func(yield func(space.Sample, mgl32.Vec2) bool) {
		for _, ground := range around.grounds {
			if ground == nil {
				continue
			}
			corner := space.Offset(around.centre, ground.Landblock).Sub(from)
			for cell := range space.BlockCells * space.BlockCells {
				vertex := space.CornerVertices(cell/space.BlockCells, cell%space.BlockCells)[0]
				offset := corner.Add(ground.Vertex(vertex)).Vec2()
				if offset.LenSqr() <= earshotMetres*earshotMetres && !yield(ground.Samples[vertex], offset) {
					return
				}
			}
		}
	}
}

func cellWeight(offset mgl32.Vec2) float32 {
	return min(1, fullWeightMetres*fullWeightMetres/offset.LenSqr())
}

// octantOf counts clockwise from north. The diagonals are wider: they hold all that is within a slope of two.
func octantOf(offset mgl32.Vec2) int {
	east, north := offset[0], offset[1]
	octant := 1
	switch x, y := mgl32.Abs(east), mgl32.Abs(north); {
	case y > 2*x:
		octant = 0
	case x > 2*y:
		octant = 2
	}
	if north < 0 {
		octant = octants/2 - octant
	}
	if east < 0 {
		octant = (octants - octant) % octants
	}
	return octant
}

// bands are the distances at which a sound's cells lie in each octant. Far is 0 where there are none.
type bands [octants]struct{ near, far float32 }

func (b *bands) include(offset mgl32.Vec2) {
	if offset.LenSqr() >= fullWeightMetres*fullWeightMetres/2 {
		b.widen(octantOf(offset), offset.Len()-bandMetres, offset.Len()+bandMetres)
		return
	}
	for octant := range b {
		b.widen(octant, closestMetres, bandMetres)
	}
}

func (b *bands) widen(octant int, near, far float32) {
	if band := &b[octant]; band.far == 0 {
		band.near, band.far = near, far
	} else {
		band.near, band.far = min(band.near, near), max(band.far, far)
	}
}

// randomPoint turns three random numbers in [0, 1) into a point in one of the bands. At least one band must be in use.
func (b *bands) randomPoint(which, bearing, depth float32) mgl32.Vec3 {
	heard := make([]int, 0, octants)
	for octant, band := range b {
		if band.far > 0 {
			heard = append(heard, octant)
		}
	}
	octant := heard[int(float64(which)*float64(len(heard)))]
	east, north := math.Sincos((float64(octant) + float64(bearing-0.5)/2) * 2 * math.Pi / octants)
	band := b[octant]
	return mgl32.Vec3{float32(east), float32(north), 0}.Mul(band.near + (band.far-band.near)*depth*depth)
}
