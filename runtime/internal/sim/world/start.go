package world

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

// home is Holtburg in the game's dats and the village in the demo's.
const home space.Landblock = 0xA9B4

// Start returns a place to stand: the best spot of the nearest landblock to home that has dry, gentle ground, or
// failing that a floor of the nearest dungeon.
func (w *World) Start() (space.Position, error) {
	var fallback, dungeon *space.Position
	for step := range stream.Rings(space.WorldBlocks) {
		block, inWorld := space.LandblockAt(home.X()+step.X, home.Y()+step.Y)
		if !inWorld || !w.Cache.Area.Contains(block) {
			continue
		}
		outdoors, err := w.Cache.Outdoors(block)
		if err != nil {
			return space.Position{}, err
		}
		if outdoors == nil {
			continue
		}
		spot, onLand := bestSpot(outdoors)
		if onLand {
			return spot, nil
		}
		fallback = cmp.Or(fallback, &spot)
		if dungeon == nil {
			floor, found, err := w.dungeonStart(block)
			if err != nil {
				return space.Position{}, err
			}
			if found {
				dungeon = &floor
			}
		}
	}
	fallback = cmp.Or(dungeon, fallback)
	if fallback == nil {
		return space.Position{}, fmt.Errorf("the cache in %s has no terrain; bake an area that has some with 'acbake build'", w.Cache.Dir())
	}
	return *fallback, nil
}

// bestSpot picks an inner vertex to start at. It prefers, in this order: dry and nearly level, clear of objects, on a
// road, and near the buildings.
func bestSpot(o *cache.Outdoors) (spot space.Position, onLand bool) {
	const wet, crowded, offRoad, gentle = 1e6, 1e4, 1e3, 0.85
	middle := mgl32.Vec2{space.BlockSize / 2, space.BlockSize / 2}
	if buildings := o.Objects.Buildings; len(buildings) > 0 {
		middle = mgl32.Vec2{}
		for _, b := range buildings {
			middle = middle.Add(b.Origin.Vec2().Mul(1 / float32(len(buildings))))
		}
	}
	least := float32(math.MaxFloat32)
	for i, sample := range o.Terrain.Samples {
		at := o.Terrain.Vertex(i)
		if min(at[0], at[1]) == 0 || max(at[0], at[1]) == space.BlockSize {
			continue
		}
		cost := min(at.Vec2().Sub(middle).Len(), offRoad-1)
		if sample.Water() || o.Terrain.Normals[i].Vec3()[2] < gentle {
			cost += wet
		}
		if sample.Road() == 0 {
			cost += offRoad
		}
		if isCrowded(o, at.Vec2()) {
			cost += crowded
		}
		if cost < least {
			least = cost
			spot = space.Position{Cell: o.Terrain.Landblock.CellAt(at[0], at[1]), Frame: space.Frame{Origin: at, Orientation: mgl32.QuatIdent()}}
		}
	}
	return spot, least < wet
}

func isCrowded(o *cache.Outdoors, at mgl32.Vec2) bool {
	const objectClearance, buildingClearance = 3, 9
	for placed := range o.Standing {
		if placed.Origin.Vec2().Sub(at).Len() < objectClearance {
			return true
		}
	}
	return slices.ContainsFunc(o.Objects.Buildings, func(b cache.Building) bool { return b.Origin.Vec2().Sub(at).Len() < buildingClearance })
}
