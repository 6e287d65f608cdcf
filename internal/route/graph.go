package route

import (
	"sync"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

// regionID numbers the baked regions of the whole world.
type regionID int32

// component numbers the sets of regions that a body can walk between in both directions.
type component int32

// graph is all the baked regions, and the ways between them.
type graph struct {
	firstRegion []regionID // by landblock, and one more
	regions     []region
	borders     []border
	links       []link
	sizes       []int32              // the regions of each component
	linksOut    map[component][]link // those that lead to another component
	searches    sync.Pool
}

type region struct {
	landblock      space.Landblock
	hasBuildings   bool
	component      component
	borders, links cache.Span
}

// border is a stretch of a landblock's edge that leads to a region of the next.
type border struct {
	to         regionID
	side       cache.Side
	start, end float32
}

type link struct {
	to         regionID
	height     float32 // of the jump
	start, end navmesh.Point
}

func loadGraph(c *cache.Cache) (*graph, error) {
	const landblocks = 1 << 16
	blocks := make([]*cache.BlockRoutes, landblocks)
	for landblock := range space.WholeWorld().Landblocks() {
		if cache.TileOf(landblock) != landblock {
			continue
		}
		tile, err := cache.Lookup[cache.Routes](c, cache.RoutesID(landblock))
		if err != nil {
			return nil, err
		}
		for i := 0; tile != nil && i < len(tile.Blocks); i++ {
			blocks[tile.Blocks[i].Landblock] = &tile.Blocks[i]
		}
	}
	g := &graph{firstRegion: make([]regionID, landblocks+1)}
	crossings := 0
	for landblock, b := range blocks {
		g.firstRegion[landblock+1] = g.firstRegion[landblock]
		if b != nil {
			g.firstRegion[landblock+1] += regionID(len(b.Regions))
			crossings += len(b.Crossings)
		}
	}
	g.regions, g.borders = make([]region, 0, g.firstRegion[landblocks]), make([]border, 0, crossings)
	for _, b := range blocks {
		if b != nil {
			g.addRegions(b, blocks)
		}
	}
	g.labelComponents()
	g.searches.New = func() any { return newCoarseSearch(g) }
	return g, nil
}

func (g *graph) id(landblock space.Landblock, index cache.RegionIndex) regionID {
	return g.firstRegion[landblock] + regionID(index)
}

func (g *graph) addRegions(b *cache.BlockRoutes, blocks []*cache.BlockRoutes) {
	for index := range cache.RegionIndex(len(b.Regions)) {
		r := region{landblock: b.Landblock, hasBuildings: len(b.Regions[index].Rooms) > 0}
		r.borders.First, r.links.First = uint32(len(g.borders)), uint32(len(g.links))
		for i := range b.Crossings {
			if c := &b.Crossings[i]; c.Region == index {
				g.addBorders(b.Landblock, c, blocks)
			}
		}
		for i := range b.Links {
			if l := &b.Links[i]; l.From == index {
				start, end := navmesh.PointOf(l.Start.Position()), navmesh.PointOf(l.End.Position())
				g.links = append(g.links, link{g.id(b.Landblock, l.To), l.Height, start, end})
			}
		}
		r.borders.Count, r.links.Count = uint32(len(g.borders))-r.borders.First, uint32(len(g.links))-r.links.First
		g.regions = append(g.regions, r)
	}
}

func (g *graph) addBorders(landblock space.Landblock, c *cache.Crossing, blocks []*cache.BlockRoutes) {
	next, inWorld := c.Side.Beyond(landblock)
	if !inWorld || blocks[next] == nil {
		return
	}
	for i := range blocks[next].Crossings {
		other := &blocks[next].Crossings[i]
		if other.Side != c.Side.Opposite() {
			continue
		}
		if start, end, ok := c.Meets(other); ok {
			g.borders = append(g.borders, border{g.id(next, other.Region), c.Side, start, end})
		}
	}
}

// labelComponents numbers them from 1.
func (g *graph) labelComponents() {
	var count component
	var queue []regionID
	g.sizes = []int32{0}
	for first := range g.regions {
		if g.regions[first].component != 0 {
			continue
		}
		count++
		g.regions[first].component, queue = count, append(queue[:0], regionID(first))
		for i := 0; i < len(queue); i++ {
			for _, b := range cache.In(g.borders, g.regions[queue[i]].borders) {
				if next := &g.regions[b.to]; next.component == 0 {
					next.component, queue = count, append(queue, b.to)
				}
			}
		}
		g.sizes = append(g.sizes, int32(len(queue)))
	}
	g.linksOut = map[component][]link{}
	for _, r := range g.regions {
		for _, l := range cache.In(g.links, r.links) {
			if g.regions[l.to].component != r.component {
				g.linksOut[r.component] = append(g.linksOut[r.component], l)
			}
		}
	}
}

// connects reports whether a character that jumps so high can get from one region to another.
func (g *graph) connects(from, to regionID, jumpHeight float32) bool {
	goal, queue := g.regions[to].component, []component{g.regions[from].component}
	seen := map[component]bool{queue[0]: true}
	for i := 0; i < len(queue) && !seen[goal]; i++ {
		for _, l := range g.linksOut[queue[i]] {
			if next := g.regions[l.to].component; l.height <= jumpHeight && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return seen[goal]
}
