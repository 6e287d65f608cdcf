package inspect

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// Usage knows where each model, surface and texture appears. It belongs to one goroutine.
type Usage struct {
	cache   *cache.Cache
	ledger  [][]cache.Line
	baked   map[space.ID]bool
	users   map[space.ID][]space.ID        // the assets that name an id
	blocks  map[space.ID][]space.Landblock // the landblocks that name an id
	land    *cache.Land
	painted bool // whether blocks covers the terrain's textures yet
}

// NewUsage indexes a cache's ledger.
func NewUsage(c *cache.Cache, ledger [][]cache.Line) (*Usage, error) {
	u := &Usage{
		cache: c, ledger: ledger,
		baked: map[space.ID]bool{}, users: map[space.ID][]space.ID{}, blocks: map[space.ID][]space.Landblock{},
	}
	for line := range cache.Lines(ledger) {
		if line.Key.Kind.ByLandblock() {
			for _, id := range line.Uses {
				u.blocks[id] = append(u.blocks[id], line.Key.Landblock())
			}
			continue
		}
		u.baked[line.Key.ID] = u.baked[line.Key.ID] || line.Baked()
		for _, id := range line.Uses {
			u.users[id] = append(u.users[id], line.Key.ID)
		}
	}
	var err error
	u.land, err = cache.Get[cache.Land](c, cache.RegionID)
	return u, err
}

// Occurrences lists the landblocks in which an id appears.
type Occurrences struct {
	Landblocks []space.Landblock // in order
	containers map[space.ID]bool // the thing itself, and everything that shows it
}

// Find returns where an id appears: in scenery, objects, rooms or the terrain's paint.
func (u *Usage) Find(id space.ID) (Occurrences, error) {
	a := Occurrences{containers: map[space.ID]bool{id: true}}
	for queue := []space.ID{id}; len(queue) > 0; queue = queue[1:] {
		for _, user := range u.users[queue[0]] {
			if !a.containers[user] {
				a.containers[user], queue = true, append(queue, user)
			}
		}
	}
	if a.containers[cache.RegionID] && !u.painted {
		if err := u.indexPaint(); err != nil {
			return a, err
		}
	}
	var found [1 << 16 / 64]uint64
	for carrier := range a.containers {
		for _, block := range u.blocks[carrier] {
			found[block/64] |= 1 << (block % 64)
		}
	}
	for i, word := range found {
		for ; word != 0; word &= word - 1 {
			a.Landblocks = append(a.Landblocks, space.Landblock(i*64+bits.TrailingZeros64(word)))
		}
	}
	return a, nil
}

// indexPaint reads all terrain, so it waits until something in the Region is asked for.
func (u *Usage) indexPaint() error {
	u.painted = true
	for line := range cache.Lines(u.ledger) {
		if line.Key.Kind != cache.KindTerrain || !line.Baked() {
			continue
		}
		terrain, err := cache.Get[cache.Terrain](u.cache, line.Key.Landblock())
		if err != nil {
			return err
		}
		var ids []space.ID
		for i := range terrain.Cells {
			if i == 0 || terrain.Cells[i] != terrain.Cells[i-1] {
				ids = u.appendPaint(ids, terrain.Cells[i])
			}
		}
		for _, id := range ids {
			u.blocks[id] = append(u.blocks[id], terrain.Landblock)
		}
	}
	return nil
}

// appendPaint adds those of a cell's textures and masks that are not yet listed.
func (u *Usage) appendPaint(ids []space.ID, paint cache.Paint) []space.ID {
	add := func(id space.ID) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	add(u.land.TextureAt(paint.Base))
	for _, layer := range paint.Layers() {
		if layer.Corners() != 0 {
			add(u.land.TextureAt(layer.Texture))
			add(u.land.MaskAt(layer.Mask))
		}
	}
	return ids
}

// BlockOccurrence is how something appears in one landblock.
type BlockOccurrence struct {
	Landblock space.Landblock
	Count     int // of objects, rooms and terrain cells
	Teleloc   string
}

// In counts the occurrences in one of those landblocks.
func (u *Usage) In(a Occurrences, block space.Landblock) (BlockOccurrence, space.Position, error) {
	s, first := BlockOccurrence{Landblock: block}, space.Position{}
	b, err := ReadLandblock(u.cache, block)
	if b == nil {
		return s, first, err
	}
	see := func(cell space.CellID, at mgl32.Vec3, ids ...space.ID) {
		if slices.ContainsFunc(ids, func(id space.ID) bool { return a.containers[id] }) {
			s.Count++
			if s.Count == 1 {
				first = space.Position{Cell: cell, Frame: space.Frame{Origin: at}}
			}
		}
	}
	for placed := range b.Standing {
		see(block.CellAt(placed.Origin[0], placed.Origin[1]), placed.Origin, placed.Model)
	}
	for _, cell := range b.Interior.Cells {
		see(cell.ID, cell.Origin, append(slices.Clone(cache.In(b.Interior.Surfaces, cell.Surfaces)), cell.Environment)...)
		for _, placed := range cache.In(b.Interior.Statics, cell.Statics) {
			see(cell.ID, placed.Origin, placed.Model)
		}
	}
	for i := 0; i < len(b.Terrain.Cells) && b.HasTerrain && a.containers[cache.RegionID]; i++ {
		x, y := float32(i/space.BlockCells*space.CellSize+space.CellSize/2), float32(i%space.BlockCells*space.CellSize+space.CellSize/2)
		z, _ := b.Terrain.At(x, y)
		see(block.CellAt(x, y), mgl32.Vec3{x, y, z}, u.appendPaint(nil, b.Terrain.Cells[i])...)
	}
	s.Teleloc = Teleloc(first)
	return s, first, nil
}

// Teleloc returns the command that takes a server's administrator to a place, facing north.
func Teleloc(p space.Position) string {
	const restingHeight = 0.005
	p.Origin[2] += restingHeight
	p.Orientation = mgl32.QuatIdent()
	return "@teleloc " + p.String()
}

// Where prints the landblocks in which an id appears, and returns how many there are.
func Where(ctx context.Context, c *cache.Cache, id space.ID, p Printer) (int, error) {
	ledger, err := c.Ledger()
	if err != nil {
		return 0, err
	}
	u, err := NewUsage(c, ledger)
	if err != nil {
		return 0, err
	}
	if !u.baked[id] {
		return 0, fmt.Errorf("%v is %w in %s; give the id of a model, surface, texture or image", id, cache.ErrAbsent, c.Dir())
	}
	a, err := u.Find(id)
	if err != nil {
		return len(a.Landblocks), err
	}
	for _, block := range a.Landblocks {
		s, _, err := u.In(a, block)
		if err != nil {
			return len(a.Landblocks), err
		}
		p.line(s, "%v  %10s  %s", s.Landblock, plural.Count(s.Count, "time"), s.Teleloc)
		if err := ctx.Err(); err != nil {
			return len(a.Landblocks), err
		}
		if err := p.Out.Err(); err != nil {
			return len(a.Landblocks), err
		}
	}
	return len(a.Landblocks), nil
}
