package world

import (
	"math"
	"sync"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

const (
	maxRings  = 4   // beyond the longest sweep
	maxLoaded = 256 // landblocks
)

// LazyCollision is collision that loads when it is asked for, for callers that jump about the world and can wait. It is safe
// for concurrent use.
type LazyCollision struct {
	library *physics.Library

	mu     sync.Mutex
	world  physics.World
	loaded []space.Landblock // the oldest first
}

// NewLazyCollision returns collision with nothing loaded yet.
func NewLazyCollision(library *physics.Library) *LazyCollision {
	return &LazyCollision{library: library}
}

// Around loads all that a move of some metres from a position can hit, and calls use with that physics world.
func (c *LazyCollision) Around(at space.Position, metres float32, use func(*physics.World) error) error {
	rings := 1 // for what overhangs from the next landblock
	if exact.Finite(metres) {
		rings = int(min(maxRings, 1+math.Round(float64(metres)/space.BlockSize+0.4)))
	}
	// A room belongs to one landblock, and may lie over another.
	over := at
	over.Cell = at.Cell.Landblock().Cell(1)
	over, _ = over.Rebased()

	c.mu.Lock()
	defer c.mu.Unlock()
	for len(c.loaded) > maxLoaded {
		c.world.Remove(c.loaded[0])
		c.loaded = c.loaded[1:]
	}
	if err := c.load(at.Cell.Landblock()); err != nil {
		return err
	}
	for step := range stream.Rings(rings) {
		if block, inWorld := space.LandblockAt(over.Cell.Landblock().X()+step.X, over.Cell.Landblock().Y()+step.Y); inWorld {
			if err := c.load(block); err != nil {
				return err
			}
		}
	}
	return use(&c.world)
}

func (c *LazyCollision) load(landblock space.Landblock) error {
	if c.world.Has(landblock) {
		return nil
	}
	block, err := c.library.Load(landblock)
	if err == nil {
		c.world.Add(block)
		c.loaded = append(c.loaded, landblock)
	}
	return err
}
