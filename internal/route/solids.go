package route

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// load adds to the plan's physics all that a body can meet between two positions.
func (p *plan) load(from, to space.Position) {
	const margin = 20 // metres, for detours and for what overhangs
	p.loadBlock(from.Cell.Landblock())
	if p.isSealed(from) {
		return
	}
	for landblock := range landblocksNear(boxAround(navmesh.PointOf(from), navmesh.PointOf(to)), margin) {
		p.loadBlock(landblock)
		baked, err := p.bakedRoutes(landblock)
		if p.fail(err) {
			return
		}
		for _, next := range overhanging(baked) {
			p.loadBlock(next)
		}
	}
}

func (p *plan) isSealed(at space.Position) bool {
	return !p.world.SeesOutside(at.Cell) && !p.hasBuildings(at.Cell.Landblock())
}

func (p *plan) hasBuildings(landblock space.Landblock) bool {
	objects, err := cache.Lookup[cache.Objects](p.cache, landblock)
	return !p.fail(err) && objects != nil && len(objects.Buildings) > 0
}

func (p *plan) loadBlock(landblock space.Landblock) {
	if p.world.Has(landblock) {
		return
	}
	solids, known := p.solids.Get(landblock)
	if !known {
		var err error
		if solids, err = p.library.Physics.Load(landblock); p.fail(err) {
			return
		}
		p.solids.Add(landblock, solids)
	}
	p.world.Add(solids)
}
