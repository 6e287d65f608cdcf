package physics

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	// slowSpeed is the speed below which a body stops, and the speed off the ground above which friction lets go.
	slowSpeed = 0.25
	// MaxStep is the longest time that Step takes at once, in seconds.
	MaxStep = 2
)

// Input is what a body tries to do during one step.
type Input struct {
	// Move is the velocity of walking, in the world's axes. It counts only while the body is grounded.
	Move mgl32.Vec3
	// Jump, unless zero, takes the body off the ground with that velocity.
	Jump mgl32.Vec3
	// Momentum turns Move into velocity when the body leaves the ground without a jump, as it does for a creature.
	Momentum bool
	// StepOff lets a stuck body walk off the floor that it was given. Otherwise, as in ACE, it can only jump, and
	// under a ceiling it cannot leave at all.
	StepOff bool
	// Material is nil for DefaultMaterial.
	Material *Material
}

// Material is how a body responds to gravity and to surfaces.
type Material struct {
	// Drag slows a body on the ground, which keeps exp(-Drag) of its speed after a second. It is -ln(1 - friction).
	Drag float64
	// Elasticity is the fraction of its speed into a surface with which a body bounces off.
	Elasticity float32
	Inelastic  bool // any collision off the ground stops it
	Weightless bool
	// LeavesEdges lets a body on the ground slide over a drop, where it would be held at the edge.
	LeavesEdges bool
}

// DefaultMaterial returns that of a creature: a friction of 0.95 and an elasticity of 0.05.
func DefaultMaterial() Material { return Material{Drag: 2.995732273553991, Elasticity: 0.05} }

// Step advances a body by dt seconds. A body whose landblock is not in the world is held still.
func Step(w *World, b Body, in Input, dt float32) (Body, error) {
	if !(dt > 0 && dt <= MaxStep) || !finite(in.Move) || !(lengthSquared(in.Jump)+lengthSquared(b.Velocity) <= math.MaxFloat32) {
		return b, fmt.Errorf("a step needs finite velocities and a time above 0 and up to %d s, not %v, %v and %v", MaxStep, in.Move, in.Jump, dt)
	}
	if !w.Has(b.Cell.Landblock()) {
		return b, nil
	}
	c, err := b.cellIn(w)
	if err != nil {
		return b, err
	}
	material := DefaultMaterial()
	if in.Material != nil {
		material = *in.Material
	}
	next := b
	next.Collided = false
	if in.Jump != (vec{}) {
		next.GroundState, next.Velocity, next.hover = min(next.GroundState, Touching), in.Jump, hover{height: b.Origin[2]}
	}
	wasGrounded := next.GroundState == Grounded
	target := next.integrate(in.Move, &material, dt)
	offset := target.Sub(b.Origin)
	if negligible(offset) {
		next.Origin = target
		return next, nil
	}
	steppingOff := in.StepOff && b.Contact.artificial
	if steppingOff {
		next.slideNormal = vec{} // on a ridge it may be the far face's, which would bar the way down
	}
	swept, err := next.sweep(w, c, offset, !steppingOff && !material.LeavesEdges)
	if err != nil {
		return b, err
	}
	next.Collided = swept.Collided || swept.Failed
	if !swept.Failed {
		next.applyCollision(&swept, &in, &material, wasGrounded)
	}
	if !material.Weightless {
		next.endHover(dt)
	}
	return next, nil
}

// A falling body leaves a band of hoverMetres up and down in about a quarter of hoverSeconds, and one that bounces off
// a corner in about half. One step counts for at most a fifth, since a long one can end at the height where it began.
const hoverMetres, hoverSeconds = 0.25, 2

// endHover gives a floor to a body that is falling without getting anywhere. Between two steep faces it can rattle
// from one to the other for ever, each sweep making a little progress, so that it never counts as stalled.
func (b *Body) endHover(dt float32) {
	if b.GroundState == Grounded || exact.Abs(b.Origin[2]-b.hover.height) > hoverMetres {
		b.hover = hover{height: b.Origin[2]}
	} else {
		b.hover.seconds += min(dt, hoverSeconds/5.0)
		if b.hover.seconds > hoverSeconds {
			b.GroundState, b.Contact = Grounded, artificialFloor(b.Origin, b.Collider.spheres[0])
			b.Velocity, b.slideNormal, b.stalls, b.hover = vec{}, vec{}, 0, hover{height: b.Origin[2]}
		}
	}
}

// integrate applies friction and gravity to the velocity, and returns where the body would be with nothing in its way.
func (b *Body) integrate(move vec, material *Material, dt float32) vec {
	target, fall := b.Origin, float32(Gravity*dt)
	if material.Weightless {
		fall = 0
	}
	if b.GroundState == Grounded {
		target, fall = target.Add(scaled(move, dt)), 0
	}
	if speed := lengthSquared(b.Velocity); speed > 0 {
		if speed > MaxSpeed*MaxSpeed {
			b.Velocity = scaled(b.Velocity, MaxSpeed/exact.Sqrt(speed))
		}
		if rise := dot(b.Velocity, b.Contact.Normal); b.GroundState == Grounded && rise < slowSpeed {
			kept := float32(exact.Exp(-material.Drag * float64(dt)))
			b.Velocity = scaled(b.Velocity.Sub(scaled(b.Contact.Normal, rise)), kept)
		}
		if speed < slowSpeed*slowSpeed+epsilon {
			b.Velocity = vec{}
		}
		drift := scaled(b.Velocity, dt)
		drift[2] -= float32(fall / 2 * dt)
		target = target.Add(drift)
	}
	b.Velocity[2] -= fall
	return target
}

// applyCollision changes the velocity according to what a sweep hit.
func (b *Body) applyCollision(swept *SweepResult, in *Input, material *Material, wasGrounded bool) {
	if swept.stopped {
		b.Velocity = vec{}
	}
	if in.Momentum && wasGrounded && b.GroundState != Grounded && !negligible(in.Move) {
		b.Velocity = in.Move
	}
	switch {
	case b.stalls > 1:
		b.Velocity, b.stalls = vec{}, b.stalls%maxStalls
	case swept.Collided && (!wasGrounded || b.GroundState != Grounded):
		if material.Inelastic {
			b.Velocity = vec{}
		} else if into := dot(b.Velocity, swept.Normal); into < 0 {
			b.Velocity = b.Velocity.Sub(scaled(swept.Normal, into*(1+material.Elasticity)))
		}
	}
}
