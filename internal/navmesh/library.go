package navmesh

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

// Library works out once what a mesh needs of each model and each shape of room. It is safe for concurrent use.
type Library struct {
	Physics *physics.Library
	models  *lru.Cache[modelKey, *model]
	rooms   *lru.Cache[roomKey, *roomShape]
}

type modelKey struct {
	id       space.ID
	building bool
}

type roomKey struct {
	environment space.ID
	shape       uint32
}

// NewLibrary returns a library that keeps so many models, and as many shapes of rooms.
func NewLibrary(shapes *physics.Library, capacity int) *Library {
	l := &Library{Physics: shapes}
	l.models, _ = lru.New[modelKey, *model](max(capacity, 1)) // it fails only without capacity
	l.rooms, _ = lru.New[roomKey, *roomShape](max(capacity, 1))
	return l
}

// model is the solid parts of an object or a building, in its own space.
type model struct {
	physics.Outline
	parts []part
	reach float64
}

type part struct {
	placed transform
	faces  []face
	bounds
	// A column and its floors stand for the faces while the part is upright.
	column column
	floors []face
}

func newPart(placed transform, s *cache.Solid) part {
	p := part{placed: placed, faces: facesOf(s), bounds: emptyBounds()}
	for i := range p.faces {
		p.addBounds(&p.faces[i].bounds)
	}
	return p
}

func (l *Library) model(key modelKey) (*model, error) {
	if m, known := l.models.Get(key); known {
		return m, nil
	}
	shape, err := l.Physics.Shape(key.id)
	if err != nil {
		return nil, err
	}
	m := &model{Outline: shape.Outline()}
	if key.building {
		m.Outline = shape.ShellOutline()
	}
	analysed := map[*cache.Solid]part{} // a Setup may repeat one part a thousand times
	for _, o := range m.Parts {
		p, known := analysed[o.Solid]
		if !known {
			p = newPart(transform{}, o.Solid)
			if !key.building {
				p.column = newColumn(p.faces, &p.bounds)
			}
			if p.column != nil {
				p.floors = columnFloors(p.faces)
			}
			analysed[o.Solid] = p
		}
		p.placed = newTransform(o.Frame, o.Scale)
		if len(p.faces) > 0 && o.Scale > 0 {
			m.parts = append(m.parts, p)
		}
	}
	m.measureReach()
	l.models.Add(key, m)
	return m, nil
}

// roomShape is a room in its own space. The world's rooms repeat a few thousand shapes, so the pieces of each are cut
// only once.
type roomShape struct {
	*physics.RoomOutline
	walls  part
	volume []physics.Plane // the room is in front of them all
	extent bounds

	cutOnce sync.Once
	bare    *Mesh // of the upright room without furniture
}

// room returns nil if there is no such shape.
func (l *Library) room(key roomKey) (*roomShape, error) {
	if r, known := l.rooms.Get(key); known {
		return r, nil
	}
	outline, err := l.Physics.RoomOutline(key.environment, key.shape)
	if outline == nil {
		return nil, err
	}
	r := &roomShape{RoomOutline: outline, walls: newPart(transform{}, outline.Walls)}
	r.extent = r.walls.bounds
	r.extent.add(vecOf(outline.Bounds.Min))
	r.extent.add(vecOf(outline.Bounds.Max))
	// The planes of a room's space need not close it.
	const margin = 0.05
	e := &r.extent
	r.volume = append([]physics.Plane{
		{Normal: [3]float32{1, 0, 0}, D: float32(margin - e.Min.X)}, {Normal: [3]float32{-1, 0, 0}, D: float32(margin + e.Max.X)},
		{Normal: [3]float32{0, 1, 0}, D: float32(margin - e.Min.Y)}, {Normal: [3]float32{0, -1, 0}, D: float32(margin + e.Max.Y)},
		{Normal: [3]float32{0, 0, 1}, D: float32(margin - e.low)}, {Normal: [3]float32{0, 0, -1}, D: float32(margin + e.high)},
	}, outline.Space[:min(len(outline.Space), maxCorners)]...)
	l.rooms.Add(key, r)
	return r, nil
}

// pieces returns the mesh of the room without furniture, in its own space.
func (r *roomShape) pieces() *Mesh {
	r.cutOnce.Do(func() {
		b := new(Builder)
		b.reset()
		walls := solid{faces: r.walls.faces, floors: r.walls.faces, bounds: r.walls.bounds}
		b.addRoomFloors(&walls, nil)
		b.joinWithin(0)
		b.mesh.Incomplete = b.work < 0
		r.bare = b.mesh.Clone()
	})
	return r.bare
}

// Reach returns how far from its origin a model is solid, on the level and however it is turned. It is 0 if the model is
// not solid.
func (l *Library) Reach(id space.ID) (metres float64, err error) {
	m, err := l.model(modelKey{id: id})
	if err != nil {
		return 0, err
	}
	return m.reach, nil
}

func (m *model) measureReach() {
	for i := range m.parts {
		p := &m.parts[i]
		for _, f := range p.faces {
			for _, corner := range f.corners {
				m.reach = max(m.reach, p.placed.apply(corner).Len())
			}
		}
	}
	for _, c := range m.Cylinders {
		m.reach = max(m.reach, vecOf(c.Origin).Len()+float64(c.Radius))
	}
	for _, s := range m.Spheres {
		m.reach = max(m.reach, vecOf(s.Origin).Len()+float64(s.Radius))
	}
}
