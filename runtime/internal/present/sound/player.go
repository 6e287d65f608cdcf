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
	teleportMetres = 150  // in one step, which leaves all that is playing out of earshot
	longestStep    = 3600 // seconds
)

// Listener is who hears.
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

	bank      *bank
	ambience  *ambience
	dice      *rand.Rand
	listener  Listener
	surveyed  bool // whether the ambience is that of the listener's cell
	volume    [buses]float32
	cues      []cue
	live      *mixer
	cutShort  error // why a recording ended early
	recording *recording
	mixers    []*mixer // the live one, then the recording's
	closed    bool
}

// New returns a player at full volume. Close it before the world's cache.
func New(w *world.World, seed uint64) (*System, error) {
	stored, err := cache.Lookup[cache.Ambience](w.Cache, cache.RegionID)
	if err != nil {
		return nil, err
	}
	p := &System{
		bank: newBank(w), ambience: newAmbience(stored), dice: rand.New(rand.NewPCG(seed, 0)),
		volume: [buses]float32{1, 1}, cues: make([]cue, 0, 256),
	}
	p.live = newMixer(p.volume)
	p.mixers = []*mixer{p.live}
	return p, nil
}

// Mix returns the endless mix for a device, which sets its pace. While nothing reads it, sounds run out by game time.
func (p *System) Mix() io.Reader { return p.live }

// Record writes what starts from now on to a WAV file, which each Step makes longer by its dt. Step then waits for
// sounds to load, so that the same seed and calls give the same file.
func (p *System) Record(path string) error {
	if err := p.stopRecording(); err != nil {
		return err
	}
	r, err := newRecording(path, p.volume)
	if err != nil {
		return err
	}
	p.recording, p.mixers, p.bank.wait = r, append(p.mixers, r.mixer), true
	return nil
}

func (p *System) stopRecording() error {
	r := p.recording
	if r == nil {
		return nil
	}
	p.recording, p.mixers, p.bank.wait = nil, p.mixers[:1], false
	return r.close()
}

// SetVolumes takes effect at once, on sounds that are playing too.
func (p *System) SetVolumes(v Volumes) {
	p.volume = [buses]float32{effectsBus: unit(v.Master) * unit(v.Effects), ambientBus: unit(v.Master) * unit(v.Ambient)}
	for _, m := range p.mixers {
		m.setVolume(p.volume)
	}
}

func unit(volume float32) float32 {
	if volume > 0 {
		return min(volume, 1)
	}
	return 0 // NaN too
}

// Play starts a sound at the next Step, or as soon after as it has loaded.
func (p *System) Play(id space.ID, at space.Position, volume, priority float32) {
	p.ask(cue{sound: id, at: at, volume: volume, priority: priority})
}

// PlayFromTable plays what a sound table has for an occasion, with that entry's probability, volume and priority.
func (p *System) PlayFromTable(table space.ID, soundType uint32, at space.Position) {
	p.ask(cue{table: table, soundType: soundType, at: at})
}

func (p *System) ask(c cue) {
	if len(p.cues) < maxCues {
		p.cues = append(p.cues, c)
	}
}

// Step moves the listener, starts what was asked for and lets dt seconds pass. An error, of a damaged cache or of a
// recording that has had to stop, is returned once, and the player can go on.
func (p *System) Step(listener Listener, dt float64) error {
	if p.closed {
		return nil
	}
	if !(dt > 0) { // NaN too
		dt = 0
	}
	dt = min(dt, longestStep)
	p.bank.update()
	p.follow(listener)
	p.cues = p.ambience.step(p.cues, dt, p.dice)
	waiting := p.cues[:0]
	for i := range p.cues {
		if c := &p.cues[i]; !p.try(c) && !c.expired() {
			c.waited += dt
			waiting = append(waiting, *c)
		}
	}
	p.cues = waiting
	p.live.pass(int(dt*Rate + 0.5))
	if p.recording != nil {
		if err := p.recording.advance(dt); err != nil {
			_ = p.stopRecording() // the first error is the one that explains
			p.cutShort = err
			return err
		}
	}
	return p.report()
}

// follow surveys the land whenever the listener changes cell, as retail does.
func (p *System) follow(to Listener) {
	from := p.listener
	p.listener = to
	if displacement(from.Position, to.Position).Len() > teleportMetres {
		for _, m := range p.mixers {
			m.hush()
		}
		p.ambience.survey(nil, to.Position.Origin)
		p.ambience.restart()
		p.surveyed = false
	}
	if p.surveyed && from.Position.Cell == to.Position.Cell && from.Outdoors == to.Outdoors {
		return
	}
	var around *country
	if to.Outdoors && len(p.ambience.sources) > 0 {
		a := p.bank.get(cache.KindTerrain, space.ID(to.Position.Cell.Landblock()))
		if a == nil {
			p.surveyed = false
			return
		}
		around = a.country
	}
	p.ambience.survey(around, to.Position.Origin)
	p.surveyed = true
}

func (p *System) report() error {
	flaws, err := p.bank.flaws, p.bank.err
	p.bank.flaws, p.bank.err = nil, nil
	if p.Warn != nil {
		for _, flaw := range flaws {
			p.Warn(flaw)
		}
	}
	return err
}

// Close fades out the mix, stops loading and finishes the recording.
func (p *System) Close() error {
	if p.closed {
		return nil
	}
	p.closed = true
	p.live.hush()
	p.bank.close()
	return errors.Join(p.cutShort, p.stopRecording())
}
