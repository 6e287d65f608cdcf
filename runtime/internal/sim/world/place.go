package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// Resolve turns a place as a user gave it into a position to stand at, or returns cache.ErrAbsent. A room, or the
// landblock of a dungeon, gives a free piece of floor.
func (w *World) Resolve(place space.Place) (space.Position, error) {
	if !exact.Finite(place.Origin.Len(), place.Orientation.Len()) {
		return space.Position{}, fmt.Errorf("%v is not a place; give finite coordinates in metres", place.Position)
	}
	if place.Cell.Indoors() {
		return w.resolveRoom(place)
	}
	if place.WholeLandblock {
		at, found, err := w.dungeonStart(place.Cell.Landblock())
		if found || err != nil {
			return at, err
		}
	}
	at, err := w.OnGround(place.Position)
	if place.Exact {
		at.Origin[2] = max(at.Origin[2], place.Origin[2])
	}
	return at, err
}

func (w *World) resolveRoom(place space.Place) (space.Position, error) {
	cell, err := w.Cell(place.Cell)
	if err != nil || place.Exact {
		return place.Position, err
	}
	at, found, err := w.firstFloor([]space.CellID{place.Cell})
	if found || err != nil {
		return at, err
	}
	place.Origin = cell.Origin // no body fits, but one can still fly there
	return place.Position, nil
}

// dungeonStart finds a floor in a landblock that is there only for its dungeon.
func (w *World) dungeonStart(block space.Landblock) (at space.Position, found bool, err error) {
	interior, err := cache.Lookup[cache.Cells](w.Cache, block)
	if interior == nil {
		return at, false, err
	}
	outdoors, err := w.Cache.Outdoors(block)
	if err != nil || hasOutdoors(outdoors) {
		return at, false, err
	}
	// A room without portals is only a last resort, as nothing can be reached from it.
	var joined, sealed []space.CellID
	for _, cell := range interior.Cells {
		switch {
		case cell.Flags&cache.CellSeenOutside != 0:
		case cell.Portals.Count > 0:
			joined = append(joined, cell.ID)
		default:
			sealed = append(sealed, cell.ID)
		}
	}
	const maxTried = 64 // bounds the search of a landblock whose rooms are all unusable
	rooms := slices.Concat(joined, sealed)
	return w.firstFloor(rooms[:min(len(rooms), maxTried)])
}

// hasOutdoors reports whether a landblock's outdoors is meant to be visited. A dungeon's landblock has terrain too:
// sea, or at the edges of the map bare ground at height 0. ACE tells them apart in the same way, and knows of one
// island, in the far north-west, that is really so low.
func hasOutdoors(o *cache.Outdoors) bool {
	if o == nil || !slices.ContainsFunc(o.Terrain.Samples[:], func(s space.Sample) bool { return !s.Water() }) {
		return false
	}
	lowIsland := o.Terrain.Landblock.X() < 0x08 && o.Terrain.Landblock.Y() > 0xF8
	raised := slices.ContainsFunc(o.Terrain.Heights[:], func(height float32) bool { return height != 0 })
	return raised || lowIsland || len(o.Objects.Buildings) > 0
}

// firstFloor returns where the player can stand in the first room that has such a place. All are of one landblock.
func (w *World) firstFloor(rooms []space.CellID) (at space.Position, found bool, err error) {
	if len(rooms) == 0 {
		return at, false, nil
	}
	collider, err := w.Library.Collider(physics.PlayerSetup, 1)
	if err != nil {
		return at, false, err
	}
	block, err := w.Library.Load(rooms[0].Landblock())
	if err != nil {
		return at, false, err
	}
	var collision physics.World
	collision.Add(block)
	for _, room := range rooms {
		body, err := physics.PlaceInRoom(&collision, collider, room)
		if !errors.Is(err, physics.ErrNoRoom) && !errors.Is(err, physics.ErrNoCell) {
			return body.Position, err == nil, err
		}
	}
	return at, false, nil
}
