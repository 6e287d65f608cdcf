package edits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// shell is the measures of a model, in its own space.
type shell struct {
	low, high   mgl32.Vec3 // around the lowest part of the walls, and so without the eaves; high is as high as the top
	hasOpenings bool
	leaves      uint32 // of its drawing tree
}

// footingHeight is how far above a model's lowest vertex its walls are measured, in metres.
const footingHeight = 1

func isModel(id space.ID) bool {
	t := record.TypeOf(dat.Portal, id)
	return t == record.TypeGfxObj || t == record.TypeSetup
}

func portalKey(id space.ID) catalog.Key { return catalog.Key{Dat: dat.Portal, ID: id} }

func (e *editor) shellOf(model space.ID) (*shell, error) {
	if s := e.shells[model]; s != nil {
		return s, nil
	}
	if !isModel(model) || !e.records.Has(portalKey(model)) {
		return nil, fmt.Errorf("there is no model %v; 'acdat ls --type GfxObj,Setup' lists them", model)
	}
	setup := &record.Setup{Parts: []space.ID{model}}
	if record.TypeOf(dat.Portal, model) == record.TypeSetup {
		var err error
		if setup, err = workset.Get[*record.Setup](e.records, portalKey(model)); err != nil {
			return nil, err
		}
	}
	s := &shell{leaves: 1}
	var points []mgl32.Vec3
	for i, id := range setup.Parts {
		mesh, err := lookup[*record.GfxObj](e.records, portalKey(id))
		if err != nil {
			return nil, err
		} else if mesh == nil {
			continue
		}
		for _, v := range mesh.VertexArray.Vertices {
			points = append(points, setup.RestingFrame(i).Apply(exact.Stretch(v.Value.Origin, setup.PartScale(i))))
		}
		s.readTree(mesh.DrawingBSP)
	}
	s.measure(points)
	e.shells[model] = s
	return s, nil
}

func (s *shell) readTree(n *record.BSPNode) {
	for ; n != nil; n = n.NegNode {
		s.hasOpenings = s.hasOpenings || len(n.Portals) > 0
		s.leaves = max(s.leaves, uint32(max(n.LeafIndex, 0))+1)
		s.readTree(n.PosNode)
	}
}

func (s *shell) measure(points []mgl32.Vec3) {
	if len(points) == 0 {
		return
	}
	s.low = slices.MinFunc(points, func(a, b mgl32.Vec3) int { return cmp.Compare(a[2], b[2]) })
	s.high = s.low
	for _, p := range points {
		s.high[2] = max(s.high[2], p[2])
		for axis := 0; axis < 2 && p[2] <= s.low[2]+footingHeight; axis++ {
			s.low[axis], s.high[axis] = min(s.low[axis], p[axis]), max(s.high[axis], p[axis])
		}
	}
}

// distanceTo returns how far a point of the model's own space is from its walls on the map, or 0 between them.
func (s *shell) distanceTo(p mgl32.Vec3) float32 {
	return exact.Hypot(max(s.low[0]-p[0], p[0]-s.high[0], 0), max(s.low[1]-p[1], p[1]-s.high[1], 0))
}

// shapeOf returns nil if a room's shape is missing, which 'acdat check' reports.
func (e *editor) shapeOf(room *record.EnvCell) (_ *record.CellStruct, err error) {
	environment, known := e.environments[room.Environment()]
	if !known {
		if environment, err = lookup[*record.Environment](e.records, portalKey(room.Environment())); err != nil {
			return nil, err
		}
		e.environments[room.Environment()] = environment
	}
	if environment == nil {
		return nil, nil
	}
	return environment.Cells.Get(uint32(room.CellStructure)), nil
}

