package route

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// Territory is the places that a body can walk between in both directions, across any number of landblocks.
type Territory struct {
	// ID is the same for all its regions.
	ID int64
	// Size ranks territories: by their landblocks, and within one landblock by their rooms.
	Size int
}

// surveyed is one region of a mesh, with its place in the world's graph.
type surveyed struct {
	Territory
	id    regionID
	baked bool
}

// Survey is a landblock's mesh, with what each region connects to.
type Survey struct {
	*navmesh.Mesh
	Links   []navmesh.Link
	graph   *graph
	regions []surveyed
}

// Survey returns the survey of a landblock.
func (r *Router) Survey(landblock space.Landblock) (*Survey, error) {
	b, err := r.sharedBlock(landblock)
	if err != nil {
		return nil, err
	}
	g, err := r.graph()
	if err != nil {
		return nil, err
	}
	s := &Survey{Mesh: b.Mesh, Links: b.links, graph: g, regions: make([]surveyed, len(b.Regions))}
	for i, region := range b.Regions {
		s.regions[i].ID = -(int64(landblock)<<32 | int64(i+1))
		if region.Minor {
			continue
		}
		if index, isBaked := (place{b, region.Largest}).bakedRegion(); isBaked {
			id := g.id(landblock, index)
			c := g.regions[id].component
			s.regions[i] = surveyed{Territory{ID: int64(c)}, id, true}
		}
	}
	for i := range b.Pieces {
		if p := &b.Pieces[i]; p.Room != 0 && (i == 0 || b.Pieces[i-1].Room != p.Room || b.Pieces[i-1].Region != p.Region) {
			s.regions[p.Region].Size++
		}
	}
	// The outdoors outweighs any building.
	const landblockSize = 1000
	for i := range s.regions {
		if r := &s.regions[i]; r.baked && g.sizes[r.ID] > 1 {
			r.Size = landblockSize * int(g.sizes[r.ID])
		}
	}
	return s, nil
}

// TerritoryOf returns the territory that a piece belongs to.
func (s *Survey) TerritoryOf(piece navmesh.PieceIndex) Territory {
	return s.regions[s.Pieces[piece].Region].Territory
}

func (s *Survey) connects(from, to surveyed, jumpHeight float32) bool {
	return from.ID == to.ID || from.baked && to.baked && s.graph.connects(from.id, to.id, jumpHeight)
}
