package game

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

// Speeds in metres, or degrees, a second.
const (
	slowFlight, fastFlight = 15, 120
	flightTurn             = 130
	longestFrame           = 0.25 // seconds; a stall does not fling the player
)

// fly passes through walls, stops at the edge of what was baked, and outdoors never goes below the ground.
func (g *Game) fly(in Input, dt float64) error {
	dt = min(dt, longestFrame)
	g.heading = math.Mod(g.heading+in.Look.Right+(in.Turn+in.Look.Around)*flightTurn*dt, 360)
	g.flyPitch = mgl64.Clamp(g.flyPitch+in.Look.Up-in.Look.Raise*flightTurn*dt/2, -camera.MaxPitch, camera.MaxPitch)
	g.Player.Orientation = exact.Heading(g.heading)
	speed := float64(fastFlight)
	if in.Slow {
		speed = slowFlight
	}
	way := camera.Direction(g.heading, g.flyPitch).Mul(float32(in.Forward)).Add(camera.Direction(g.heading+90, 0).Mul(float32(in.Right)))
	way[2] += float32(in.Rise)
	if g.served {
		return nil
	}
	next := g.Player
	next.Origin = next.Origin.Add(way.Mul(float32(speed*dt) / max(1, way.Len())))
	if next.Cell.Indoors() {
		head := next
		head.Origin = camera.Pivot(next.Origin)
		// In the rock around a dungeon no cell holds the head, and the last one stays.
		if found, err := g.solids.Locate(head); err == nil {
			next.Cell, next.Origin = found.Cell, next.Origin.Add(space.Offset(found.Cell.Landblock(), next.Cell.Landblock()))
		}
		g.Player = next
		return nil
	}
	height := next.Origin[2]
	next, err := g.World.OnGround(next)
	if errors.Is(err, cache.ErrAbsent) {
		return nil
	}
	g.Player, g.Player.Origin[2] = next, max(height, next.Origin[2])
	return err
}

// FlyTo makes the player fly, and puts it at a position with its view at a pitch.
func (g *Game) FlyTo(p space.Position, pitch float64) {
	g.Flying, g.Player, g.heading, g.flyPitch = true, p, p.Heading(), pitch
	g.snapCamera()
}