// holds reports whether a room holds an object that stands at a point of the landblock, give or take some metres.
func (e *editor) holds(room *record.EnvCell, point mgl32.Vec3, slack float32) (bool, error) {
	const aboveFloor = 0.2 // the floor itself is the room's boundary
	shape, err := e.shapeOf(room)
	if shape == nil || shape.CellBSP == nil {
		return false, err
	}
	local := toLocal(room.Position, point.Add(mgl32.Vec3{0, 0, aboveFloor}))
	for n := shape.CellBSP; n != nil && n.Type != record.BSPLeaf; n = n.PosNode {
		if exact.Dot(n.SplittingPlane.Normal, local)+n.SplittingPlane.D < -slack {
			return false, nil
		}
	}
	return true, nil
}

// roomHolding returns the first room with the given flags that holds a point, or nil.
func (e *editor) roomHolding(b *landblock, point mgl32.Vec3, flags record.EnvCellFlags) (*record.EnvCell, error) {
	for _, number := range b.roomNumbers() {
		room := b.rooms[number]
		if room.Flags&flags != flags {
			continue
		}
		if inside, err := e.holds(room, point, 0); err != nil || inside {
			return room, err
		}
	}
	return nil, nil
}

// findRoom returns the room for an object at an indoor place, or nil, and its frame there.
func (e *editor) findRoom(b *landblock, named *record.EnvCell, at place) (*record.EnvCell, space.Frame, error) {
	const onWall = 0.5 // how far beyond its room a torch or a picture may have its origin
	shape, err := e.shapeOf(named)
	if shape == nil {
		return nil, at.Frame, err
	}
	if !at.hasPoint {
		at.Origin = named.Position.Apply(middleOf(shape))
	}
	if !at.hasHeight {
		floor, found := e.floorOf(named, at.Origin)
		if !found {
			return nil, at.Frame, nil
		}
		at.Origin[2] = floor
	}
	if inside, err := e.holds(named, at.Origin, 0); err != nil || inside {
		return named, at.Frame, err
	}
	if other, err := e.roomHolding(b, at.Origin, 0); err != nil || other != nil {
		return other, at.Frame, err
	}
	if near, err := e.holds(named, at.Origin, onWall); err != nil || near {
		return named, at.Frame, err
	}
	return nil, at.Frame, nil
}

func middleOf(shape *record.CellStruct) mgl32.Vec3 {
	var points []mgl32.Vec3
	for _, v := range shape.VertexArray.Vertices {
		points = append(points, v.Value.Origin)
	}
	var s shell
	s.measure(points)
	return exact.Scale(s.low.Add(s.high), 0.5)
}

// floorOf returns the height of a room's lowest floor over or under a point of the landblock. The room's shape must
// have been read.
func (e *editor) floorOf(room *record.EnvCell, point mgl32.Vec3) (height float32, found bool) {
	shape, _ := e.shapeOf(room)
	vertices := shape.VertexArray.Vertices
	for _, polygon := range shape.PhysicsPolygons {
		var corners []mgl32.Vec3
		for _, id := range polygon.Value.VertexIDs {
			if v := vertices.Get(id); v != nil {
				corners = append(corners, room.Position.Apply(v.Origin))
			}
		}
		if z, covers := heightOn(corners, point); covers && (!found || z < height) {
			height, found = z, true
		}
	}
	return height, found
}

// heightOn returns the height of a convex polygon that faces up at a point of the map, if it covers that.
func heightOn(corners []mgl32.Vec3, point mgl32.Vec3) (z float32, covers bool) {
	const leastUp, onEdge = 0.5, 1e-3
	var normal mgl32.Vec3
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		if exact.Cross(next.Sub(corner), point.Sub(corner))[2] < -onEdge {
			return 0, false
		}
		normal = normal.Add(exact.Cross(corner.Sub(corners[0]), next.Sub(corners[0])))
	}
	if !(normal[2] > exact.Mul(leastUp, exact.Len(normal))) {
		return 0, false
	}
	way := point.Sub(corners[0])
	return corners[0][2] - (exact.Mul(normal[0], way[0])+exact.Mul(normal[1], way[1]))/normal[2], true
}
