package route

import (
	"errors"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// block is a landblock's mesh with its baked links. It never changes.
type block struct {
	*navmesh.Mesh
	baked *cache.BlockRoutes
	links []navmesh.Link // their regions are the baked ones
}

// place is one piece of the world.
type place struct {
	*block
	index navmesh.PieceIndex
}

func (p place) piece() *navmesh.Piece { return &p.Pieces[p.index] }

func (p place) isMinor() bool { return p.Regions[p.piece().Region].Minor }

func (p place) sharesRegionWith(other place) bool {
	return p.block == other.block && p.piece().Region == other.piece().Region
}

// spot is a point of a piece.
type spot struct {
	place
	at navmesh.Point
}

func (s spot) position() space.Position { return s.Position(s.index, s.at) }

func (s spot) height() float64 { return s.Height(s.index, s.at) }

// bakedRegion returns the baked number of a piece's region, if that leads anywhere. It goes by what the regions hold and
// not by their order, since another version may have baked the cache.
func (p place) bakedRegion() (cache.RegionIndex, bool) {
	region := p.piece().Region
	for _, e := range p.Edges {
		if p.Pieces[e.Piece].Region != region {
			continue
		}
		for i := range p.baked.Crossings {
			if c := &p.baked.Crossings[i]; c.Side == e.Side && meets(c, &e.Crossing) {
				return c.Region, true
			}
		}
	}
	for _, l := range p.links {
		switch region {
		case p.Pieces[l.Pieces[0]].Region:
			return l.From, true
		case p.Pieces[l.Pieces[1]].Region:
			return l.To, true
		}
	}
	return 0, false
}

func meets(a, b *cache.Crossing) bool {
	_, _, ok := a.Meets(b)
	return ok
}

func (r *Router) bakedRoutes(landblock space.Landblock) (*cache.BlockRoutes, error) {
	id := cache.RoutesID(landblock)
	tile, known := r.tiles.Get(id)
	if !known {
		var err error
		if tile, err = cache.Lookup[cache.Routes](r.cache, id); err != nil {
			return nil, err
		}
		r.tiles.Add(id, tile)
	}
	if tile == nil || tile.Find(landblock) == nil {
		return &cache.BlockRoutes{Landblock: landblock}, nil
	}
	return tile.Find(landblock), nil
}

func (r *Router) readSite(landblock space.Landblock) (*navmesh.Site, error) {
	terrain, errTerrain := cache.Lookup[cache.Terrain](r.cache, landblock)
	objects, errObjects := cache.Lookup[cache.Objects](r.cache, landblock)
	cells, errCells := cache.Lookup[cache.Cells](r.cache, landblock)
	site := &navmesh.Site{Landblock: landblock, Objects: objects, Cells: cells}
	if terrain != nil {
		site.Ground = &terrain.Ground
	}
	return site, errors.Join(errTerrain, errObjects, errCells)
}

// overhanging returns the neighbours that reach into a landblock.
func overhanging(baked *cache.BlockRoutes) (neighbours []space.Landblock) {
	if baked.Overhangs == 0 {
		return nil
	}
	for _, next := range baked.Landblock.Neighbours() {
		if baked.Overhangs&navmesh.OverhangBit(baked.Landblock, next) != 0 {
			neighbours = append(neighbours, next)
		}
	}
	return neighbours
}

func (r *Router) buildBlock(landblock space.Landblock, extra []navmesh.Obstacle) (*block, error) {
	baked, err := r.bakedRoutes(landblock)
	if err != nil {
		return nil, err
	}
	var sites []*navmesh.Site
	for _, next := range append(overhanging(baked), landblock) {
		site, err := r.readSite(next)
		if err != nil {
			return nil, err
		}
		sites = append(sites, site)
	}
	mesh, err := r.buildMesh(sites, extra)
	if err != nil {
		return nil, err
	}
	b := &block{Mesh: mesh, baked: baked}
	for _, l := range baked.Links {
		start, onStart := b.Locate(l.Start.Position())
		end, onEnd := b.Locate(l.End.Position())
		if onStart && onEnd {
			b.links = append(b.links, navmesh.Link{Link: l, Pieces: [2]navmesh.PieceIndex{start.Piece, end.Piece}})
		}
	}
	return b, nil
}

// buildMesh returns the mesh of the last site. The others are its neighbours.
func (r *Router) buildMesh(sites []*navmesh.Site, extra []navmesh.Obstacle) (*navmesh.Mesh, error) {
	builder := r.builders.Get().(*navmesh.Builder)
	defer r.builders.Put(builder)
	own := len(sites) - 1
	mesh, err := builder.Build(sites[own], sites[:own], extra)
	if err != nil {
		return nil, err
	}
	return mesh.Clone(), nil
}

// sharedBlock returns a landblock as it is baked.
func (r *Router) sharedBlock(landblock space.Landblock) (*block, error) {
	if b := r.blocks.get(landblock); b != nil {
		return b, nil
	}
	b, err := r.buildBlock(landblock, nil)
	if err == nil {
		r.blocks.add(b)
	}
	return b, err
}

// keptPieces bounds the meshes that a router keeps, at about 300 bytes for each piece.
const keptPieces = 60_000

// blockCache keeps the blocks that were used last.
type blockCache struct {
	mu     sync.Mutex
	recent *simplelru.LRU[space.Landblock, *block]
	weight int
}

func weightOf(b *block) int {
	const overhead = 10
	return len(b.Pieces) + overhead
}

func newBlockCache() *blockCache {
	c := new(blockCache)
	onEvict := func(_ space.Landblock, b *block) { c.weight -= weightOf(b) }
	c.recent, _ = simplelru.NewLRU(math.MaxUint16+1, onEvict) // it fails only without capacity
	return c
}

func (c *blockCache) get(landblock space.Landblock) *block {
	c.mu.Lock()
	defer c.mu.Unlock()
	b, _ := c.recent.Get(landblock)
	return b
}

func (c *blockCache) add(b *block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent.Remove(b.Landblock)
	c.recent.Add(b.Landblock, b)
	c.weight += weightOf(b)
	for c.weight > keptPieces && c.recent.Len() > 1 {
		c.recent.RemoveOldest()
	}
}
