package route

import (
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// search returns a corridor between two spots, or nil.
func (p *plan) search(from, to spot) []step {
	stages := p.stagesBetween(from, to)
	if stages == nil {
		return nil
	}
	g := newGuide(stages)
	steps := p.corridor(from, to, g)
	// What the plan avoids may have closed the way that the baked regions promise.
	const widenings = 3
	for i := 0; steps == nil && i < widenings && len(p.Avoid)+len(p.failedLinks) > 0; i++ {
		g = g.widened()
		steps = p.corridor(from, to, g)
	}
	return steps
}

// stagesBetween asks the baked regions for a way, or returns nil.
func (p *plan) stagesBetween(from, to spot) []stage {
	direct := []stage{{from.Landblock, fixedGate(from.at)}, {to.Landblock, fixedGate(to.at)}}
	if from.sharesRegionWith(to.place) {
		return direct
	}
	for _, exit := range p.linkedPlaces(from, linkStart) {
		for _, entry := range p.linkedPlaces(to, linkEnd) {
			if exit.sharesRegionWith(entry) {
				return direct
			}
			if stages := p.bakedStages(exit, entry, from.at, to.at); stages != nil {
				return stages
			}
		}
	}
	return nil
}

func (p *plan) bakedStages(from, to place, start, goal navmesh.Point) []stage {
	first, leaves := from.bakedRegion()
	last, isEntered := to.bakedRegion()
	if !leaves || !isEntered {
		return nil
	}
	g, err := p.graph()
	if p.fail(err) {
		return nil
	}
	firstID, lastID := g.id(from.Landblock, first), g.id(to.Landblock, last)
	if !g.connects(firstID, lastID, p.JumpHeight) {
		return nil
	}
	return g.stages(firstID, lastID, start, goal, p.JumpHeight)
}

// The indices of a link's Pieces.
const linkStart, linkEnd = 0, 1

// linkedPlaces returns a spot's own piece and, if its region is minor, the other ends of the links that have the given
// end in that region.
func (p *plan) linkedPlaces(s spot, end int) []place {
	places, region := []place{s.place}, s.piece().Region
	if !s.isMinor() {
		return places
	}
	if key := (place{s.block, s.Regions[region].Largest}); !p.linked[key] {
		p.linked[key] = true
		links, err := s.Links(&region, func() (*physics.World, error) { return &p.world, nil })
		p.fail(err)
		p.minorLinks[s.block] = append(p.minorLinks[s.block], links...)
	}
	for _, l := range p.minorLinks[s.block] {
		if s.Pieces[l.Pieces[end]].Region == region && p.mayTake(&l) {
			places = append(places, place{s.block, l.Pieces[1-end]})
		}
	}
	return places
}
