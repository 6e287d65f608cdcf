package player

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Speeds in metres, or degrees, a second.
const (
	slowFlight, fastFlight = 15, 120
	flightTurn             = 130
)

const (
	longestFlight = 0.25 // seconds in one step, so that a stall does not fling the player
	steepest      = 89   // degrees, which keeps the view from passing the vertical
	headHeight    = 1.5  // metres
)

// Look turns a flying player's view by some degrees.
func (p *Player) Look(right, up float64) {
	p.Heading = math.Mod(p.Heading+right, 360)
	p.Pitch = mgl64.Clamp(p.Pitch+up, -steepest, steepest)
	if p.MayFly {
		p.At.Orientation = exact.Heading(p.Heading)
	}
}

// fly passes through walls, stops at the edge of what was baked, and outdoors never goes below the ground.
func (p *Player) fly(in Input, dt float64) error {
	if p.animator != nil {
		p.animator.SetGait(motion.Gait{Airborne: p.MayFly})
		p.animator.Advance(dt)
	}
	if !p.MayFly {
		return nil
	}
	dt = min(dt, longestFlight)
	p.Look(in.Turn*flightTurn*dt, 0)
	next := p.At
	next.Origin = next.Origin.Add(p.flightVelocity(in).Mul(float32(dt)))
	if next.Cell.Indoors() {
		p.At = p.inRoomOfHead(next)
		return nil
	}
	ground, err := p.world.OnGround(next)
	if errors.Is(err, cache.ErrAbsent) {
		return nil
	} else if err != nil {
		return err
	}
	p.At = ground
	p.At.Origin[2] = max(next.Origin[2], ground.Origin[2])
	return nil
}

func (p *Player) flightVelocity(in Input) mgl32.Vec3 {
	east, north := math.Sincos(mgl64.DegToRad(p.Heading))
	up, level := math.Sincos(mgl64.DegToRad(p.Pitch))
	ahead, right := mgl64.Vec3{east * level, north * level, up}, mgl64.Vec3{north, -east, 0}
	way := ahead.Mul(in.Forward).Add(right.Mul(in.Right)).Add(mgl64.Vec3{0, 0, in.Rise})
	speed := float64(slowFlight)
	if in.Run {
		speed = fastFlight
	}
	way = way.Mul(speed / max(1, way.Len()))
	return mgl32.Vec3{float32(way[0]), float32(way[1]), float32(way[2])}
}

// inRoomOfHead keeps the last cell where none holds the head, as in the rock around a dungeon.
func (p *Player) inRoomOfHead(feet space.Position) space.Position {
	head := feet
	head.Origin[2] += headHeight
	if found, err := p.solids.Locate(head); err == nil {
		feet.Origin = feet.Origin.Add(space.Offset(found.Cell.Landblock(), feet.Cell.Landblock()))
		feet.Cell = found.Cell
	}
	return feet
}
