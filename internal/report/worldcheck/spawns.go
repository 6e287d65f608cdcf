package worldcheck

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/acesql"
	"github.com/derethkit/derethkit/internal/physics"
)

const (
	// probeHeight is where an object is taken to be, in metres above its origin, which lies on the floor.
	probeHeight = 0.4
	// probeReach is how far it must be inside something. A door stands on the very edge of its room.
	probeReach = 0.05
	// wadingDepth is how far things sink into water.
	wadingDepth = 0.9
)

// Spawns is what a server puts into the world before the edits, and after them.
type Spawns struct {
	Old, New []acesql.Instance
}

// ReadSpawns reads SQL files, or folders of them. Without oldPaths, the older world has the same spawns.
func ReadSpawns(paths, oldPaths []string, warn func(text string)) (Spawns, error) {
	if len(oldPaths) > 0 && len(paths) == 0 {
		return Spawns{}, errors.New("there are old spawns, but no new ones to compare them with; give --spawns too")
	}
	now, err := acesql.ReadFiles(paths, warn)
	if err != nil || len(oldPaths) == 0 {
		return Spawns{Old: now, New: now}, err
	}
	// The change under test may be the one that mends an old file. Leaving that out can only turn warnings into errors.
	old, err := acesql.ReadValidFiles(oldPaths, warn, func(err error) {
		warn(fmt.Sprintf("an old file cannot be read, so all of its spawns count as new: %v", err))
	})
	return Spawns{Old: old, New: now}, err
}

func byLandblock(spawns []acesql.Instance) map[space.Landblock][]acesql.Instance {
	byBlock := map[space.Landblock][]acesql.Instance{}
	for _, s := range spawns {
		byBlock[s.Cell.Landblock()] = append(byBlock[s.Cell.Landblock()], s)
	}
	return byBlock
}

func (k *checker) checkSpawns(ctx context.Context, spawns Spawns) error {
	byWorld := map[*world]map[space.Landblock][]acesql.Instance{k.old: byLandblock(spawns.Old), k.now: byLandblock(spawns.New)}
	for _, block := range slices.Sorted(maps.Keys(byWorld[k.now])) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := k.apply(func(w *world) ([]Finding, error) { return w.checkSpawns(byWorld[w][block]) }); err != nil {
			return err
		}
	}
	return nil
}

// checkSpawns applies the rule spawn to the spawns of one landblock.
func (w *world) checkSpawns(spawns []acesql.Instance) (findings []Finding, err error) {
	solids := new(physics.World)
	for _, s := range spawns {
		if err := w.loadAround(solids, s.Position); err != nil {
			return nil, err
		}
		f, err := w.checkSpawn(solids, s.Position)
		if err != nil {
			return nil, err
		}
		if f.rule != "" {
			findings = append(findings, Finding{
				Rule: Spawn, ID: s.GUID, Place: s.Position, metres: f.metres,
				Message: fmt.Sprintf("%v %s (%s, line %d)", s, f.text, s.File, s.Line),
			})
		}
	}
	return findings, nil
}

// loadAround loads a position's landblock, and outdoors any other that is near enough for its objects to reach it.
func (w *world) loadAround(solids *physics.World, at space.Position) error {
	blocks := []space.Landblock{at.Cell.Landblock()}
	for _, corner := range [...]mgl32.Vec3{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		near := at
		near.Origin = at.Origin.Add(corner.Mul(space.CellSize))
		near, _ = near.Rebased()
		blocks = append(blocks, near.Cell.Landblock())
	}
	for _, id := range blocks {
		if solids.Has(id) {
			continue
		}
		block, err := w.library.Load(id)
		if err != nil {
			return err
		}
		solids.Add(block)
	}
	return nil
}

// checkSpawn returns what is wrong at a position, unless a point right beside it is free.
func (w *world) checkSpawn(solids *physics.World, at space.Position) (first fault, err error) {
	if !solids.HasCell(at.Cell) {
		return fault{Spawn, 0, fmt.Sprintf("is in cell %v, which does not exist", at.Cell)}, nil
	}
	for i, aside := range [...]mgl32.Vec2{{}, {-probeReach, 0}, {probeReach, 0}, {0, -probeReach}, {0, probeReach}} {
		probe := at
		probe.Origin = at.Origin.Add(aside.Vec3(probeHeight))
		f, err := w.checkPoint(solids, probe)
		if f.rule == "" {
			return fault{}, err
		}
		if i == 0 {
			first = f
		}
	}
	return first, nil
}

func (w *world) checkPoint(solids *physics.World, probe space.Position) (fault, error) {
	at, err := solids.Locate(probe)
	if errors.Is(err, physics.ErrNotLoaded) {
		return fault{Spawn, 0, "is far outside its landblock"}, nil
	} else if err != nil {
		return fault{Spawn, 0, "is inside a wall, or beyond it: no cell holds it"}, nil
	}
	if at.Cell.Outdoors() {
		depth, err := w.depthUnderground(at)
		if err != nil {
			return fault{}, err
		} else if depth > 0 {
			return fault{Spawn, depth, fmt.Sprintf("is %.1f m underground", depth+probeHeight)}, nil
		}
	}
	switch {
	case solids.IsSolid(at):
		return fault{Spawn, 0, "is inside a wall or an object"}, nil
	case probe.Cell.Indoors() && at.Cell.Outdoors():
		return fault{Spawn, 0, fmt.Sprintf("is outdoors, and not in its room %v", probe.Cell)}, nil
	}
	return fault{}, nil
}

// depthUnderground returns how far an outdoor position is under the ground, or 0 if it is not or is only wading.
func (w *world) depthUnderground(at space.Position) (float32, error) {
	terrain, err := w.terrainOf(at.Cell.Landblock())
	if terrain == nil {
		return 0, err
	}
	ground, _ := terrain.At(at.Origin[0], at.Origin[1])
	depth, cell := ground-at.Origin[2], int(uint16(at.Cell))-1
	for _, v := range space.CornerVertices(cell/space.BlockCells, cell%space.BlockCells) {
		if terrain.Samples[v].Water() && depth < wadingDepth {
			return 0, nil
		}
	}
	return max(depth, 0), nil
}
