package route

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// heuristic estimates the way that is left from within one landblock: to a target, and so many metres beyond that.
type heuristic struct {
	target navmesh.Point
	beyond float64
}

// guide has the landblocks that a fine search may enter.
type guide map[space.Landblock]heuristic

// newGuide leads along the stages. If they are few it leads straight to the goal, and lets the search choose the landblocks.
func newGuide(stages []stage) guide {
	const few = 5
	g, last := guide{}, len(stages)-1
	ahead := heuristic{target: stages[last].at}
	for i := last - 1; i >= 0; i-- {
		if _, known := g[stages[i].landblock]; !known {
			g[stages[i].landblock] = ahead
		}
		if len(stages) > few {
			ahead = heuristic{stages[i].at, ahead.beyond + stages[i].at.Distance(ahead.target)}
		}
	}
	if len(stages) <= few {
		return g.widened()
	}
	return g
}

// widened returns the guide with the landblocks around it. Each leads on as the best of its neighbours does.
func (g guide) widened() guide {
	wider := guide{}
	for landblock, b := range g {
		wider[landblock] = b
		for _, next := range landblock.Neighbours() {
			_, inner := g[next]
			if known, found := wider[next]; !inner && (!found || b.beyond < known.beyond) {
				wider[next] = b
			}
		}
	}
	return wider
}
