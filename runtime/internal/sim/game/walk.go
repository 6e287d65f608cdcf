package game

import (
	"context"
	"errors"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

const (
	// collisionRadius keeps a whole landblock loaded ahead of the player, which is ten seconds at the fastest run.
	collisionRadius = 1
)

// collisionLoader streams landblocks into a physics world.
type collisionLoader struct {
	*physics.Library
	world *physics.World
}

func (l collisionLoader) Activate(_ space.Landblock, b *physics.Block) { l.world.Add(b) }

func (l collisionLoader) Unload(block space.Landblock, _ *physics.Block) { l.world.Remove(block) }

// streamCollision takes in what has loaded, without waiting.
func (g *Game) streamCollision() error {
	g.blocks.SetCentre(g.Player.Cell.Landblock())
	for {
		if took, err := g.blocks.Poll(); !took || err != nil {
			return err
		}
	}
}

func (g *Game) settleCollision() error {
	g.blocks.SetCentre(g.Player.Cell.Landblock())
	return g.blocks.WaitLoaded(context.Background())
}

// land gives the player a body where it is. Where none fits, as at sea, it flies.
func (g *Game) land() error {
	if err := g.settleCollision(); err != nil {
		return err
	}
	body, err := g.findRoom()
	g.Flying = err != nil
	if errors.Is(err, physics.ErrNoRoom) || errors.Is(err, physics.ErrNoCell) {
		return nil
	}
	if err == nil {
		g.control(body)
	}
	return err
}

func (g *Game) control(body physics.Body) {
	g.walker = movement.NewController(body, g.abilities)
	g.walker.OnStep, g.walker.OnJump, g.walker.Animator = g.trace, g.leapt, g.character.animator
	g.Player, g.heading = g.walker.Interpolated()
}

func (g *Game) findRoom() (physics.Body, error) {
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
	err := g.walker.Advance(&g.solids, movement.Intent{Forward: in.Forward, Right: in.Right, Turn: in.Turn, SpeedFactor: in.Haste, Run: !in.Slow, Jump: in.Jump}, dt)
	g.Player, g.heading = g.walker.Interpolated()
	return err
}
