package physics

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// PlayerSetup is the Setup of the human body.
const PlayerSetup space.ID = 0x02000001

// Collider is a body's shape: one or two spheres, the feet first, and how far it steps.
type Collider struct {
	spheres          [2]sphere
	count            int
	stepUp, stepDown float32
	ignoresCreatures bool // it passes through Creatures
}

// Human returns the collider of the retail human Setup.
func Human() *Collider {
	return &Collider{spheres: [2]sphere{{vec{0, 0, 0.475}, 0.48}, {vec{0, 0, 1.35}, 0.48}}, count: 2, stepUp: 0.6, stepDown: 1.5}
}

// The radii that a sweep can work with. Its substep is one radius, and it looks no further than the next land cell.
const (
	minRadius = 0.01
	maxRadius = space.CellSize / 2
)

// ErrCollider means that a Setup, at some scale, cannot be swept.
var ErrCollider = errors.New("spheres or step heights that no body can move with")

// Collider returns the collider of a Setup at a scale. It is Human if the cache lacks the Setup or that has no spheres.
func (l *Library) Collider(setup space.ID, scale float32) (*Collider, error) {
	baked, err := l.source.Collision(setup)
	if err != nil {
		return nil, err
	}
	collider := Human()
	if baked != nil && len(baked.Spheres) > 0 {
		collider = &Collider{count: min(len(baked.Spheres), len(collider.spheres)), stepUp: baked.StepUp, stepDown: baked.StepDown}
		for i, s := range baked.Spheres[:collider.count] {
			collider.spheres[i] = sphere{s.Origin, s.Radius}
		}
	}
	collider.stepUp, collider.stepDown = collider.stepUp*scale, collider.stepDown*scale
	usable := collider.stepUp >= 0 && collider.stepDown >= 0 && collider.stepUp+collider.stepDown <= space.BlockSize
	for i, s := range collider.spheres[:collider.count] {
		s = sphere{scaled(s.centre, scale), s.radius * scale}
		collider.spheres[i], usable = s, usable && s.radius >= minRadius && s.radius <= maxRadius && finite(s.centre)
	}
	if !usable {
		return nil, fmt.Errorf("at scale %v, Setup %v has %w; give it radii from %v to %v m and step heights of 0 or more ('acdat show %[2]v' lists them), and bake again",
			scale, setup, ErrCollider, minRadius, maxRadius)
	}
	return collider, nil
}

// splitStepDown cuts a step down into tries short enough for the foot sphere not to pass through a floor.
func (collider *Collider) splitStepDown(depth float32) (each float32, tries int) {
	switch radius := collider.spheres[0].radius; {
	case depth <= 2*radius:
		return depth, 1
	case collider.count == 1:
		return radius / 2, 1
	}
	return depth / 2, 2
}

// GroundState is how a body is supported.
type GroundState uint8

// The ground states.
const (
	Airborne GroundState = iota // touching nothing
	Touching                    // on a face too steep to stand on, or pushing off for a jump; gravity acts
	Grounded                    // on a face whose normal z is at least FloorZ
)

// Contact is the plane that a body rests against.
type Contact struct {
	Plane
	// sinks marks water, and the tops of cylinders and spheres, where the foot sphere is not lifted clear of the plane.
	sinks bool
	// artificial marks the floor that a stuck body is given so that it can jump free.
	artificial bool
}

// artificialFloor returns a level floor under a body's foot sphere.
func artificialFloor(origin vec, foot sphere) Contact {
	return Contact{Plane: Plane{vec{0, 0, 1}, foot.radius - (origin[2] + foot.centre[2])}, artificial: true}
}

func (c *Contact) groundState() GroundState {
	if c.Normal[2] >= FloorZ {
		return Grounded
	}
	return Touching
}

// Body is all the state of something that moves. Place and PlaceExactly make one.
type Body struct {
	Collider *Collider
	space.Position
	Velocity    mgl32.Vec3 // from jumps, falls and bounces; walking is not part of it
	GroundState GroundState
	Contact     Contact // unless Airborne; in the frame of the body's landblock
	Collided    bool    // during the latest Step

	slideNormal vec // the level normal of what the last sweep ran into, or zero
	stalls      int // how many sweeps in a row have made no progress while not standing
	hover       hover
}

// hover is how long a body off its feet has stayed near one height.
type hover struct{ height, seconds float32 }
