package navmesh

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Site is what is baked of one landblock. Any part may be nil.
type Site struct {
	Landblock space.Landblock
	Ground    *space.Ground
	Objects   *cache.Objects
	Cells     *cache.Cells
	Scenery   *cache.Scenery // nil for the bake and the planner
}

// HasEntrances reports whether a building of the site leads into rooms. Otherwise no room of it is in a neighbour's mesh.
func (s *Site) HasEntrances() bool {
	return s.Objects != nil && slices.ContainsFunc(s.Objects.Buildings, func(b cache.Building) bool { return len(b.Portals) > 0 })
}

// OverhangBit returns the bit of Mesh.Overhangs for a neighbour.
func OverhangBit(block, neighbour space.Landblock) uint16 {
	return 1 << ((neighbour.X()-block.X()+1)*3 + neighbour.Y() - block.Y() + 1)
}

// The work that one mesh may take, in comparisons of two boxes, and what other steps count as. The limit is a few
// seconds. It bounds memory too, since everything that is kept is paid for.
const (
	maxWork   = 400_000_000
	splitCost = 100
	faceCost  = 200
	solidCost = 400
	pieceCost = 400
)

// Builder makes meshes on one goroutine, and reuses its memory.
type Builder struct {
	library *Library
	mesh    Mesh
	square  Box
	work    int // that is left
	cuts    int // how many pieces have been split
	err     error

	outdoors []solid
	rooms    []room
	furnish  []solid
	contents []contents // of each area

	clip    clipper
	sides   []halfPlane
	slice   Polygon
	indices []int32
	points  arena[Point]
	vecs    arena[vec]
	faces   arena[face]
}

// contents is what an area's pieces were cut from.
type contents struct {
	room   *room // nil on land
	solids []*solid
}

// NewBuilder returns a builder.
func NewBuilder(library *Library) *Builder { return &Builder{library: library} }

func (b *Builder) reset() {
	m := &b.mesh
	*m = Mesh{Pieces: m.Pieces[:0], Joins: m.Joins[:0], Regions: m.Regions[:0], Edges: m.Edges[:0], areas: m.areas[:0], joinsOf: m.joinsOf[:0]}
	b.outdoors, b.rooms, b.furnish, b.contents = b.outdoors[:0], b.rooms[:0], b.furnish[:0], b.contents[:0]
	b.work, b.err = maxWork, nil
	b.points.reset()
	b.vecs.reset()
	b.faces.reset()
}

// spend accounts for some work, and reports whether it may be done.
func (b *Builder) spend(count, cost int) bool {
	b.work -= count * cost
	return b.work >= 0
}

// Build returns a landblock's mesh, which is valid until the next call. Of the neighbours it takes what reaches over the
// landblock's square.
func (b *Builder) Build(site *Site, neighbours []*Site, extra []Obstacle) (*Mesh, error) {
	b.reset()
	m := &b.mesh
	m.Landblock, b.square = site.Landblock, Square(site.Landblock)
	b.gather(site, true)
	for _, n := range neighbours {
		before := len(b.outdoors) + len(b.rooms)
		b.gather(n, false)
		if len(b.outdoors)+len(b.rooms) > before {
			m.Overhangs |= OverhangBit(site.Landblock, n.Landblock)
		}
	}
	firstExtra := len(b.outdoors)
	for i := range extra {
		b.outdoors = append(b.outdoors, extra[i].solid())
	}
	b.addRooms(firstExtra)
	b.addLand(site.Ground)
	b.joinAreas()
	b.listJoins()
	b.findEdges()
	b.findRegions()
	m.Incomplete = m.Incomplete || b.work < 0
	return m, b.err
}

// gather places a site's objects and rooms.
func (b *Builder) gather(site *Site, own bool) {
	if site.Objects != nil {
		for _, building := range site.Objects.Buildings {
			first := len(b.outdoors)
			b.outdoors = b.place(b.outdoors, site.Landblock, building.Placed, 1, true, &b.square)
			for i := first; i < len(b.outdoors); i++ {
				b.outdoors[i].shell = true
			}
		}
		for _, static := range site.Objects.Statics {
			b.outdoors = b.place(b.outdoors, site.Landblock, static, 1, false, &b.square)
		}
	}
	if site.Scenery != nil {
		for _, spawn := range site.Scenery.Spawns {
			b.outdoors = b.place(b.outdoors, site.Landblock, spawn.Placed, spawn.Scale, false, &b.square)
		}
	}
	if site.Cells != nil && (own || site.HasEntrances()) {
		b.gatherRooms(site, own)
	}
}

// endArea makes an area of the pieces from first on.
func (b *Builder) endArea(first int, of contents) int32 {
	m := &b.mesh
	a := area{first: PieceIndex(first), end: PieceIndex(len(m.Pieces)), box: emptyBox()}
	b.spend(len(m.Pieces)-first, pieceCost)
	for i := first; i < len(m.Pieces); i++ {
		a.box.include(m.Pieces[i].Box.Min)
		a.box.include(m.Pieces[i].Box.Max)
	}
	if len(m.areas) < cap(m.areas) {
		a.near = m.areas[:len(m.areas)+1][len(m.areas)].near[:0]
	}
	m.areas, b.contents = append(m.areas, a), append(b.contents, of)
	return int32(len(m.areas) - 1)
}

// connectAreas notes that a body may pass between two areas.
func (b *Builder) connectAreas(i, j int32) {
	areas := b.mesh.areas
	if i != j && b.spend(len(areas[i].near), 1) && !slices.Contains(areas[i].near, j) {
		areas[i].near, areas[j].near = append(areas[i].near, j), append(areas[j].near, i)
	}
}
