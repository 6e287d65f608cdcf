package sound

// bus is the volume setting that governs a sound.
type bus uint8

const (
	effectsBus bus = iota
	ambientBus
	buses
)

// fadeFrames is how long a sound that is cut short takes to die away, so that it does not click.
const fadeFrames = 256

// fractionBits is the precision of a voice's place between two frames of its clip.
const fractionBits = 32

// voice is a sound being played.
type voice struct {
	clip     *clip
	gains    gains
	priority float32
	bus      bus

	cursor    uint64
	fadingOut bool
	faded     int // frames since it began to fade out
}

func (v *voice) stride() uint64 { return uint64(v.clip.rate) << fractionBits / Rate }

func (v *voice) finished() bool {
	return v.cursor>>fractionBits >= uint64(v.clip.frames()) || v.faded >= fadeFrames
}

// skip moves on without making a sound.
func (v *voice) skip(frames int) {
	remaining := (uint64(v.clip.frames())<<fractionBits-v.cursor)/v.stride() + 1
	v.cursor += min(uint64(frames), remaining) * v.stride()
	if v.fadingOut {
		v.faded += frames
	}
}

// addTo resamples the next frames by linear interpolation.
func (v *voice) addTo(out [][2]float32) {
	samples, channels, last := v.clip.samples, v.clip.channels, v.clip.frames()-1
	cursor, stride := v.cursor, v.stride()
	left, right := v.gains[0], v.gains[1]
	fade, fadeStep := float32(1), float32(0)
	if v.fadingOut {
		out = out[:min(len(out), fadeFrames-v.faded)]
		fade, fadeStep = 1-float32(v.faded)/fadeFrames, 1.0/fadeFrames
		v.faded += len(out)
	}
	for i := range out {
		frame := int(cursor >> fractionBits)
		if frame > last {
			break
		}
		from, to := frame*channels, min(frame+1, last)*channels
		t := float32(uint32(cursor)) * (1.0 / (1 << fractionBits))
		l := lerp(samples[from], samples[to], t)
		r := l
		if channels == 2 {
			r = lerp(samples[from+1], samples[to+1], t)
		}
		out[i][0] += l * left * fade
		out[i][1] += r * right * fade
		cursor += stride
		fade -= fadeStep
	}
	v.cursor = cursor
}

func lerp(a, b int16, t float32) float32 { return float32(a) + float32(int32(b)-int32(a))*t }
