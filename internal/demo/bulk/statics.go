package bulk

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The most parts of a static object, and the height of each if it is animated.
const maxParts, turningPartHeight = 4, 0.55

// addDefaultEffects writes the default scripts of static objects, and an animation for each number of parts.
func (f *Filler) addDefaultEffects() {
	flames := f.reserve(record.TypeParticleEmitter, f.scaled(120))
	f.write("endless emitters", dat.Portal, flames, func(rnd *rng.Rand, i int) record.Record {
		if i%3 == 2 {
			return effects.Showcase(effects.Still+record.ParticleType(rnd.Below(int(effects.GlobalVelocity))), rng.Pick(rnd, f.sparks))
		}
		return effects.Rising(rng.Pick(rnd, f.sparks), 0.09, float64(rnd.Between(0.5, 1.2)), rnd.Between(0.3, 1), 0.1)
	})
	f.endlessScripts = f.reserve(record.TypePhysicsScript, flames.count)
	f.write("endless scripts", dat.Portal, f.endlessScripts, func(rnd *rng.Rand, i int) record.Record {
		return &record.PhysicsScript{ScriptData: []record.ScriptStep{{Hook: effects.Emit(flames.at(i), shape.V(0, 0, rnd.Between(0.8, 2)))}}}
	})
	f.turns = f.reserve(record.TypeAnimation, maxParts)
	f.write("turns", dat.Portal, f.turns, func(_ *rng.Rand, i int) record.Record {
		const keyframes = 90
		a := &record.Animation{NumParts: uint32(i + 1), PartFrames: make([]record.Keyframe, keyframes)}
		for key := range a.PartFrames {
			for part := range i + 1 {
				frame := shape.Stand(shape.V(0, 0, float32(part)*turningPartHeight), float32(key*(part+1)*360/keyframes))
				a.PartFrames[key].Frames = append(a.PartFrames[key].Frames, frame)
			}
		}
		return a
	})
}

// addStatics writes the static objects. The first have lights, as many as in retail, and most of those have flames.
func (f *Filler) addStatics() {
	lit := min(f.scaled(608), f.remaining(record.TypeSetup, 5935)-1)
	f.statics = f.add("setups", record.TypeSetup, 5935, func(rnd *rng.Rand, i int) record.Record {
		parts, partHeight := 1+rnd.Below(maxParts), rnd.Between(0.4, 0.7)
		var animation space.ID
		if rnd.Chance(0.02) {
			partHeight, animation = turningPartHeight, f.turns.at(parts-1)
		}
		s := f.stack(rnd, parts, partHeight)
		s.DefaultAnimation = animation
		switch rnd.Below(3) {
		case 0:
			s.CylSpheres = []record.CylSphere{{Radius: s.Radius, Height: s.Height}}
		case 1:
			s.Spheres = []record.Sphere{{Origin: shape.V(0, 0, s.Radius), Radius: s.Radius}}
		}
		if i < lit {
			s.Lights = library.Light(shape.V(0, 0, s.Height), randomColor(rnd).Packed(), rng.Pick(rnd, []float32{20, 50, 100, 100}), rnd.Between(4, 10))
			s.Lights[0].Value.ConeAngle = uninitializedFloat()
		}
		if i < lit && rnd.Chance(0.7) || rnd.Chance(0.02) {
			s.DefaultScript = f.endlessScripts.pick(rnd)
		}
		return s
	})
	f.lamps, f.unlit = idRange{f.statics.first, lit}, idRange{f.statics.at(lit), f.statics.count - lit}
}
