package worlddiff

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

// maxLocated is how many assets are traced to the landblocks that show them, which takes up to a millisecond each.
const maxLocated = 2000

func (d *Diff) locateAll(ctx context.Context) error {
	assets := 0
	for i := range d.Entries {
		if key := d.Entries[i].Key; !key.Kind.ByLandblock() && key.ID != cache.RegionID {
			assets++
		}
		if assets > maxLocated && (d.old.cache != nil || d.new.cache != nil) {
			d.Notes = append(d.Notes, fmt.Sprintf("Only the first %d assets were traced to landblocks; 'acbake where' traces any.", maxLocated))
			return nil // the landblocks come before all assets
		}
		if err := d.locate(&d.Entries[i]); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// locate gives an entry a place, and says how widely an asset appears.
func (d *Diff) locate(e *Entry) (err error) {
	s := d.new
	if s.cache == nil || e.Change == Removed && d.old.cache != nil {
		s = d.old
	}
	if e.Key.Kind.ByLandblock() {
		d.touched[e.Key.Landblock()] = true
		if e.Place == nil && s.cache != nil {
			e.Place, err = d.defaultPlace(s.cache, e.Key)
		}
		return err
	}
	if s.cache == nil || e.Key.ID == cache.RegionID {
		return nil
	}
	var blocks []space.Landblock
	blocks, e.Place, err = s.locateAsset(e.Key.ID)
	for _, block := range blocks {
		if _, known := d.touched[block]; !known {
			d.touched[block] = false
		}
	}
	if isModel := e.Key.Kind == cache.KindModel || e.Key.Kind == cache.KindCollision; isModel {
		e.Summary += "; stands in " + plural.Count(len(blocks), "landblock")
	} else if len(blocks) > 0 {
		e.Summary += "; appears in " + plural.Count(len(blocks), "landblock")
	}
	return err
}

// defaultPlace returns a landblock's first room for a change that lies indoors, and otherwise its middle.
func (d *Diff) defaultPlace(c *cache.Cache, key cache.Key) (*space.Position, error) {
	b, err := inspect.ReadLandblock(c, key.Landblock())
	switch {
	case b != nil && len(b.Interior.Cells) > 0 && (key.Kind == cache.KindCells || key.Kind == cache.KindRoutes && d.isDungeonChange(b, key)):
		return &space.Position{Cell: b.Interior.Cells[0].ID, Frame: b.Interior.Cells[0].Frame}, nil
	case b != nil && b.HasTerrain:
		return outdoorsAt(key.Landblock(), b.Terrain.Vertex(space.BlockVertices/2)), nil
	}
	return nil, err
}

// isDungeonChange reports whether a landblock's routes differ because of its dungeon, and not of the land above that.
func (d *Diff) isDungeonChange(b *inspect.Landblock, routes cache.Key) bool {
	differs := func(kind cache.Kind) bool {
		key := cache.BlockKey(kind, routes.Landblock())
		return d.digestsDiffer(d.old.line(key).Digest, d.new.line(key).Digest)
	}
	hasDungeon := len(b.Objects.Buildings) == 0 // as ACE decides it for a landblock with rooms
	return hasDungeon && (differs(cache.KindCells) || !differs(cache.KindTerrain) && !differs(cache.KindObjects))
}

// outdoorsAt keeps a point on the north or east edge just inside its landblock.
func outdoorsAt(block space.Landblock, at mgl32.Vec3) *space.Position {
	const farthest = space.BlockSize - 0.01
	at[0], at[1] = mgl32.Clamp(at[0], 0, farthest), mgl32.Clamp(at[1], 0, farthest)
	return &space.Position{Cell: block.CellAt(at[0], at[1]), Frame: space.Frame{Origin: at}}
}
