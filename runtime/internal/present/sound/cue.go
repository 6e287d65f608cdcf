package sound

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// How many seconds a cue waits for its sound to load. A late footstep is worse than none, but a late breeze is not.
const (
	effectTimeout  = 1
	ambientTimeout = 10
)

// cue is a sound that was asked for and has not started.
type cue struct {
	table            space.ID // if not 0, the sound is still to be picked from it
	soundType        uint32
	sound            space.ID
	volume, priority float32
	bus              bus

	at     space.Position // of an effect
	offset mgl32.Vec3     // of an ambient sound, from the listener
	waited float64
}

func (c *cue) expired() bool {
	return c.waited > [buses]float64{effectsBus: effectTimeout, ambientBus: ambientTimeout}[c.bus]
}

// tryStart starts a cue or drops it, and reports false if its assets are still loading.
func (s *System) tryStart(c *cue) (done bool) {
	if c.table != 0 {
		a := s.bank.get(cache.KindSoundTable, c.table)
		if a == nil {
			return false
		}
		choice := pick(a.table, c.soundType, s.rng)
		c.table, c.sound, c.priority = 0, choice.ID, choice.Priority
		if c.bus == effectsBus {
			c.volume = choice.Volume
		}
	}
	if c.bus == effectsBus {
		c.offset = displacement(s.listener.Position, c.at)
	}
	g, audible := gainsAt(c.offset, s.listener.Heading, c.volume)
	if c.sound == 0 || !audible || s.volume[c.bus] == 0 {
		return true
	}
	a := s.bank.get(cache.KindSound, c.sound)
	if a == nil {
		return false
	}
	if a.clip != nil {
		if math.IsNaN(float64(c.priority)) {
			c.priority = 0
		}
		for _, m := range s.mixers {
			m.start(voice{clip: a.clip, gains: g, priority: c.priority, bus: c.bus})
		}
	}
	return true
}

// pick chooses a table's sound for a sound type, or the zero choice. As in retail, the last of several never plays.
func pick(table *cache.SoundTable, soundType uint32, rng *rand.Rand) cache.SoundChoice {
	if table == nil {
		return cache.SoundChoice{}
	}
	for _, entry := range table.Sounds {
		if choices := entry.Value; entry.Key == soundType && len(choices) > 0 {
			if choice := choices[rng.IntN(max(1, len(choices)-1))]; rng.Float32() < choice.Probability {
				return choice
			}
			break
		}
	}
	return cache.SoundChoice{}
}

func displacement(from, to space.Position) mgl32.Vec3 {
	return space.Offset(from.Cell.Landblock(), to.Cell.Landblock()).Add(to.Origin.Sub(from.Origin))
}
