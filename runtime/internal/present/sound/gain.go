package sound

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	nearMetres    = 5   // within this a sound is neither quieter nor to one side
	floorDecibels = -50 // anything quieter gets no voice
	panDecibels   = 15  // how much quieter the far ear is for a sound straight to one side
)

// gains are the factors for the left and right channels.
type gains [2]float32

// gainsAt places a sound for a listener with a heading in degrees, and reports whether it can be heard.
func gainsAt(offset mgl32.Vec3, heading float64, volume float32) (gains, bool) {
	east, north, up := float64(offset[0]), float64(offset[1]), float64(offset[2])
	squared := east*east + north*north + up*up
	falloff := min(1, nearMetres*nearMetres/squared)
	level := math.Ceil(20 * math.Log10(min(1, float64(volume)*falloff)))
	if !(level >= floorDecibels) { // NaN too
		return gains{}, false
	}
	pan := 0.0
	if squared >= nearMetres*nearMetres && (east != 0 || north != 0) {
		pan = math.Trunc(panDecibels * math.Sin(math.Atan2(east, north)-heading*math.Pi/180))
	}
	g := gains{amplitude(level), amplitude(level)}
	switch {
	case pan > 0:
		g[0] = amplitude(level - pan)
	case pan < 0:
		g[1] = amplitude(level + pan)
	}
	return g, true
}

func amplitude(decibels float64) float32 { return float32(math.Pow(10, decibels/20)) }
