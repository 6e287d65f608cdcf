package game

import (
	"context"
	"errors"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/camera"
	"github.com/derethkit/derethkit/runtime/internal/movement"
	"github.com/derethkit/derethkit/runtime/internal/physics"
)

const (
	// collisionRadius keeps a whole landblock loaded ahead of the player, which is ten seconds at the fastest run.
	collisionRadius = 1
	eyeRadius       = 0.3
)

// collisionLoader streams landblocks into a physics world.
type collisionLoader struct {
	*physics.Library
	world *physics.World
}

func (l collisionLoader) Arrive(_ space.Landblock, b *physics.Block) { l.world.Add(b) }

func (l collisionLoader) Leave(block space.Landblock, _ *physics.Block) { l.world.Remove(block) }

// streamCollision takes in what has loaded, without waiting.
func (g *Game) streamCollision() error {
	g.blocks.Follow(g.Player.Cell.Landblock())
	for {
		if took, err := g.blocks.Take(); !took || err != nil {
			return err
		}
	}
}

// land gives the player a body where it is, or anywhere in its room. Where none fits, as at sea, it flies.
func (g *Game) land(anywhereInRoom bool) error {
	g.blocks.Follow(g.Player.Cell.Landblock())
	if err := g.blocks.Settle(context.Background()); err != nil {
		return err
	}
	body, err := g.findRoom(anywhereInRoom)
	if g.Flying = err != nil; errors.Is(err, physics.ErrNoRoom) || errors.Is(err, physics.ErrNoCell) {
		return nil
	}
	if err == nil {
		g.walker = movement.NewPlayer(body, g.abilities)
		g.Player, g.heading = g.walker.Drawn()
	}
	return err
}

func (g *Game) findRoom(anywhereInRoom bool) (physics.Body, error) {
	if anywhereInRoom {
		return physics.PlaceInRoom(&g.solids, g.figure, g.Player.Cell)
	}
	// A place given without a height may be inside a building that has no rooms, so try above it too.
	const storey, storeys = 2, 32
	at := g.Player
	for tries := 0; ; tries++ {
		body, err := physics.Place(&g.solids, g.figure, at)
		if !errors.Is(err, physics.ErrNoRoom) || at.Cell.Indoors() || tries == storeys {
			return body, err
		}
		at.Origin[2] += storey
	}
}

func (g *Game) walk(in Input, dt float64) error {
	g.follow.Adjust(in.LookRight, in.LookUp, in.Zoom)
	err := g.walker.Advance(&g.solids, movement.Intent{Forward: in.Forward, Right: in.Right, Turn: in.Turn, Run: !in.Slow, Jump: in.Jump}, dt)
	g.Player, g.heading = g.walker.Drawn()
	return err
}

// aim places the camera: in the head when flying, and otherwise as far behind the player as the walls allow.
func (g *Game) aim() {
	pivot := g.Player
	pivot.Origin = camera.Pivot(pivot.Origin)
	if g.Flying {
		g.View, g.EyeCell = camera.View{Eye: pivot.Origin, Forward: camera.Direction(g.heading, g.flyPitch)}, pivot.Cell
		return
	}
	g.View, g.EyeCell = g.follow.View(g.Player.Origin, g.heading), pivot.Cell
	// The sweep fails only where the ground is not loaded, and then nothing is known to be in the way.
	if eye, err := physics.SweepSphere(&g.solids, pivot, g.View.Eye.Sub(pivot.Origin), eyeRadius); err == nil {
		g.View.Eye, g.EyeCell = eye.Origin.Add(space.Offset(pivot.Cell.Landblock(), eye.Cell.Landblock())), eye.Cell
	}
}

// ShowsPlayer reports whether the camera is far enough from the player for it to be drawn.
func (g *Game) ShowsPlayer() bool {
	const nearest = 0.7
	return g.View.Eye.Sub(camera.Pivot(g.Player.Origin)).Len() > nearest
}
