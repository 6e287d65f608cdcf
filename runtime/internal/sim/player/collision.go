package player

import (
	"context"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// collisionRadius keeps a whole landblock loaded ahead of the player, which is ten seconds at the fastest run.
const collisionRadius = 1

// collisionLoader streams landblocks into a physics world.
type collisionLoader struct {
	*physics.Library
	world *physics.World
}

func (l collisionLoader) Activate(_ space.Landblock, b *physics.Block) { l.world.Add(b) }

func (l collisionLoader) Unload(block space.Landblock, _ *physics.Block) { l.world.Remove(block) }

// Solids returns the collision around the player.
func (p *Player) Solids() *physics.World { return &p.solids }

// streamCollision takes in what has loaded, without waiting.
func (p *Player) streamCollision() error {
	p.blocks.SetCentre(p.At.Cell.Landblock())
	for {
		if took, err := p.blocks.Poll(); !took || err != nil {
			return err
		}
	}
}

// awaitNearCollision waits if the body has come close to a landblock that is still loading, whose edge would stop it like
// a wall. That takes a very slow disk, or steps that are much faster than real time.
func (p *Player) awaitNearCollision() error {
	const reach = 30 // metres, which allows for what overhangs an edge
	for block := range p.Position().LandblocksWithin(reach) {
		if !p.blocks.Has(block) {
			return p.AwaitCollision()
		}
	}
	return nil
}

// AwaitCollision waits until all around the player has loaded.
func (p *Player) AwaitCollision() error {
	p.blocks.SetCentre(p.At.Cell.Landblock())
	return p.blocks.WaitLoaded(context.Background())
}

// ReloadCollision drops all collision, since what is kept depends on where the player has been.
func (p *Player) ReloadCollision() { p.blocks.Reload() }

// SetWorld replaces the collision with that of another world, and waits for it. The body stays as it is.
func (p *Player) SetWorld(w *world.World) error {
	p.blocks.Close()
	p.world, p.setup, p.blocks = w, 0, stream.New(collisionLoader{w.Library, &p.solids}, collisionRadius)
	return p.AwaitCollision()
}

// AppendLandblocks adds the baked landblocks whose collision is around the player, nearest first. It reports false
// while some are still loading.
func (p *Player) AppendLandblocks(to []space.Landblock) (_ []space.Landblock, complete bool) {
	for block := range p.blocks.Resident {
		if p.world.Cache.Area.Contains(block) {
			to = append(to, block)
		}
	}
	return to, p.blocks.Loaded(collisionRadius)
}
