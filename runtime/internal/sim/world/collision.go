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
func (s *LazyCollision) Around(at space.Position, metres float32, use func(*physics.World) error) error {
	rings := 1 // for what overhangs from the next landblock
	if exact.Finite(metres) {
		rings = int(min(maxRings, 1+math.Round(float64(metres)/space.BlockSize+0.4)))
	}
	// A room belongs to one landblock, and may lie over another.
	over := at
	over.Cell = at.Cell.Landblock().Cell(1)
	over, _ = over.Rebased()

	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.loaded) > maxLoaded {
		s.world.Remove(s.loaded[0])
		s.loaded = s.loaded[1:]
	}
	if err := s.load(at.Cell.Landblock()); err != nil {
		return err
	}
	for step := range stream.Rings(rings) {
		if block, inWorld := space.LandblockAt(over.Cell.Landblock().X()+step.X, over.Cell.Landblock().Y()+step.Y); inWorld {
			if err := s.load(block); err != nil {
				return err
			}
		}
	}
	return use(&s.world)
}

func (s *LazyCollision) load(landblock space.Landblock) error {
	if s.world.Has(landblock) {
		return nil
	}
	block, err := s.library.Load(landblock)
	if err == nil {
		s.world.Add(block)
		s.loaded = append(s.loaded, landblock)
	}
	return err
}
