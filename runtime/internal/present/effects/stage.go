package effects

import (
	"cmp"
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	interiorRadius = 1
	longestStep    = 60 // seconds
)

// Stage runs all the effects around the player. It belongs to one goroutine. Once it has settled, the same seed and
// the same calls give the same pieces and sounds.
type Stage struct {
	library *library
	ear     Ear
	seed    uint64
	failure error // of a load since the last step

	now    float64
	moment Moment
	centre space.Landblock
	eye    space.Position

	outdoors, indoors *district
	actors            []*Actor
	added             uint64
	weather           weather
	pool              pool

	piece Piece
	hooks []*cache.Hook
}

// New returns a stage that keeps the lively static objects of so many rings of landblocks. The ear may be nil.
func New(w *world.World, ear Ear, radius int, seed uint64) *Stage {
	s := &Stage{library: newLibrary(w.Cache), ear: ear, seed: seed, pool: newPool(), hooks: make([]*cache.Hook, 0, 64)}
	s.outdoors, s.indoors = newDistrict(s, false, radius), newDistrict(s, true, min(radius, interiorRadius))
	return s
}

// SetRadius changes how many rings are kept.
func (s *Stage) SetRadius(radius int) {
	s.outdoors.setRadius(radius)
	s.indoors.setRadius(min(radius, interiorRadius))
}

// Close waits for the loads under way.
func (s *Stage) Close() {
	s.outdoors.stream.Close()
	s.indoors.stream.Close()
}

// Settle waits until all that is in range of a landblock has loaded. Particles come with the next Step, which may take
// no time.
func (s *Stage) Settle(ctx context.Context, centre space.Landblock) error {
	s.centre = centre
	s.outdoors.stream.Follow(centre)
	s.indoors.stream.Follow(centre)
	return cmp.Or(s.outdoors.stream.Settle(ctx), s.indoors.stream.Settle(ctx))
}

// Step lets so many seconds pass. It fails only if the cache could not be read, since the last Step or in this one.
func (s *Stage) Step(m Moment, dt float64) error {
	s.moment, s.centre = m, m.Player.Cell.Landblock()
	s.eye.Cell = cmp.Or(m.EyeCell, m.Player.Cell)
	s.eye.Frame = space.Frame{Origin: m.Eye.Add(space.Offset(s.eye.Cell.Landblock(), s.centre)), Orientation: mgl32.QuatIdent()}
	err := cmp.Or(s.outdoors.follow(s.centre), s.indoors.follow(s.centre))

	since := s.now
	if dt > 0 {
		s.now += min(dt, longestStep)
	}
	for _, a := range s.actors {
		if a.at.Cell == 0 {
			a.playlist.postpone(s.now - since)
		} else {
			a.step(a.at.Origin.Add(s.shiftOf(a)).Sub(m.Eye).LenSqr())
		}
	}
	s.weather.step(s, since)
	s.indoors.step(since)
	s.outdoors.step(since)

	err, s.failure = cmp.Or(err, s.failure), nil
	return err
}

func (s *Stage) shiftOf(a *Actor) mgl32.Vec3 { return space.Offset(s.centre, a.at.Cell.Landblock()) }

// Show draws the parts of the lively static objects, and the particles of everything in the world, as of the last Step.
func (s *Stage) Show(v Viewer) {
	s.outdoors.show(v)
	s.indoors.show(v)
	for _, a := range s.actors {
		if a.at.Cell != 0 {
			a.showParticles(v, s.shiftOf(a))
		}
	}
}

// ShowSky draws the particles of the sky objects of one pass, and after the landscape any rain or snow of our own.
// Their frames are relative to the eye, and the viewer is not asked what it sees.
func (s *Stage) ShowSky(v Viewer, afterLandscape bool) { s.weather.show(s, v, afterLandscape) }

// Waiting returns how many landblocks are on their way.
func (s *Stage) Waiting() int {
	_, outdoors := s.outdoors.stream.Counts()
	_, indoors := s.indoors.stream.Counts()
	return outdoors + indoors
}
