// Package sky works out the light, the fog and the sky's objects for a moment of the day.
package sky

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// MinAmbient is the least ambient light that the world gets.
const MinAmbient = 0.2

// Unset marks a percentage that no keyframe gives.
const Unset = -1

// State is the sky at one moment.
type State struct {
	Sun                    mgl32.Vec3 // towards the sun; its length is the brightness
	SunColor, AmbientColor [3]uint8
	Ambient                float32
	HasFog                 bool
	FogStart, FogEnd       float32
	FogColor               [3]uint8
	Objects                []Object // one for each of the group's

	earlier  []Object           // the objects as they were when the present keyframe began
	keyframe *cache.SkyKeyframe // the keyframe that earlier was computed for
}

// Object is a sky object's direction and brightness.
type Object struct {
	Model          space.ID // 0 while hidden
	Heading, Angle float32  // degrees
	Shine                   // what the keyframes around this moment give
	InForce        Shine    // the same, with each percentage that they leave unset at the last value that it had
}

// Shine is a sky object's material overrides in percent, each of which may be Unset.
type Shine struct{ Luminosity, MaxBright, Transparent float32 }

var unsetShine = Shine{Unset, Unset, Unset}

// withDefaults fills the unset percentages from earlier ones.
func (s Shine) withDefaults(earlier Shine) Shine {
	pick := func(now, before float32) float32 {
		if now == Unset {
			return before
		}
		return now
	}
	return Shine{pick(s.Luminosity, earlier.Luminosity), pick(s.MaxBright, earlier.MaxBright), pick(s.Transparent, earlier.Transparent)}
}

// weatherFloor is the height of a weather object that does not keep the viewer's.
const weatherFloor = -120

// Frame places an object with some of cache.SkyObject's properties, relative to an eye that is measured from the corner
// of the player's landblock. The sky stands on that corner at height 0, and only weather follows the eye.
func (o *Object) Frame(properties uint32, eye mgl32.Vec3) space.Frame {
	f := space.Frame{Orientation: exact.Compose(exact.Turn(mgl32.Vec3{0, 1, 0}, -float64(o.Angle)), exact.Heading(float64(o.Heading)))}
	switch {
	case properties&cache.SkyWeather == 0:
		f.Origin = eye.Mul(-1)
	case properties&cache.SkyWeatherAtViewerHeight == 0:
		f.Origin[2] = weatherFloor - eye[2]
	}
	return f
}

// GroupOf returns which of so many day groups a day gets. Days count from 0 in each year.
func GroupOf(calendar *cache.Calendar, groups, year, day int) int {
	number := uint32(year)*calendar.DaysPerYear + uint32(day)
	return int(uint64(number*0x6A42FDB2+0x8ABE1652) * uint64(groups) >> 32)
}

// Set makes the state that of a group at a fraction of the day. It reuses the state's memory.
func (s *State) Set(group *cache.DayGroup, time float32) {
	if len(group.Keyframes) > 0 {
		s.replayDay(group, time)
	} else {
		s.earlier, s.keyframe = s.earlier[:0], nil
	}
	s.evaluate(group, time)
}

// replayDay finds which percentages are in force when the keyframe of a time begins, by evaluating the whole day before
// it.
func (s *State) replayDay(group *cache.DayGroup, time float32) {
	keyframes := group.Keyframes
	present := keyframeAt(keyframes, time)
	if s.keyframe == &keyframes[present] {
		return
	}
	s.earlier, s.keyframe = s.earlier[:0], &keyframes[present]
	for back := min(len(keyframes), maxReplayedKeyframes) - 1; back >= 0; back-- {
		next := (present - back + len(keyframes)) % len(keyframes)
		end := cmp.Or(keyframes[next].Time, 1)
		s.evaluate(group, math.Nextafter32(end, 0))
		s.earlier = append(s.earlier[:0], s.Objects...)
	}
}

// maxReplayedKeyframes bounds the work for a day group of very many keyframes. The game's have at most 13.
const maxReplayedKeyframes = 64

