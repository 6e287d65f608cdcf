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
	l := &blockLoader{system: s, interior: interior, radius: radius}
	l.stream = stream.New(l, radius)
	return l
}

func (l *blockLoader) setRadius(radius int) {
	l.radius = radius
	l.stream.SetRadius(radius)
}

func (l *blockLoader) Load(block space.Landblock) (*blockEffects, error) {
	fx := &blockEffects{block: block, interior: l.interior}
	if l.interior {
		return fx, l.loadInterior(fx)
	}
	outdoors, err := l.system.library.cache.Outdoors(block)
	if outdoors == nil {
		return fx, err
	}
	for _, p := range outdoors.Objects.Statics {
		if err := l.addStatic(fx, p, block.CellAt(p.Origin[0], p.Origin[1]), 1); err != nil {
			return fx, err
		}
	}
	for _, p := range outdoors.Scenery.Spawns {
		if err := l.addStatic(fx, p.Placed, block.CellAt(p.Origin[0], p.Origin[1]), p.Scale); err != nil {
			return fx, err
		}
	}
	return fx, nil
}

func (l *blockLoader) loadInterior(fx *blockEffects) error {
	interior, err := cache.Lookup[cache.Cells](l.system.library.cache, fx.block)
	if interior == nil {
		return err
	}
	fx.seenOutside = map[space.CellID]bool{}
	for _, cell := range interior.Cells {
		if cell.Flags&cache.CellSeenOutside != 0 {
			fx.seenOutside[cell.ID] = true
		}
		for _, p := range cache.In(interior.Statics, cell.Statics) {
			if err := l.addStatic(fx, p, cell.ID, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *blockLoader) addStatic(fx *blockEffects, p cache.Placed, cell space.CellID, scale float32) error {
	if cache.IsMesh(p.Model) || !inRange(p.Origin.Len(), scale) {
		return nil
	}
	proto, err := l.system.library.prototypes.get(p.Model)
	if proto != nil {
		fx.add(l.system.instantiate(proto, space.Position{Cell: cell, Frame: p.Frame}, scale, uint64(cell)<<32|uint64(len(fx.statics))))
	}
	return err
}

func (l *blockLoader) find(block space.Landblock) (int, bool) {
	return slices.BinarySearchFunc(l.blocks, block, func(fx *blockEffects, b space.Landblock) int { return cmp.Compare(fx.block, b) })
}

func (l *blockLoader) Activate(block space.Landblock, fx *blockEffects) {
	if len(fx.statics)+len(fx.seenOutside) == 0 {
		return
	}
	for i := range fx.statics {
		fx.statics[i].prewarm()
	}
	i, _ := l.find(block)
	l.blocks = slices.Insert(l.blocks, i, fx)
}

func (l *blockLoader) Unload(block space.Landblock, fx *blockEffects) {
	if i, found := l.find(block); found && l.blocks[i] == fx {
		fx.sleep()
		l.blocks = slices.Delete(l.blocks, i, i+1)
	}
}

// poll moves the centre and activates some of the landblocks that have loaded.
func (l *blockLoader) poll(centre space.Landblock) (err error) {
	const maxBlocksPerStep = 32
	l.stream.SetCentre(centre)
	for n, more := 0, true; n < maxBlocksPerStep && more && err == nil; n++ {
		more, err = l.stream.Poll()
	}
	return err
}

// offsetOf returns the offset of a block from the centre, and false if it lies beyond the radius and is only kept
// loaded.
func (l *blockLoader) offsetOf(fx *blockEffects) (mgl32.Vec3, bool) {
	shift := space.Offset(l.system.centre, fx.block)
	return shift, maxAbs(shift[0], shift[1]) <= float32(l.radius*space.BlockSize)
}

func (l *blockLoader) step(since float64) {
	for _, fx := range l.blocks {
		shift, withinRadius := l.offsetOf(fx)
		if eye := l.system.frame.Eye.Sub(shift); withinRadius && fx.distance2(eye) <= fx.wakeDistance*fx.wakeDistance {
			fx.step(eye, since)
		} else {
			fx.sleep()
		}
	}
}

func (l *blockLoader) submit(sink DrawSink) {
	for _, fx := range l.blocks {
		if shift, withinRadius := l.offsetOf(fx); withinRadius {
			fx.submit(sink, l.system.frame.Eye.Sub(shift), shift)
		}
	}
}

// seenOutside reports whether an interior cell is one from which the outdoors can be seen.
func (l *blockLoader) seenOutside(cell space.CellID) bool {
	i, found := l.find(cell.Landblock())
	return found && l.blocks[i].seenOutside[cell]
}
