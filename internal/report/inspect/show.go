// Package inspect looks into a cache for acbake: what a landblock holds, where a model appears, and GLB export.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/route"
)

// Printer takes each line both as a value for JSON and as text, and prints the one that was asked for.
type Printer struct {
	Out  *cli.Output
	JSON bool
}

func (p Printer) line(value any, format string, args ...any) {
	if p.JSON {
		_, _ = p.Out.Write(append(fields.AppendJSON(nil, value), '\n')) // Out keeps the error
	} else {
		p.Out.Line(format, args...)
	}
}

// Topics lists what Show can show of a landblock.
func Topics() []string {
	return []string{"terrain", "scenery", "objects", "cells", "collision", "routes"}
}

// Show prints one topic of some landblocks, or of all if none is given. A landblock that is not in the cache
// gives cache.ErrAbsent, after the others have been shown.
func Show(ctx context.Context, c *cache.Cache, topic string, blocks []space.Landblock, p Printer) error {
	land, err := cache.Get[cache.Land](c, cache.RegionID)
	if err != nil {
		return err
	}
	if topic == "routes" {
		if err := route.Require(c); err != nil {
			return err
		}
	}
	tp := topicPrinter{cache: c, land: land, Printer: p, collisions: map[space.ID]*cache.Collision{}, tiles: map[space.ID]*cache.Routes{}}
	named := blocks != nil
	if !named {
		blocks = slices.Collect(c.Area.Landblocks())
	}
	var absent []error
	for _, block := range blocks {
		found, err := tp.show(topic, block)
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.Out.Err(); err != nil {
			return err
		}
		if named && !found {
			absent = append(absent, absentBlock(c, block))
		}
	}
	return errors.Join(absent...)
}

func absentBlock(c *cache.Cache, block space.Landblock) error {
	return fmt.Errorf("landblock %v is %w in %s; check the id and the area that was baked", block, cache.ErrAbsent, c.Dir())
}

// Landblock is all that a cache has for one landblock.
type Landblock struct {
	cache.Outdoors
	HasTerrain bool
	Interior   cache.Cells
}

// ReadLandblock returns nil if the cache has nothing at all for the landblock.
func ReadLandblock(c *cache.Cache, block space.Landblock) (*Landblock, error) {
	outdoors, err := c.Outdoors(block)
	if err != nil {
		return nil, err
	}
	interior, err := cache.Lookup[cache.Cells](c, block)
	if err != nil {
		return nil, err
	}
	b := &Landblock{Interior: *cmp.Or(interior, new(cache.Cells))}
	if outdoors != nil {
		b.Outdoors, b.HasTerrain = *outdoors, true
		return b, nil
	}
	objects, err := cache.Lookup[cache.Objects](c, block)
	if objects == nil && interior == nil || err != nil {
		return nil, err
	}
	b.Objects = *cmp.Or(objects, new(cache.Objects))
	return b, nil
}

type topicPrinter struct {
	Printer
	cache      *cache.Cache
	land       *cache.Land
	collisions map[space.ID]*cache.Collision
	tiles      map[space.ID]*cache.Routes
}

func (tp *topicPrinter) show(topic string, block space.Landblock) (found bool, err error) {
	b, err := ReadLandblock(tp.cache, block)
	if b == nil {
		return false, err
	}
	switch topic {
	case "terrain":
		if !b.HasTerrain {
			return false, nil
		}
		tp.terrain(&b.Terrain)
	case "scenery":
		tp.scenery(block, b.Scenery.Spawns)
	case "objects":
		tp.objects(block, &b.Objects)
	case "cells":
		tp.cells(block, &b.Interior)
	case "collision":
		err = tp.collision(block, b)
	case "routes":
		err = tp.routes(block)
	}
	return true, err
}

// placedModel is a model and its place, under the keys of the conformance files.
type placedModel struct {
	Landblock space.Landblock
	Object    space.ID
	Position  mgl32.Vec3
	Rotation  mgl32.Quat
	Scale     float32
}

func newPlacedModel(block space.Landblock, p cache.Placed, scale float32) placedModel {
	return placedModel{block, p.Model, p.Origin, p.Orientation, scale}
}

func (s placedModel) String() string {
	return fmt.Sprintf("%v  %v at %7.2f %7.2f %7.2f  heading %3.0f  scale %.2f", s.Landblock, s.Object,
		s.Position[0], s.Position[1], s.Position[2], space.Frame{Orientation: s.Rotation}.Heading(), s.Scale)
}

func (tp *topicPrinter) scenery(block space.Landblock, spawns []cache.Spawn) {
	type line struct {
		placedModel
		ID cache.SpawnID
	}
	for _, spawn := range spawns {
		at := newPlacedModel(block, spawn.Placed, spawn.Scale)
		tp.line(line{at, spawn.ID}, "%v", at)
	}
}

func (tp *topicPrinter) objects(block space.Landblock, o *cache.Objects) {
	type line struct {
		placedModel
		Kind    string
		Portals []cache.BuildingPortal
	}
	for _, b := range o.Buildings {
		at := newPlacedModel(block, b.Placed, 1)
		tp.line(line{at, "building", b.Portals}, "%v  building with %s", at, plural.Count(len(b.Portals), "portal"))
	}
	for _, p := range o.Statics {
		at := newPlacedModel(block, p, 1)
		tp.line(line{at, "static", nil}, "%v  static", at)
	}
}

func (tp *topicPrinter) cells(block space.Landblock, interior *cache.Cells) {
	type portal struct {
		To                   *space.CellID // nil for the open air
		Polygon, OtherPortal uint16
		Flags                cache.PortalFlags
	}
	type line struct {
		Landblock   space.Landblock
		Cell        space.CellID
		Environment space.ID
		Shape       uint32
		Position    mgl32.Vec3
		Rotation    mgl32.Quat
		SeenOutside bool
		Surfaces    []space.ID
		Portals     []portal
		Visible     []space.CellID
		Objects     []placedModel
	}
	for _, c := range interior.Cells {
		l := line{
			Landblock: block, Cell: c.ID, Environment: c.Environment, Shape: c.Shape, Position: c.Origin, Rotation: c.Orientation,
			SeenOutside: c.Flags&cache.CellSeenOutside != 0, Surfaces: cache.In(interior.Surfaces, c.Surfaces),
		}
		var ways []string
		for _, p := range cache.In(interior.Portals, c.Portals) {
			to, way := (*space.CellID)(nil), "outside"
			if !p.LeadsOutside() {
				to, way = new(block.Cell(uint16(p.Cell))), fmt.Sprintf("%04X", uint16(p.Cell))
			}
			l.Portals, ways = append(l.Portals, portal{to, p.Polygon, p.OtherPortal, p.Flags}), append(ways, way)
		}
		for _, number := range cache.In(interior.Visible, c.Visible) {
			l.Visible = append(l.Visible, block.Cell(uint16(number)))
		}
		for _, p := range cache.In(interior.Statics, c.Statics) {
			l.Objects = append(l.Objects, newPlacedModel(block, p, 1))
		}
		tp.line(l, "%v  shape %v/%d at %7.2f %7.2f %7.2f  %s  sees %d  leads to %s", c.ID, c.Environment, c.Shape,
			c.Origin[0], c.Origin[1], c.Origin[2], plural.Count(len(l.Objects), "object"), len(l.Visible), cmp.Or(strings.Join(ways, ", "), "nothing"))
	}
}
