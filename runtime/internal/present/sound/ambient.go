package sound

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	minContinuousVolume = 0.03
	minInterval         = 0.1 // seconds, whatever the data says
)

// ambientSound is one sound of the Region. Groups that list the same one share it.
type ambientSound struct {
	table                            space.ID
	soundType                        uint32
	volume, chance, minRate, maxRate float32
}

// source is an ambient sound and the share of the surrounding land that makes it.
type source struct {
	ambientSound
	share float32
	bands bands
	wait  float64 // seconds until it is next triggered
}

// isContinuous reports whether the sound always plays. Such a sound comes from no direction.
func (s *source) isContinuous() bool { return s.chance == 0 }

func (s *source) audible() bool {
	if s.isContinuous() {
		return s.volume*s.share >= minContinuousVolume
	}
	return s.chance*s.share > 0
}

// ambience schedules the ambient sounds of the terrain.
type ambience struct {
	byTerrain [][]int32
	groups    [][]*source
	sources   []*source
}

func newAmbience(stored *cache.Ambience) *ambience {
	if stored == nil {
		return &ambience{}
	}
	a := &ambience{byTerrain: stored.ByTerrain, groups: make([][]*source, len(stored.Groups))}
	known := map[ambientSound]*source{}
	for i, group := range stored.Groups {
		if group.STBID == 0 {
			continue
		}
		for _, s := range group.AmbientSounds {
			sound := ambientSound{group.STBID, s.SType, s.Volume, s.BaseChance, s.MinRate, s.MaxRate}
			shared := known[sound]
			if shared == nil {
				shared = &source{ambientSound: sound}
				known[sound] = shared
				a.sources = append(a.sources, shared)
			}
			a.groups[i] = append(a.groups[i], shared)
		}
	}
	return a
}

func (a *ambience) groupOf(s space.Sample) []*source {
	if s.Type() >= len(a.byTerrain) || s.Scene() >= len(a.byTerrain[s.Type()]) {
		return nil
	}
	if i := int(a.byTerrain[s.Type()][s.Scene()]); 0 <= i && i < len(a.groups) {
		return a.groups[i]
	}
	return nil
}

// computeShares weights the sounds by the land around a point. With nil surroundings all are silent.
func (a *ambience) computeShares(around *surroundings, from mgl32.Vec3) {
	for _, s := range a.sources {
		s.share, s.bands = 0, bands{}
	}
	if around == nil {
		return
	}
	var total float32
	for sample, offset := range around.inEarshot(from) {
		group, weight := a.groupOf(sample), cellWeight(offset)
		if len(group) > 0 {
			total += weight
		}
		for _, s := range group {
			s.share += weight
			s.bands.include(offset)
		}
	}
	for _, s := range a.sources {
		if s.share > 0 {
			s.share /= total
		}
	}
}

// restart makes every sound due at once.
func (a *ambience) restart() {
	for _, s := range a.sources {
		s.wait = 0
	}
}

// step advances by dt seconds and appends the sounds that are due.
func (a *ambience) step(cues []cue, dt float64, rng *rand.Rand) []cue {
	for _, s := range a.sources {
		if s.wait <= 0 && s.audible() {
			cues = s.trigger(cues, rng)
		}
		if s.wait > 0 {
			s.wait -= dt
		} else {
			s.wait = 0
		}
	}
	return cues
}

func (s *source) trigger(cues []cue, rng *rand.Rand) []cue {
	c := cue{table: s.table, soundType: s.soundType, volume: s.volume, bus: ambientBus}
	interval := s.minRate
	if s.isContinuous() {
		c.volume *= s.share
		cues = append(cues, c)
	} else {
		interval += (s.maxRate - s.minRate) * rng.Float32()
		if rng.Float32() < s.chance*s.share {
			c.offset = s.bands.randomPoint(rng.Float32(), rng.Float32(), rng.Float32())
			cues = append(cues, c)
		}
	}
	if !(interval >= minInterval) { // NaN too
		interval = minInterval
	}
	// Lateness is carried over so that the frame rate does not stretch the rhythm, but missed triggers are not made up.
	s.wait = max(s.wait+float64(interval), float64(interval)/2)
	return cues
}
