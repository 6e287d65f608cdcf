// Package sound mixes what the player hears: effects placed by distance and bearing, and the ambient sound of the
// land around. It knows no device and no clock.
package sound

import (
	"errors"
	"io"
	"math/rand/v2"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	maxCues        = 4096
	teleportMetres = 150  // a longer move in one step leaves all that is playing out of earshot
	maxStep        = 3600 // seconds
)

// Listener is the position and heading from which sounds are heard.
type Listener struct {
	Position space.Position
	Heading  float64 // of the view, in degrees clockwise from north
	Outdoors bool    // outdoors, or in a cell with cache.CellSeenOutside
}

// Volumes range from 0 to 1. Master scales the other two.
type Volumes struct{ Master, Effects, Ambient float32 }

// System plays the world's sounds. Its methods are for one goroutine; the reader that Mix returns is for any.
type System struct {
	// Warn, if set, is told during Step of each sound that cannot be decoded.
	Warn func(error)

	bank         *bank
	ambience     *ambience
	rng          *rand.Rand
	listener     Listener
	sharesValid  bool // whether the ambience is that of the listener's cell
	volume       [buses]float32
	cues         []cue
	live         *mixer
	recordingErr error // why a recording ended early
	recording    *recording
	mixers       []*mixer // the live one, then the recording's
	closed       bool
}

// New returns a System at full volume. Close it before the world's cache.
func New(w *world.World, seed uint64) (*System, error) {
	stored, err := cache.Lookup[cache.Ambience](w.Cache, cache.RegionID)
	if err != nil {
		return nil, err
	}
	s := &System{
		bank: newBank(w), ambience: newAmbience(stored), rng: rand.New(rand.NewPCG(seed, 0)),
		volume: [buses]float32{1, 1}, cues: make([]cue, 0, 256),
	}
	s.live = newMixer(s.volume)
	s.mixers = []*mixer{s.live}
	return s, nil
}

// SetWorld takes the sounds from another world from now on. Those that are playing, and a recording, go on.
func (s *System) SetWorld(w *world.World) error {
	stored, err := cache.Lookup[cache.Ambience](w.Cache, cache.RegionID)
	if err != nil {
		return err
	}
	s.bank.close()
	s.bank, s.ambience, s.cues, s.sharesValid = newBank(w), newAmbience(stored), s.cues[:0], false
	s.bank.synchronous = s.recording != nil
	return nil
}

// Mix returns the endless mix for a device, which sets its pace. While nothing reads it, sounds run out by game time.
func (s *System) Mix() io.Reader { return s.live }

// Record writes what starts from now on to a WAV file, which each Step makes longer by its dt. Step then waits for
// sounds to load, so that the same seed and calls give the same file.
func (s *System) Record(path string) error {
	if err := s.stopRecording(); err != nil {
		return err
	}
	r, err := newRecording(path, s.volume)
	if err != nil {
		return err
	}
	s.recording, s.mixers, s.bank.synchronous = r, append(s.mixers, r.mixer), true
	return nil
}

func (s *System) stopRecording() error {
	r := s.recording
	if r == nil {
		return nil
	}
	s.recording, s.mixers, s.bank.synchronous = nil, s.mixers[:1], false
	return r.close()
}

// SetVolumes takes effect at once, on sounds that are playing too.
func (s *System) SetVolumes(v Volumes) {
	s.volume = [buses]float32{effectsBus: clampVolume(v.Master) * clampVolume(v.Effects), ambientBus: clampVolume(v.Master) * clampVolume(v.Ambient)}
	for _, m := range s.mixers {
		m.setVolume(s.volume)
	}
}

func clampVolume(volume float32) float32 {
	if volume > 0 {
		return min(volume, 1)
	}
	return 0 // NaN too
}

// Play starts a sound at the next Step, or as soon after as it has loaded.
func (s *System) Play(id space.ID, at space.Position, volume, priority float32) {
	s.enqueue(cue{sound: id, at: at, volume: volume, priority: priority})
}

// PlayFromTable plays a sound table's entry for a sound type, with that entry's probability, volume and priority.
func (s *System) PlayFromTable(table space.ID, soundType uint32, at space.Position) {
	s.enqueue(cue{table: table, soundType: soundType, at: at})
}

func (s *System) enqueue(c cue) {
	if len(s.cues) < maxCues {
		s.cues = append(s.cues, c)
	}
}

// Step moves the listener, starts what was asked for and advances by dt seconds. An error, from a damaged cache or a
// recording that had to stop, is returned once, and the System can still be used.
func (s *System) Step(listener Listener, dt float64) error {
	if s.closed {
		return nil
	}
	if !(dt > 0) { // NaN too
		dt = 0
	}
	dt = min(dt, maxStep)
	s.bank.update()
	s.moveListener(listener)
	s.cues = s.ambience.step(s.cues, dt, s.rng)
	waiting := s.cues[:0]
	for i := range s.cues {
		if c := &s.cues[i]; !s.tryStart(c) && !c.expired() {
			c.waited += dt
			waiting = append(waiting, *c)
		}
	}
	s.cues = waiting
	s.live.advanceUnread(int(dt*Rate + 0.5))
	if s.recording != nil {
		if err := s.recording.advance(dt); err != nil {
			_ = s.stopRecording() // the first error is the one that explains
			s.recordingErr = err
			return err
		}
	}
	return s.takeErrors()
}

// moveListener recomputes the ambience whenever the listener changes cell, as retail does.
func (s *System) moveListener(to Listener) {
	from := s.listener
	s.listener = to
	if displacement(from.Position, to.Position).Len() > teleportMetres {
		for _, m := range s.mixers {
			m.fadeOutAll()
		}
		s.ambience.computeShares(nil, to.Position.Origin)
		s.ambience.restart()
		s.sharesValid = false
	}
	if s.sharesValid && from.Position.Cell == to.Position.Cell && from.Outdoors == to.Outdoors {
		return
	}
	var around *surroundings
	if to.Outdoors && len(s.ambience.sources) > 0 {
		a := s.bank.get(cache.KindTerrain, space.ID(to.Position.Cell.Landblock()))
		if a == nil {
			s.sharesValid = false
			return
		}
		around = a.surroundings
	}
	s.ambience.computeShares(around, to.Position.Origin)
	s.sharesValid = true
}

func (s *System) takeErrors() error {
	decodeErrs, err := s.bank.decodeErrs, s.bank.err
	s.bank.decodeErrs, s.bank.err = nil, nil
	if s.Warn != nil {
		for _, decodeErr := range decodeErrs {
			s.Warn(decodeErr)
		}
	}
	return err
}

// Close fades out the mix, stops loading and finishes the recording.
func (s *System) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	s.live.fadeOutAll()
	s.bank.close()
	return errors.Join(s.recordingErr, s.stopRecording())
}
