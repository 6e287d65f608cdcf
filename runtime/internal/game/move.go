package game

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/exact"
	"github.com/derethkit/derethkit/runtime/internal/camera"
)

// Speeds in metres, or degrees, a second.
const (
	walkSpeed, runSpeed    = 3.12, 9.5
	slowFlight, fastFlight = 15, 120
	turnSpeed              = 130
	longestFrame           = 0.25 // seconds; a stall does not fling the player
)

func (g *Game) walk(in Input, dt float64) error {
	speed := runSpeed
	if in.Slow {
		speed = walkSpeed
	}
	return g.move(in, 0, speed, dt)
}

func (g *Game) fly(in Input, dt float64) error {
	g.heading += in.LookRight
	g.flyPitch = mgl64.Clamp(g.flyPitch+in.LookUp, -camera.MaxPitch, camera.MaxPitch)
	speed := float64(fastFlight)
	if in.Slow {
		speed = slowFlight
	}
	return g.move(in, g.flyPitch, speed, dt)
}

// move stops at the edge of what was baked, and never goes below the ground.
func (g *Game) move(in Input, pitch, speed, dt float64) error {
	dt = min(dt, longestFrame)
	g.heading = math.Mod(g.heading+in.Turn*turnSpeed*dt, 360)
	g.Player.Orientation = exact.Heading(g.heading)
	way := camera.Direction(g.heading, pitch).Mul(float32(in.Forward)).Add(camera.Direction(g.heading+90, 0).Mul(float32(in.Right)))
	if g.Flying {
		way[2] += float32(in.Rise)
	}
	next := g.Player
	next.Origin = next.Origin.Add(way.Mul(float32(speed*dt) / max(1, way.Len())))
	if next.Cell.Indoors() {
		g.Player = next
		return nil
	}
	height := next.Origin[2]
	next, err := g.World.OnGround(next)
	if errors.Is(err, cache.ErrAbsent) {
		return nil
	}
	if g.Player = next; g.Flying {
		g.Player.Origin[2] = max(height, next.Origin[2])
	}
	return err
}
