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
	maxStep        = 60 // seconds
)

// System runs all the effects around the player. It belongs to one goroutine. After WaitLoaded, the same seed and the
// same calls give the same meshes and sounds.
type System struct {
	library *library
	sounds  SoundSink
	seed    uint64
	loadErr error // the first since the last Step

	now    float64
	frame  FrameState
	centre space.Landblock
	eye    space.Position

	outdoors, indoors *blockLoader
	actors            []*Actor
	added             uint64
	weather           weather
	pool              pool

	item  DrawItem
	hooks []*cache.Hook
}

// New returns a System that loads the animated static objects within a radius in landblocks. Sounds may be nil.
func New(w *world.World, sounds SoundSink, radius int, seed uint64) *System {
	s := &System{library: newLibrary(w.Cache), sounds: sounds, seed: seed, pool: newPool(), hooks: make([]*cache.Hook, 0, 64)}
	s.outdoors, s.indoors = newBlockLoader(s, false, radius), newBlockLoader(s, true, min(radius, interiorRadius))
	return s
}

// SetRadius changes the radius in landblocks.
func (s *System) SetRadius(radius int) {
	s.outdoors.setRadius(radius)
	s.indoors.setRadius(min(radius, interiorRadius))
}

// Close waits for the loads under way.
func (s *System) Close() {
	s.outdoors.stream.Close()
	s.indoors.stream.Close()
}

// WaitLoaded waits until all that is in range of a landblock has loaded. Particles come with the next Step, which may take
// no time.
func (s *System) WaitLoaded(ctx context.Context, centre space.Landblock) error {
	s.centre = centre
	s.outdoors.stream.SetCentre(centre)
	s.indoors.stream.SetCentre(centre)
	if err := s.outdoors.stream.WaitLoaded(ctx); err != nil {
		return err
	}
	return s.indoors.stream.WaitLoaded(ctx)
}

// Step advances by dt seconds. It fails only if the cache could not be read, since the last Step or in this one.
func (s *System) Step(frame FrameState, dt float64) error {
	s.frame, s.centre = frame, frame.Player.Cell.Landblock()
	s.eye.Cell = cmp.Or(frame.EyeCell, frame.Player.Cell)
	s.eye.Frame = space.Frame{Origin: frame.Eye.Add(space.Offset(s.eye.Cell.Landblock(), s.centre)), Orientation: mgl32.QuatIdent()}
	// The step goes on after an error, which costs only the effects of one landblock.
	errOutdoors := s.outdoors.poll(s.centre)
	errIndoors := s.indoors.poll(s.centre)

	since := s.now
	if dt > 0 {
		s.now += min(dt, maxStep)
	}
	for _, a := range s.actors {
		if a.at.Cell == 0 {
			a.scripts.postpone(s.now - since)
		} else {
			a.step(a.at.Origin.Add(s.offsetOf(a)).Sub(frame.Eye).LenSqr())
		}
	}
	s.weather.step(s, since)
	s.indoors.step(since)
	s.outdoors.step(since)

	err := cmp.Or(errOutdoors, errIndoors, s.loadErr)
	s.loadErr = nil
	return err
}

func (s *System) offsetOf(a *Actor) mgl32.Vec3 { return space.Offset(s.centre, a.at.Cell.Landblock()) }

// Submit draws the parts of the animated static objects, and the particles of everything in the world, as of the last Step.
func (s *System) Submit(sink DrawSink) {
	s.outdoors.submit(sink)
	s.indoors.submit(sink)
	for _, a := range s.actors {
		if a.at.Cell != 0 {
			a.submitParticles(sink, s.offsetOf(a))
		}
	}
}

// SubmitSky draws the particles of the sky objects of one pass, and after the landscape any built-in rain or snow.
// Their frames are relative to the eye, and they are not culled.
func (s *System) SubmitSky(sink DrawSink, afterLandscape bool) {
	s.weather.submit(s, sink, afterLandscape)
}

// Pending returns how many landblocks are on their way.
func (s *System) Pending() int {
	_, outdoors := s.outdoors.stream.Counts()
	_, indoors := s.indoors.stream.Counts()
	return outdoors + indoors
}
