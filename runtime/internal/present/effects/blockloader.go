package effects

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

// blockLoader streams the animated static objects of landblocks, either outdoors or indoors.
type blockLoader struct {
	system   *System
	interior bool
	radius   int
	stream   *stream.Stream[*blockEffects]
	blocks   []*blockEffects // sorted by landblock, so that the order of loading does not matter
}

func newBlockLoader(s *System, interior bool, radius int) *blockLoader {
	d := &blockLoader{system: s, interior: interior, radius: radius}
	d.stream = stream.New(d, radius)
	return d
}

func (d *blockLoader) setRadius(radius int) {
	d.radius = radius
	d.stream.SetRadius(radius)
}

func (d *blockLoader) Load(block space.Landblock) (*blockEffects, error) {
	t := &blockEffects{block: block, interior: d.interior}
	if d.interior {
		return t, d.loadInterior(t)
	}
	outdoors, err := d.system.library.cache.Outdoors(block)
	if outdoors == nil {
		return t, err
	}
	for _, p := range outdoors.Objects.Statics {
		err = cmp.Or(err, d.addStatic(t, p, block.CellAt(p.Origin[0], p.Origin[1]), 1))
	}
	for _, p := range outdoors.Scenery.Spawns {
		err = cmp.Or(err, d.addStatic(t, p.Placed, block.CellAt(p.Origin[0], p.Origin[1]), p.Scale))
	}
	return t, err
}

func (d *blockLoader) loadInterior(t *blockEffects) error {
	interior, err := cache.Lookup[cache.Cells](d.system.library.cache, t.block)
	if interior == nil {
		return err
	}
	t.seenOutside = map[space.CellID]bool{}
	for _, cell := range interior.Cells {
		if cell.Flags&cache.CellSeenOutside != 0 {
			t.seenOutside[cell.ID] = true
		}
		for _, p := range cache.In(interior.Statics, cell.Statics) {
			err = cmp.Or(err, d.addStatic(t, p, cell.ID, 1))
		}
	}
	return err
}

func (d *blockLoader) addStatic(t *blockEffects, p cache.Placed, cell space.CellID, scale float32) error {
	if cache.IsMesh(p.Model) || !inRange(p.Origin.Len(), scale) {
		return nil
	}
	r, err := d.system.library.prototypes.get(p.Model)
	if r != nil {
		t.add(d.system.instantiate(r, space.Position{Cell: cell, Frame: p.Frame}, scale, uint64(cell)<<32|uint64(len(t.statics))))
	}
	return err
}

func (d *blockLoader) find(block space.Landblock) (int, bool) {
	return slices.BinarySearchFunc(d.blocks, block, func(t *blockEffects, b space.Landblock) int { return cmp.Compare(t.block, b) })
}

func (d *blockLoader) Activate(block space.Landblock, t *blockEffects) {
	if len(t.statics)+len(t.seenOutside) == 0 {
		return
	}
	for i := range t.statics {
		t.statics[i].prewarm()
	}
	i, _ := d.find(block)
	d.blocks = slices.Insert(d.blocks, i, t)
}

func (d *blockLoader) Unload(block space.Landblock, t *blockEffects) {
	if i, found := d.find(block); found && d.blocks[i] == t {
		t.sleep()
		d.blocks = slices.Delete(d.blocks, i, i+1)
	}
}

// poll moves the centre and activates some of the landblocks that have loaded.
func (d *blockLoader) poll(centre space.Landblock) (err error) {
	const maxBlocksPerStep = 32
	d.stream.SetCentre(centre)
	for n, more := 0, true; n < maxBlocksPerStep && more && err == nil; n++ {
		more, err = d.stream.Poll()
	}
	return err
}

// offsetOf returns the offset of a block from the centre, and false if it lies beyond the radius and is only kept
// loaded.
func (d *blockLoader) offsetOf(t *blockEffects) (mgl32.Vec3, bool) {
	shift := space.Offset(d.system.centre, t.block)
	return shift, maxAbs(shift[0], shift[1]) <= float32(d.radius*space.BlockSize)
}

func (d *blockLoader) step(since float64) {
	for _, t := range d.blocks {
		shift, withinRadius := d.offsetOf(t)
		if eye := d.system.frame.Eye.Sub(shift); withinRadius && t.distance2(eye) <= t.wakeDistance*t.wakeDistance {
			t.step(eye, since)
		} else {
			t.sleep()
		}
	}
}

func (d *blockLoader) submit(v DrawSink) {
	for _, t := range d.blocks {
		if shift, withinRadius := d.offsetOf(t); withinRadius {
			t.submit(v, d.system.frame.Eye.Sub(shift), shift)
		}
	}
}

// seenOutside reports whether an interior cell is one from which the outdoors can be seen.
func (d *blockLoader) seenOutside(cell space.CellID) bool {
	i, found := d.find(cell.Landblock())
	return found && d.blocks[i].seenOutside[cell]
}