func (s *State) evaluate(group *cache.DayGroup, time float32) {
	white := [3]uint8{255, 255, 255}
	// These are the game's values for a group with no keyframes.
	*s = State{Sun: mgl32.Vec3{0.5, 0, 0.8}, SunColor: white, Ambient: 0.3, AmbientColor: white, Objects: s.Objects[:0], earlier: s.earlier, keyframe: s.keyframe}
	for _, o := range group.Objects {
		state := Object{Model: o.Model, Angle: o.BeginAngle, Shine: unsetShine}
		if o.BeginTime != o.EndTime {
			state.Angle = exact.Lerp(o.BeginAngle, o.EndAngle, (time-o.BeginTime)/(o.EndTime-o.BeginTime))
			if time <= o.BeginTime || time >= o.EndTime {
				state.Model = 0
			}
		}
		s.Objects = append(s.Objects, state)
	}
	if len(group.Keyframes) > 0 {
		b := between(group.Keyframes, time)
		s.light(b)
		s.replace(b)
	}
	for i := range s.Objects {
		o := &s.Objects[i]
		o.InForce = o.Shine
		// The game recreates an object, which resets these, when its model changes or it comes into view again.
		if i < len(s.earlier) && s.earlier[i].Model == o.Model {
			o.InForce = o.withDefaults(s.earlier[i].InForce)
		}
	}
}

// blend is a moment between two keyframes.
type blend struct {
	from, to *cache.SkyKeyframe
	ratio    float32
}

func keyframeAt(keyframes []cache.SkyKeyframe, time float32) int {
	i := 0
	for i+1 < len(keyframes) && keyframes[i+1].Time <= time {
		i++
	}
	return i
}

// between treats the first keyframe as coming again at midnight.
func between(keyframes []cache.SkyKeyframe, time float32) blend {
	i := keyframeAt(keyframes, time)
	b, end := blend{from: &keyframes[i], to: &keyframes[0]}, float32(1)
	if i+1 < len(keyframes) {
		b.to, end = &keyframes[i+1], keyframes[i+1].Time
	}
	if end > b.from.Time {
		b.ratio = max(0, (time-b.from.Time)/(end-b.from.Time))
	}
	return b
}

func (b blend) lerp(from, to float32) float32 { return exact.Lerp(from, to, b.ratio) }

func (b blend) color(from, to pixels.Color) (mixed [3]uint8) {
	for i := range mixed {
		shift := 16 - 8*i
		mixed[i] = uint8(b.lerp(float32(uint8(from>>shift)), float32(uint8(to>>shift))))
	}
	return mixed
}

func (s *State) light(b blend) {
	// The heading takes no short way round: the data flips it at the zenith on purpose.
	east, north := exact.SinCos(exact.Radians(float64(b.lerp(b.from.SunHeading, b.to.SunHeading))))
	up, level := exact.SinCos(exact.Radians(float64(b.lerp(b.from.SunPitch, b.to.SunPitch))))
	s.Sun = exact.Scale(mgl32.Vec3{float32(east * level), float32(north * level), float32(up)}, b.lerp(b.from.SunBrightness, b.to.SunBrightness))
	s.SunColor = b.color(b.from.SunColor, b.to.SunColor)
	s.Ambient, s.AmbientColor = b.lerp(b.from.Ambient, b.to.Ambient), b.color(b.from.AmbientColor, b.to.AmbientColor)
	s.HasFog, s.FogColor = b.from.Fog && b.to.Fog, b.color(b.from.FogColor, b.to.FogColor)
	s.FogStart, s.FogEnd = b.lerp(b.from.FogStart, b.to.FogStart), b.lerp(b.from.FogEnd, b.to.FogEnd)
}

// replace applies the earlier keyframe's changes. A percentage counts only if both keyframes set it.
func (s *State) replace(b blend) {
	for _, from := range b.from.Replaces {
		if from.Object >= uint32(len(s.Objects)) {
			continue
		}
		o := &s.Objects[from.Object]
		o.Model, o.Heading = cmp.Or(from.Model, o.Model), cmp.Or(from.Heading, o.Heading)
		next := slices.IndexFunc(b.to.Replaces, func(r cache.SkyReplace) bool { return r.Object == from.Object })
		if next < 0 {
			continue
		}
		to := b.to.Replaces[next]
		if min(from.Luminosity, to.Luminosity) > 0 {
			o.Luminosity = b.lerp(from.Luminosity, to.Luminosity)
		}
		if min(from.MaxBright, to.MaxBright) > 0 {
			o.MaxBright = b.lerp(from.MaxBright, to.MaxBright)
		}
		if min(from.Transparent, to.Transparent) >= 0 {
			o.Transparent = b.lerp(from.Transparent, to.Transparent)
		}
	}
}
