// Package world is an open cache as the game sees it: the ground, the sky and where to start.
package world

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/models"
)

// World is safe for concurrent use.
type World struct {
	Cache    *cache.Cache
	Land     *cache.Land
	Sky      *cache.Sky
	Calendar *cache.Calendar
	Library  *physics.Library
	Models   *models.Library
	Tables   Tables

	grounds [64]atomic.Pointer[space.Ground] // the latest read, by the low bits of X and Y
}

// Open opens the cache in a folder.
func Open(dir string) (*World, error) {
	c, err := cache.Open(dir)
	if err != nil {
		return nil, err
	}
	w := &World{Cache: c, Library: physics.NewLibrary(c), Models: models.NewLibrary(c), Tables: newTables(c)}
	var errLand, errSky, errCalendar error
	w.Land, errLand = cache.Get[cache.Land](c, cache.RegionID)
	w.Sky, errSky = cache.Get[cache.Sky](c, cache.RegionID)
	w.Calendar, errCalendar = cache.Get[cache.Calendar](c, cache.RegionID)
	if err := cmp.Or(errLand, errSky, errCalendar); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return w, nil
}

// Ground returns a landblock's ground, or cache.ErrAbsent.
func (w *World) Ground(block space.Landblock) (*space.Ground, error) {
	slot := &w.grounds[block.X()%8*8+block.Y()%8]
	if g := slot.Load(); g != nil && g.Landblock == block {
		return g, nil
	}
	terrain, err := cache.Get[cache.Terrain](w.Cache, block)
	if err != nil {
		return nil, err
	}
	slot.Store(&terrain.Ground)
	return &terrain.Ground, nil
}

// OnGround moves an outdoor position into the landblock that holds it and onto the ground, or returns
// cache.ErrAbsent.
func (w *World) OnGround(p space.Position) (space.Position, error) {
	p, inWorld := p.Rebased()
	if !inWorld {
		return p, fmt.Errorf("%v is beyond the edge of the world and so %w; choose a place within it", p, cache.ErrAbsent)
	}
	ground, err := w.Ground(p.Cell.Landblock())
	if err == nil {
		p.Origin[2], _ = ground.At(p.Origin[0], p.Origin[1])
	}
	return p, err
}

// Cell returns an interior cell, or cache.ErrAbsent.
func (w *World) Cell(id space.CellID) (*cache.Cell, error) {
	cells, err := cache.Lookup[cache.Cells](w.Cache, id.Landblock())
	if err != nil {
		return nil, err
	}
	if cells != nil && cells.Find(id) != nil {
		return cells.Find(id), nil
	}
	return nil, fmt.Errorf("cell %v is %w in %s; 'acbake show cells' lists those that are", id, cache.ErrAbsent, w.Cache.Dir())
}

// Explain turns physics.ErrNoCell into cache.ErrAbsent with a next step, and leaves other errors alone.
func (w *World) Explain(err error) error {
	if errors.Is(err, physics.ErrNoCell) {
		return fmt.Errorf("%w, so the place is %w in %s; 'acbake show cells' and 'acbake show terrain' list those that are", err, cache.ErrAbsent, w.Cache.Dir())
	}
	return err
}

// DayGroup returns one of the sky's day groups, or cache.ErrAbsent.
func (w *World) DayGroup(index int) (*cache.DayGroup, error) {
	if index < 0 || index >= len(w.Sky.Groups) {
		return nil, fmt.Errorf("day group %d is %w in %s, which has %d counted from 0; 'acbake show sky' lists them",
			index, cache.ErrAbsent, w.Cache.Dir(), len(w.Sky.Groups))
	}
	return &w.Sky.Groups[index], nil
}
