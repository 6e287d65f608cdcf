package figure

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// side is the angles of one arm and one leg, in degrees: swung forwards, bent at the joint, and spread outwards.
// The arm can also be brought across the chest.
type side struct{ arm, elbow, armSpread, across, leg, knee, legSpread float32 }

// pose is the body's angles, with its left side first.
type pose struct {
	lift, lean, twist float32 // metres, degrees forwards, and degrees to the left
	topple            float32 // degrees by which the whole body has fallen backwards
	sides             [2]side
}

// frames places every part in the body's own space.
func (p pose) frames() []space.Frame {
	joint := func(parent space.Frame, at shape.Vec, swing, spread float32) space.Frame {
		turn := exact.Compose(exact.Turn(shape.V(1, 0, 0), float64(swing)), exact.Turn(shape.V(0, -1, 0), float64(spread)))
		return shape.Within(parent, space.Frame{Origin: at, Orientation: turn})
	}
	swivel := func(parent space.Frame, at shape.Vec, degrees float32) space.Frame {
		return shape.Within(parent, shape.Stand(at, -degrees))
	}
	f := make([]space.Frame, parts)
	f[hips] = shape.Stand(shape.V(0, 0, hipHeight+p.lift), 0)
	if p.topple != 0 {
		f[hips] = tilted(f[hips].Origin, float64(p.topple))
	}
	f[chest] = joint(swivel(f[hips], shape.V(0, 0, waistRise), p.twist), shape.Vec{}, -p.lean, 0)
	f[head] = joint(swivel(f[chest], shape.V(0, 0, neckRise), -p.twist), shape.Vec{}, shape.Half(p.lean), 0)
	for i, s := range p.sides {
		out := float32(2*i - 1)
		f[upperArms+i] = joint(swivel(f[chest], shape.V(out*shoulderSpan, 0, shoulderRise), out*s.across), shape.Vec{}, s.arm, out*s.armSpread)
		f[forearms+i] = joint(f[upperArms+i], shape.V(0, 0, -upperArmLength), s.elbow, 0)
		f[thighs+i] = joint(f[hips], shape.V(out*hipSpread, 0, 0), s.leg, out*s.legSpread)
		f[shins+i] = joint(f[thighs+i], shape.V(0, 0, -thighLength), -s.knee, 0)
	}
	return f
}

// sway goes from the middle of a range to its top, its bottom and back as the phase goes from 0 to 1.
func sway(phase, low, high float32) float32 {
	return exact.Lerp(float32(low), float32(high), shape.Half(shape.Around(phase*360, 1, 0)[1]+1))
}

func standing(phase float32) pose {
	s := side{elbow: sway(phase, 10, 14), armSpread: sway(phase, 6, 8), legSpread: 1.5}
	return pose{lean: sway(phase, -1, 1), sides: [2]side{s, s}}
}

// striding swings the limbs by so many degrees. The knee bends most while its leg comes forwards.
func striding(swing, elbow, lean float32) func(float32) pose {
	return func(phase float32) pose {
		p := pose{lean: lean, lift: sway(phase+phase+0.25, -swing/600, 0)}
		for i, t := range []float32{phase, phase + 0.5} {
			p.sides[i] = side{arm: sway(t, swing, -swing), elbow: elbow, armSpread: 7, leg: sway(t, 8-swing, 8+swing), knee: sway(t+0.3, 4, swing*1.9)}
		}
		return p
	}
}

func sidestepping(phase float32) pose {
	s := side{elbow: 15, armSpread: 10, legSpread: sway(phase, 0, 16)}
	return pose{lift: sway(phase, 0, -0.035), sides: [2]side{s, s}}
}

func airborne(phase float32) pose {
	spread := sway(phase, 40, 52)
	return pose{lean: 6, sides: [2]side{{15, 35, spread, 0, 35, 55, 4}, {15, 35, spread, 0, 5, 45, 4}}}
}

// crouching keeps the feet on the ground under the hips, with the thighs so many degrees forwards.
func crouching(degrees float32, arms side) pose {
	arms.leg, arms.knee, arms.legSpread = degrees, degrees+degrees, 4
	return pose{lift: shape.Around(degrees, hipHeight, 0)[0] - hipHeight, lean: degrees, sides: [2]side{arms, arms}}
}

func springing() pose {
	s := side{arm: 130, elbow: 25, armSpread: 15, leg: -6, knee: 8, legSpread: 2}
	return pose{lean: -4, sides: [2]side{s, s}}
}

// fencing stands with the left foot forward, and the sword arm as given.
func fencing(lean, twist float32, sword side) pose {
	sword.leg, sword.knee, sword.legSpread = -8, 20, 6
	return pose{lift: -0.06, lean: lean, twist: twist, sides: [2]side{{arm: 15, elbow: 75, armSpread: 18, leg: 28, knee: 30, legSpread: 6}, sword}}
}

func onGuard(phase float32) pose {
	return fencing(sway(phase, 5, 8), 0, side{arm: sway(phase, 20, 26), elbow: 62, armSpread: 14})
}

// reaching has the right hand on the hilt at the left hip.
func reaching() pose {
	p := standing(0)
	p.lean, p.twist, p.sides[1].arm, p.sides[1].elbow, p.sides[1].across = 5, 18, 25, 35, 55
	return p
}

// armed carries a sword upright through a movement.
func armed(at func(float32) pose) func(float32) pose {
	return func(phase float32) pose {
		p := at(phase)
		p.sides[1].arm, p.sides[1].elbow = exact.Lerp(15, p.sides[1].arm, 0.2), 80
		return p
	}
}

// keyframed interpolates linearly from each pose to the next.
func keyframed(poses ...pose) func(float32) pose {
	return func(phase float32) pose {
		along := exact.Mul(phase, float32(len(poses)-1))
		from, to := poses[int(along)], poses[int(along)+1]
		mix := func(a, b float32) float32 { return exact.Lerp(a, b, along-float32(int(along))) }
		p := pose{lift: mix(from.lift, to.lift), lean: mix(from.lean, to.lean), twist: mix(from.twist, to.twist), topple: mix(from.topple, to.topple)}
		for i, a := range from.sides {
			b := to.sides[i]
			p.sides[i] = side{
				mix(a.arm, b.arm), mix(a.elbow, b.elbow), mix(a.armSpread, b.armSpread), mix(a.across, b.across),
				mix(a.leg, b.leg), mix(a.knee, b.knee), mix(a.legSpread, b.legSpread),
			}
		}
		return p
	}
}
