package soundimport

import (
	"math"
	"sync"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	zeroCrossings = 24  // of the filter, on each side
	tableSteps    = 512 // between two zero crossings
	// passband is the share of the lower rate's range at which the filter halves, so that it is shut by the range's end.
	passband = 0.9
)

// filterTable is one half of a sinc under a Blackman window.
var filterTable = sync.OnceValue(func() []float64 {
	table := make([]float64, zeroCrossings*tableSteps+1)
	table[0] = 1
	for i := 1; i < len(table); i++ {
		angle := exact.Mul(float64(i), math.Pi/tableSteps)
		sin, _ := exact.SinCos(angle)
		_, cos := exact.SinCos(angle / zeroCrossings)
		window := exact.MulAdd(exact.MulAdd(0.16, cos, 0.5), cos, 0.34)
		table[i] = exact.Mul(sin/angle, window)
	}
	return table
})

func resampledLength(frames, from, to int) int {
	return int((int64(frames)*int64(to) + int64(from) - 1) / int64(from))
}

// resample changes the rate of interleaved samples, and takes out the frequencies that the lower rate cannot hold.
func resample(samples []float32, channels, from, to int) []float32 {
	table, frames := filterTable(), len(samples)/channels
	cutoff := exact.Mul(passband, min(1, float64(to)/float64(from)))
	reach := int(zeroCrossings/cutoff) + 1
	out := make([]float32, 0, channels*resampledLength(frames, from, to))
	for i := range int64(resampledLength(frames, from, to)) {
		centre := float64(i*int64(from)) / float64(to)
		var sums [2]float64
		for frame := max(0, int(centre)-reach); frame <= min(frames-1, int(centre)+reach); frame++ {
			at := exact.Mul(math.Abs(float64(frame)-centre), cutoff*tableSteps)
			if int(at) >= len(table)-1 {
				continue
			}
			weight := exact.Lerp(table[int(at)], table[int(at)+1], at-math.Floor(at))
			for channel := range channels {
				sums[channel] = exact.MulAdd(weight, float64(samples[frame*channels+channel]), sums[channel])
			}
		}
		for _, sum := range sums[:channels] {
			out = append(out, float32(sum*cutoff))
		}
	}
	return out
}
