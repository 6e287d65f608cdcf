package scenery

import (
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// candidate is an object of a vertex's scene that no retail filter has stopped yet.
type candidate struct {
	*object
	hash             vertexHash
	vertex           int
	x, y, z          float32
	normalX, normalY float32
}

// count is 1 for true. A filter adds it to the length of its list, because the CPU cannot predict a branch on a
// random number.
func count(kept bool) int {
	if kept {
		return 1
	}
	return 0
}

// site is a vertex of the landblock with the scene that it has picked.
type site struct {
	hash  vertexHash
	scene *scene
}

// pick names one of the objects of a vertex's scene.
type pick struct{ vertex, object uint16 }

// listCandidates lists the objects that are present by their frequency.
func (s *Stage) listCandidates(t *stage.Task) {
	block, picks := s.ground.Landblock, s.picks[:0]
	for vertex, sample := range &s.ground.Samples {
		scenes := s.lists[sample.Type()][sample.Scene()]
		if len(scenes) == 0 {
			continue
		}
		hash := hashAt(uint32(block.X()*space.BlockCells+vertex/side), uint32(block.Y()*space.BlockCells+vertex%side))
		chosen := scenes[hash.scene(len(scenes))]
		s.dependOnScene(t, chosen)
		s.sites[vertex] = site{hash, chosen}
		kept := len(picks)
		picks = slices.Grow(picks, len(chosen.chances))[:kept+len(chosen.chances)]
		for i, c := range chosen.chances {
			picks[kept] = pick{uint16(vertex), uint16(i)}
			kept += count(uint64(hash.bits(c.index, saltPresent)) < c.limit)
		}
		picks = picks[:kept]
	}
	s.picks = picks
}

// locate finds where each pick stands, and makes candidates of those within the landblock.
func (s *Stage) locate() {
	list, kept := slices.Grow(s.candidates[:0], len(s.picks))[:len(s.picks)], 0
	for _, p := range s.picks {
		at, c := &s.sites[p.vertex], &list[kept]
		o := &at.scene.objects[p.object]
		x, y := at.hash.offset(o.index, &o.SceneObject)
		x, y = x+float32(p.vertex/side*space.CellSize), y+float32(p.vertex%side*space.CellSize)
		c.object, c.hash, c.vertex, c.x, c.y = o, at.hash, int(p.vertex), x, y
		kept += count(x >= 0) & count(y >= 0) & count(x < space.BlockSize) & count(y < space.BlockSize)
	}
	s.candidates = list[:kept]
}

// keepOpenGround drops the candidates on a road or in a cell with a building.
func (s *Stage) keepOpenGround(built uint64) {
	g := &s.ground
	hasRoad := slices.ContainsFunc(g.Samples[:], func(sample space.Sample) bool { return sample.Road() != 0 })
	if !hasRoad && built == 0 {
		return
	}
	list, kept := s.candidates, 0
	for i := range list {
		x, y := list[i].x, list[i].y
		if hasRoad && g.OnRoad(x, y) || built != 0 && built>>(uint16(g.Landblock.CellAt(x, y))-1)&1 != 0 {
			continue
		}
		list[kept] = list[i]
		kept++
	}
	s.candidates = list[:kept]
}

// keepSuitableSlopes puts the candidates on the ground, and drops those for which it is too steep or too flat.
func (s *Stage) keepSuitableSlopes() {
	list, kept := s.candidates, 0
	for i := range list {
		c := &list[i]
		z, normal := s.ground.At(c.x, c.y)
		suits := count(normal[2] >= c.MinSlope) & count(normal[2] <= c.MaxSlope)
		list[kept] = *c
		list[kept].z, list[kept].normalX, list[kept].normalY = z, normal[0], normal[1]
		kept += suits
	}
	s.candidates = list[:kept]
}

// place turns and scales the candidates, and spawns those that then lie within the landblock.
func (s *Stage) place(t *stage.Task) {
	spawns, kept := slices.Grow(s.out.Spawns[:0], len(s.candidates))[:len(s.candidates)], 0
	clear(spawns)
	for i := range spawns {
		s.candidates[i].fill(&spawns[i], s.ground.Landblock)
	}
	for i := range spawns {
		c := &s.candidates[i]
		if s.dependOnShape(t, c.shape, c.scene) && c.shape.fits(&spawns[i].Frame) {
			s.use(t, c.shape)
			spawns[kept] = spawns[i]
			kept++
		}
	}
	s.out.Spawns = spawns[:kept]
}

// fill writes a zero spawn where it lies, since copying structs of small arrays is slow.
func (c *candidate) fill(spawn *cache.Spawn, block space.Landblock) {
	spawn.ID, spawn.Model, spawn.Scale = cache.NewSpawnID(block, c.vertex, c.index), c.ObjectID, c.MaxScale
	spawn.Origin[0], spawn.Origin[1], spawn.Origin[2] = c.x, c.y, c.z
	switch {
	case c.Align != 0:
		c.setHeading(&spawn.Orientation, uphill(c.normalX, c.normalY))
	case c.MaxRotation > 0:
		c.setHeading(&spawn.Orientation, headingOf(exact.Mul(c.hash.roll(c.index, saltHeading), float64(c.MaxRotation))))
	default:
		spawn.Orientation = c.BaseLoc.Orientation
	}
	if c.logScaleRange != 0 {
		spawn.Scale = float32(float64(c.MinScale) * exact.Exp(exact.Mul(c.logScaleRange, c.hash.roll(c.index, saltScale))))
	}
}
