package bulk

import (
	"encoding/binary"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

const retailStereoWaves = 14

// reformat gives a wave of package effects one of the formats within retail's range. Most keep their rate.
func reformat(rnd *rng.Rand, wave *record.Wave, stereo bool) *record.Wave {
	const pcm = 1
	rate, sampleBytes, channels := effects.SampleRate, rng.Pick(rnd, []int{1, 2, 2}), 1
	if rnd.Chance(0.2) {
		rate = rng.Pick(rnd, []int{5500, 8000, 16_000, 22_050, 32_000, 44_100})
	}
	if stereo {
		channels = 2
	}
	format := wave.Format[:0]
	format = binary.LittleEndian.AppendUint16(format, pcm)
	format = binary.LittleEndian.AppendUint16(format, uint16(channels))
	format = binary.LittleEndian.AppendUint32(format, uint32(rate))
	format = binary.LittleEndian.AppendUint32(format, uint32(rate*channels*sampleBytes))
	format = binary.LittleEndian.AppendUint16(format, uint16(channels*sampleBytes))
	format = binary.LittleEndian.AppendUint16(format, uint16(8*sampleBytes))
	format = binary.LittleEndian.AppendUint16(format, 0)

	var data []byte
	for i := range int64(len(wave.Data)/2) * int64(rate) / effects.SampleRate {
		sample := wave.Data[2*(i*effects.SampleRate/int64(rate)):][:2]
		if sampleBytes == 1 {
			sample = []byte{sample[1] ^ 0x80} // eight bits are unsigned
		}
		for range channels {
			data = append(data, sample...)
		}
	}
	return &record.Wave{Format: format, Data: data}
}
