package player

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// farJump is the metres beyond which the camera does not glide after the player.
const farJump = 10

// Hover takes the player's body away, and puts it at a position without waiting for anything to load.
func (p *Player) Hover(at space.Position, pitch float64) {
	p.Pose = Pose{At: at, Heading: at.Heading(), Flying: true, Pitch: pitch, Jumps: p.Jumps + 1}
	p.controller, p.lag = nil, lag{}
}

// Place puts the player at a position. It stays Flying where that is not baked, and where one that MayFly has no room.
func (p *Player) Place(at space.Position) error {
	glides := !p.Flying && at.Cell.Landblock() == p.At.Cell.Landblock() && at.Origin.Sub(p.At.Origin).Len() <= farJump
	jumps := p.Jumps
	p.Hover(at, 0)
	if err := p.AwaitCollision(); err != nil {
		return err
	}
	body, err := p.findRoom(at)
	if err != nil {
		return nil // it has no body there, which the caller sees
	}
	p.controller, p.Flying = movement.NewController(body, p.abilities), false
	p.controller.OnStep, p.controller.OnJump, p.controller.Animator = p.OnStep, p.OnJump, p.animator
	p.followBody()
	if glides {
		p.Jumps = jumps
	}
	return nil
}

func (p *Player) findRoom(at space.Position) (physics.Body, error) {
	body, err := physics.Place(&p.solids, p.collider, at)
	if !p.MayFly && errors.Is(err, physics.ErrNoRoom) {
		return physics.PlaceExactly(&p.solids, p.collider, at) // the server's word counts
	}
	// A place given without a height may be inside a building that has no rooms, so try above it too.
	const storey, storeys = 2, 32
	for tries := 0; tries < storeys && errors.Is(err, physics.ErrNoRoom) && !at.Cell.Indoors(); tries++ {
		at.Origin[2] += storey
		body, err = physics.Place(&p.solids, p.collider, at)
	}
	return body, err
}

// lag is how far from its body the player is drawn while a correction fades.
type lag struct {
	offset  mgl32.Vec3
	degrees float64
}

func (l *lag) fade(dt float64) {
	const fadeTime = 0.12
	left := max(0, 1-dt/fadeTime)
	l.offset, l.degrees = l.offset.Mul(float32(left)), l.degrees*left
	if l.offset.Len() < 1e-4 && exact.Abs(l.degrees) < 1e-2 {
		*l = lag{}
	}
}

// Correct brings the player's body to where a recording says it was. It is drawn gliding there, unless that is far.
func (p *Player) Correct(at space.Position, grounded bool) error {
	const same = 0.001
	if p.Flying || !(physics.Toward(p.At, at).Len() <= farJump) {
		if err := p.Place(at); err != nil || p.Flying {
			return err
		}
	}
	body := p.controller.Body()
	body.Orientation = at.Orientation
	if physics.Toward(body.Position, at).Len() > same {
		moved, err := p.moveExactly(body, at, grounded)
		if err != nil {
			return p.Place(at)
		}
		body = moved
	}
	p.controller.Correct(body)
	drawn, heading := p.controller.Interpolated()
	p.lag = lag{physics.Toward(drawn, p.At), math.Remainder(p.Heading-heading, 360)}
	p.followBody()
	return nil
}

// moveExactly keeps a body's velocity. A recorded client may have passed where this body cannot, and its word counts.
func (p *Player) moveExactly(was physics.Body, to space.Position, grounded bool) (physics.Body, error) {
	const fits = 0.05
	body, err := physics.Place(&p.solids, p.collider, to)
	if err != nil || !grounded || physics.Toward(body.Position, to).Len() > fits {
		body, err = physics.PlaceExactly(&p.solids, p.collider, to)
	}
	body.Velocity = was.Velocity
	if body.GroundState == physics.Grounded && was.GroundState != physics.Grounded {
		body.Velocity[2] = 0 // it has landed, and slides on
	}
	return body, err
}
