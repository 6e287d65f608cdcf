package route

import (
	"context"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// SceneryLosses finds what Losses cannot, since the baked routes have no scenery: the places to which a walk from their
// landblock's edge is now closed by some. It passes over landblocks without a building to enter, which are most of the
// world.
func SceneryLosses(ctx context.Context, before, after *Router, landblocks []space.Landblock) (losses []Loss, err error) {
	for _, landblock := range landblocks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		objects, err := cache.Lookup[cache.Objects](after.cache, landblock)
		if err != nil {
			return nil, err
		}
		if !(&navmesh.Site{Objects: objects}).HasEntrances() {
			continue
		}
		found, err := sceneryLossesIn(before, after, landblock)
		if err != nil {
			return nil, err
		}
		losses = append(losses, found...)
	}
	return losses, nil
}

func sceneryLossesIn(before, after *Router, landblock space.Landblock) (losses []Loss, err error) {
	now, err := after.meshWithScenery(landblock)
	if err != nil {
		return nil, err
	}
	pieces := enclosedPieces(now)
	if len(pieces) == 0 {
		return nil, nil
	}
	bare, err := after.sharedBlock(landblock)
	if err != nil {
		return nil, err
	}
	if pieces = keepOpenIn(bare.Mesh, now, pieces); len(pieces) == 0 { // scenery is not what encloses them
		return nil, nil
	}
	old, err := before.meshWithScenery(landblock)
	if err != nil {
		return nil, err
	}
	if pieces = keepOpenIn(old, now, pieces); len(pieces) == 0 {
		return nil, nil
	}
	links, err := now.Links(nil, func() (*physics.World, error) { return after.worldAround(landblock) })
	if err != nil {
		return nil, err
	}
	onFoot, byJump := openRegions(now, links, 0), openRegions(now, links, highestJump)
	byRegion := map[int32]*Loss{}
	for _, i := range pieces {
		p := &now.Pieces[i]
		if onFoot[p.Region] {
			continue
		}
		if byRegion[p.Region] == nil {
			byRegion[p.Region] = &Loss{At: now.Position(i, p.Corners.Centre()), ByJump: byJump[p.Region]}
		}
		loss := byRegion[p.Region]
		if p.Room == 0 {
			loss.Regions = 1
		} else {
			loss.Rooms = append(loss.Rooms, p.Room)
		}
	}
	for _, region := range slices.Sorted(maps.Keys(byRegion)) {
		slices.Sort(byRegion[region].Rooms)
		losses = append(losses, *byRegion[region])
	}
	return losses, nil
}

func (r *Router) meshWithScenery(landblock space.Landblock) (*navmesh.Mesh, error) {
	baked, err := r.bakedRoutes(landblock)
	if err != nil {
		return nil, err
	}
	var sites []*navmesh.Site
	for _, next := range append(landblock.Neighbours(), landblock) {
		site := &navmesh.Site{Landblock: next}
		if next == landblock || slices.Contains(overhanging(baked), next) {
			if site, err = r.readSite(next); err != nil {
				return nil, err
			}
		}
		if site.Scenery, err = cache.Lookup[cache.Scenery](r.cache, next); err != nil {
			return nil, err
		}
		sites = append(sites, site)
	}
	return r.buildMesh(sites, nil)
}

// worldAround returns the physics of a landblock and its neighbours.
func (r *Router) worldAround(landblock space.Landblock) (*physics.World, error) {
	w := new(physics.World)
	for _, next := range append(landblock.Neighbours(), landblock) {
		solids, err := r.library.Physics.Load(next)
		if err != nil {
			return nil, err
		}
		w.Add(solids)
	}
	return w, nil
}

// openRegions tells for each region whether it can be reached from the landblock's edge, by links up to some height.
func openRegions(m *navmesh.Mesh, links []navmesh.Link, height float32) []bool {
	isOpen := make([]bool, len(m.Regions))
	for _, e := range m.Edges {
		isOpen[m.Pieces[e.Piece].Region] = true
	}
	for grew := true; grew; {
		grew = false
		for _, l := range links {
			from, to := m.Pieces[l.Pieces[0]].Region, m.Pieces[l.Pieces[1]].Region
			if isOpen[from] && !isOpen[to] && l.Height <= height {
				isOpen[to], grew = true, true
			}
		}
	}
	return isOpen
}

// enclosedPieces returns, of each region that does not reach the edge, the largest piece in each room and on its land.
// Dungeons and scraps of land are left out.
func enclosedPieces(m *navmesh.Mesh) (pieces []navmesh.PieceIndex) {
	type part struct {
		region int32
		room   space.CellID // 0 for land
	}
	isOpen, largest, areas := openRegions(m, nil, 0), map[part]navmesh.PieceIndex{}, map[part]float64{}
	for i := range navmesh.PieceIndex(len(m.Pieces)) {
		p := &m.Pieces[i]
		if isOpen[p.Region] || m.Regions[p.Region].Minor || p.Sealed || p.Surface == navmesh.OnObject {
			continue
		}
		key := part{p.Region, p.Room}
		if known, found := largest[key]; !found || p.Corners.Area() > m.Pieces[known].Corners.Area() {
			largest[key] = i
		}
		areas[key] += p.Corners.Area()
	}
	for key, piece := range largest {
		if key.room != 0 || areas[key] >= smallestLand {
			pieces = append(pieces, piece)
		}
	}
	slices.Sort(pieces)
	return pieces
}

// keepOpenIn keeps those pieces of a mesh to which one can walk from the edge in another mesh of the same landblock.
func keepOpenIn(other, m *navmesh.Mesh, pieces []navmesh.PieceIndex) []navmesh.PieceIndex {
	isOpen := openRegions(other, nil, 0)
	return slices.DeleteFunc(pieces, func(i navmesh.PieceIndex) bool {
		same, found := other.Locate(m.Position(i, m.Pieces[i].Corners.Centre()))
		return !found || !isOpen[other.Pieces[same.Piece].Region]
	})
}
