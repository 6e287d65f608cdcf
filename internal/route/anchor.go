package route

import (
	"context"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Anchor is the region that a place is in. The zero Anchor connects with nothing.
type Anchor struct {
	landblock space.Landblock
	region    int32 // of the mesh, plus one
	baked     regionID
	isBaked   bool
}

type anchorKey struct {
	cache.Spot
	within float32
}

// Anchor returns the region at a place, or the nearest within some metres.
func (r *Router) Anchor(ctx context.Context, at space.Position, within float32) (Anchor, error) {
	key := anchorKey{cache.Spot{Cell: at.Cell, Origin: at.Origin}, within}
	if a, known := r.anchors.Get(key); known {
		return a, nil
	}
	p := r.newPlan(ctx, Query{From: at, To: at, Within: within})
	var a Anchor
	if p.checkEnds() == nil {
		a = p.firstAnchor(p.endings(p.settle(at)))
	}
	if p.err == nil {
		r.anchors.Add(key, a)
	}
	return a, p.err
}

func (p *plan) firstAnchor(endings []ending) Anchor {
	for _, end := range endings {
		region := end.piece().Region
		if end.Regions[region].Minor {
			continue
		}
		a := Anchor{landblock: end.Landblock, region: region + 1}
		if index, isBaked := end.bakedRegion(); isBaked {
			g, err := p.graph()
			if p.fail(err) {
				break
			}
			a.baked, a.isBaked = g.id(end.Landblock, index), true
		}
		return a
	}
	return Anchor{}
}

// Connects reports whether a character that jumps so high can get from one region to another.
func (r *Router) Connects(from, to Anchor, jumpHeight float32) bool {
	if !from.isBaked || !to.isBaked {
		return from == to && from != Anchor{}
	}
	g, err := r.graph() // it has been read, since both are baked
	return err == nil && g.connects(from.baked, to.baked, jumpHeight)
}
