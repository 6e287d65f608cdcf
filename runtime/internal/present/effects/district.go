package effects

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

// district streams the troupes of the open air, or those of the interiors.
type district struct {
	stage    *System
	interior bool
	radius   int
	stream   *stream.Stream[*troupe]
	troupes  []*troupe // in order of landblock, whichever came first
}

func newDistrict(s *System, interior bool, radius int) *district {
	d := &district{stage: s, interior: interior, radius: radius}
	d.stream = stream.New(d, radius)
	return d
}

func (d *district) setRadius(radius int) {
	d.radius = radius
	d.stream.SetRadius(radius)
}

func (d *district) Load(block space.Landblock) (*troupe, error) {
	t := &troupe{block: block, interior: d.interior}
	if d.interior {
		return t, d.gatherInterior(t)
	}
	outdoors, err := d.stage.library.cache.Outdoors(block)
	if outdoors == nil {
		return t, err
	}
	for _, p := range outdoors.Objects.Statics {
		err = cmp.Or(err, d.enlist(t, p, block.CellAt(p.Origin[0], p.Origin[1]), 1))
	}
	for _, p := range outdoors.Scenery.Spawns {
		err = cmp.Or(err, d.enlist(t, p.Placed, block.CellAt(p.Origin[0], p.Origin[1]), p.Scale))
	}
	return t, err
}

func (d *district) gatherInterior(t *troupe) error {
	interior, err := cache.Lookup[cache.Cells](d.stage.library.cache, t.block)
	if interior == nil {
		return err
	}
	t.airy = map[space.CellID]bool{}
	for _, cell := range interior.Cells {
		if cell.Flags&cache.CellSeenOutside != 0 {
			t.airy[cell.ID] = true
		}
		for _, p := range cache.In(interior.Statics, cell.Statics) {
			err = cmp.Or(err, d.enlist(t, p, cell.ID, 1))
		}
	}
	return err
}

func (d *district) enlist(t *troupe, p cache.Placed, cell space.CellID, scale float32) error {
	if cache.IsMesh(p.Model) || !modest(p.Origin.Len(), scale) {
		return nil
	}
	r, err := d.stage.library.roles.get(p.Model)
	if r != nil {
		t.add(d.stage.cast(r, space.Position{Cell: cell, Frame: p.Frame}, scale, uint64(cell)<<32|uint64(len(t.statics))))
	}
	return err
}

func (d *district) find(block space.Landblock) (int, bool) {
	return slices.BinarySearchFunc(d.troupes, block, func(t *troupe, b space.Landblock) int { return cmp.Compare(t.block, b) })
}

func (d *district) Activate(block space.Landblock, t *troupe) {
	if len(t.statics)+len(t.airy) == 0 {
		return
	}
	for i := range t.statics {
		t.statics[i].prime()
	}
	i, _ := d.find(block)
	d.troupes = slices.Insert(d.troupes, i, t)
}

func (d *district) Unload(block space.Landblock, t *troupe) {
	if i, found := d.find(block); found && d.troupes[i] == t {
		t.sleep()
		d.troupes = slices.Delete(d.troupes, i, i+1)
	}
}

// follow takes in a few of the landblocks that are ready.
func (d *district) follow(centre space.Landblock) (err error) {
	const mostArrivals = 32
	d.stream.SetCentre(centre)
	for n, more := 0, true; n < mostArrivals && more && err == nil; n++ {
		more, err = d.stream.Poll()
	}
	return err
}

// shiftOf returns where a troupe's landblock lies, and false if it is in the spare ring beyond the radius.
func (d *district) shiftOf(t *troupe) (mgl32.Vec3, bool) {
	shift := space.Offset(d.stage.centre, t.block)
	return shift, larger(shift[0], shift[1]) <= float32(d.radius*space.BlockSize)
}

func (d *district) step(since float64) {
	for _, t := range d.troupes {
		shift, inRange := d.shiftOf(t)
		if eye := d.stage.moment.Eye.Sub(shift); inRange && t.distance2(eye) <= t.awakeWithin*t.awakeWithin {
			t.step(eye, since)
		} else {
			t.sleep()
		}
	}
}

func (d *district) show(v DrawSink) {
	for _, t := range d.troupes {
		if shift, inRange := d.shiftOf(t); inRange {
			t.show(v, d.stage.moment.Eye.Sub(shift), shift)
		}
	}
}

// airy reports whether an interior cell is one from which the open air can be seen.
func (d *district) airy(cell space.CellID) bool {
	i, found := d.find(cell.Landblock())
	return found && d.troupes[i].airy[cell]
}
