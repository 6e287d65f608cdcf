// Package effects makes the demo world's sounds, particles and scripts.
package effects

import (
	"encoding/binary"
	"math"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// SampleRate is that of every sound, in hertz.
const SampleRate = 11025

// The sound types that the demo uses, under the game's numbers.
const (
	Attack      record.SoundType = 0x03
	wound       record.SoundType = 0x0C // three of them, and then Death
	Death       record.SoundType = 0x0F
	Swoosh      record.SoundType = 0x1E
	hitFlesh    record.SoundType = 0x30
	Footstep    record.SoundType = 0x37
	Open        record.SoundType = 0x42
	Close       record.SoundType = 0x43
	Ambient1    record.SoundType = 0x46
	Ambient2    record.SoundType = 0x47
	lifestoneOn record.SoundType = 0x51
)

// Wave returns 16-bit mono sound with no id. The signal is asked for each sample in turn, and ranges from -1 to 1.
func Wave(seconds float32, signal func(t float32) float32) *record.Wave {
	const pcm, channels, bytesPerSample = 1, 1, 2
	format, _ := binary.Append(nil, binary.LittleEndian, struct {
		Tag, Channels           uint16
		Rate, ByteRate          uint32
		Align, Bits, ExtraBytes uint16
	}{pcm, channels, SampleRate, SampleRate * bytesPerSample, bytesPerSample, 8 * bytesPerSample, 0})
	samples := int(seconds * SampleRate)
	data := make([]byte, 0, samples*bytesPerSample)
	for i := range samples {
		level := max(-1, min(1, signal(float32(i)/SampleRate)))
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(level*math.MaxInt16)))
	}
	return &record.Wave{Format: format, Data: data}
}

// Envelope returns a loudness that rises over the attack and falls to nothing at the end.
func Envelope(t, attack, end float32) float32 {
	return rng.Ease(0, attack, t) * rng.Ease(end, attack, t)
}

// Crossfade is the loudness of noise that is played again every period, and lasts an overlap longer.
func Crossfade(t, period, overlap float32) float32 {
	return exact.Sqrt(rng.Ease(0, overlap, t) * rng.Ease(period+overlap, period, t))
}

// FilteredNoise returns a source of low-pass noise, which is duller the nearer that brightness is to 0.
func FilteredNoise(rnd *rng.Rand, brightness float32) func() float32 {
	var level float32
	gain := 0.5 / exact.Sqrt(brightness)
	return func() float32 {
		level = exact.Lerp(level, rnd.Between(-1, 1), brightness)
		return exact.Mul(level, gain)
	}
}

// Oscillator returns an oscillator that gives its next sample at the pitch asked for.
func Oscillator() func(hertz float32) float32 {
	var turns float32
	return func(hertz float32) float32 {
		_, turns = rng.Split(turns + hertz/SampleRate)
		return shape.Around(turns*360, 1, 0)[1]
	}
}

// SoundTable returns a table with no id that plays waves[i] for sound type first+i.
func SoundTable(first record.SoundType, waves ...space.ID) *record.SoundTable {
	table := &record.SoundTable{Hashes: []record.SoundEntry{{Probability: 1, Volume: 1}}}
	for i, wave := range waves {
		table.Sounds = append(table.Sounds, record.Entry[record.SoundType, record.SoundData]{
			Key:   first + record.SoundType(i),
			Value: record.SoundData{Entries: []record.SoundEntry{{ID: wave, Priority: 0.5, Probability: 1, Volume: 1}}},
		})
	}
	return table
}

// AddAmbience writes the ambient sounds and returns their groups: wind, birdsong and surf.
func AddAmbience(lib *library.Library) []record.AmbientGroup {
	const bed = 5 // seconds
	rnd := lib.Rand("ambience")
	wash := func(brightness, attack float32) space.ID {
		rush := FilteredNoise(rnd, brightness)
		return lib.Add(Wave(bed, func(t float32) float32 { return rush() * Envelope(t, attack, bed) }))
	}
	song := func(low, high, notesPerSecond float32) space.ID {
		tone := Oscillator()
		return lib.Add(Wave(0.9, func(t float32) float32 {
			_, note := rng.Split(t * notesPerSecond)
			return 0.6 * tone(exact.Lerp(low, high, note)) * Envelope(note, 0.2, 0.7) * Envelope(t, 0.1, 1)
		}))
	}
	steady := []record.AmbientSound{{SType: Ambient1, Volume: 0.4, MinRate: bed / 2.0, MaxRate: bed / 2.0}}
	return []record.AmbientGroup{
		{STBID: lib.Add(SoundTable(Ambient1, wash(0.03, bed/2.0))), AmbientSounds: steady},
		{STBID: lib.Add(SoundTable(Ambient1, song(2400, 3600, 7), song(3300, 2100, 4))), AmbientSounds: []record.AmbientSound{
			{SType: Ambient1, Volume: 0.4, BaseChance: 0.6, MinRate: 3, MaxRate: 9},
			{SType: Ambient2, Volume: 0.4, BaseChance: 0.4, MinRate: 5, MaxRate: 14},
		}},
		{STBID: lib.Add(SoundTable(Ambient1, wash(0.25, 1.2))), AmbientSounds: steady},
	}
}
