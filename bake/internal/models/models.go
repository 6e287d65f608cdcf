// Package models bakes geometry: the meshes and collision shapes of GfxObjs, Setups and rooms.
package models

import (
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// maxOpenings is for one record. A portal takes a few bytes to name, and stands for a whole polygon.
const maxOpenings = 1 << 14

// Stage bakes models on one goroutine.
type Stage struct {
	solid map[space.ID]bool // whether each GfxObj met so far has a physics BSP
}

// New returns the stage.
func New() *Stage { return &Stage{solid: map[space.ID]bool{}} }

// Model bakes how a GfxObj or a Setup looks.
func Model(t *stage.Task) cache.Value {
	source := stage.Asset(t.Line.Key.ID)
	if !cache.IsMesh(source.ID) {
		if setup := readSetup(t); setup != nil {
			return setupModel(t, setup)
		}
		return nil
	}
	r := stage.Read[*record.GfxObj](t, source, 0)
	if r == nil {
		return nil
	}
	model := &cache.Model{Surfaces: r.Surfaces, SortCenter: r.SortCenter, Degrade: r.DIDDegrade}
	model.Mesh, model.Clamped = bakeMesh(t, r.VertexArray, r.Polygons)
	for _, id := range r.Surfaces {
		t.Use(id)
	}
	t.Use(r.DIDDegrade)
	if slices.ContainsFunc(model.Mesh.Batches, func(b cache.Batch) bool { return b.Surface < 0 || int(b.Surface) >= len(r.Surfaces) }) {
		t.Warn(source, "has polygons that name a surface outside its %d, which are not drawn", len(r.Surfaces))
	}
	if portals := portalsIn(nil, r.DrawingBSP); portals != nil {
		o := openingBuilder{task: t}
		o.use(r.VertexArray.Index(), r.Polygons)
		for _, p := range portals {
			model.Openings = o.append(model.Openings, uint32(p.PortalIndex), p.PolyID)
		}
	}
	return model
}

func portalsIn(found []record.PortalRef, n *record.BSPNode) []record.PortalRef {
	if n == nil {
		return found
	}
	return portalsIn(portalsIn(append(found, n.Portals...), n.PosNode), n.NegNode)
}

// readSetup reads the task's own record, or warns and returns nil.
func readSetup(t *stage.Task) *record.Setup {
	source := stage.Asset(t.Line.Key.ID)
	r := stage.Read[*record.Setup](t, source, 0)
	if r != nil && len(r.Parts) > cache.MaxParts {
		t.Warn(source, "has %d parts, and the limit is %d", len(r.Parts), cache.MaxParts)
		return nil
	}
	return r
}

func setupModel(t *stage.Task, r *record.Setup) *cache.Model {
	model := &cache.Model{
		Parts: parts(t, r), Holding: sockets(r.HoldingLocations), Connections: sockets(r.ConnectionPoints),
		Selection: cache.Sphere(r.SelectionSphere),
		Defaults: cache.ModelDefaults{
			Animation: r.DefaultAnimation, Script: r.DefaultScript, MotionTable: r.DefaultMotionTable,
			SoundTable: r.DefaultSoundTable, ScriptTable: r.DefaultScriptTable,
		},
	}
	defaults := []space.ID{r.DefaultAnimation, r.DefaultScript, r.DefaultMotionTable, r.DefaultSoundTable, r.DefaultScriptTable}
	for _, id := range slices.Concat(r.Parts, defaults) {
		t.Use(id)
	}
	for _, e := range r.PlacementFrames {
		hooks := stage.Mirror[[]cache.Hook](t, e.Value.Hooks)
		model.Poses = append(model.Poses, cache.Pose{Placement: uint32(e.Key), Frames: e.Value.Frames, Hooks: hooks})
	}
	for _, e := range r.Lights {
		l := e.Value
		model.Lights = append(model.Lights, cache.Light{
			Frame: l.ViewSpaceLocation, Color: pixels.Color(l.Color), Intensity: l.Intensity, Falloff: l.Falloff, ConeAngle: l.ConeAngle,
		})
	}
	return model
}

// parts gives drawing and collision the same frames and scales.
func parts(t *stage.Task, r *record.Setup) []cache.Part {
	out := make([]cache.Part, len(r.Parts))
	for i, id := range r.Parts {
		p := cache.Part{Placed: cache.Placed{Model: id, Frame: r.RestingFrame(i)}, Scale: r.PartScale(i), Index: int32(i), Parent: -1}
		if i < len(r.ParentIndex) && r.ParentIndex[i] < uint32(len(r.Parts)) {
			p.Parent = int32(r.ParentIndex[i])
		}
		if !stage.SaneFrame(p.Frame) || !exact.Sane(p.Scale[:]...) {
			t.Warn(stage.Asset(t.Line.Key.ID), "places part %d with numbers that are not usable, so it was left out", i)
			p = cache.Part{Index: p.Index, Parent: p.Parent}
		}
		out[i] = p
	}
	return out
}

func sockets(locations record.Entries[record.ParentLocation, record.Location]) []cache.Socket {
	var out []cache.Socket
	for _, e := range locations {
		out = append(out, cache.Socket{Location: uint32(e.Key), Part: e.Value.PartID, Frame: e.Value.Frame})
	}
	return out
}

// Environment bakes a library of room shapes.
func Environment(t *stage.Task) cache.Value {
	r := stage.Read[*record.Environment](t, stage.Asset(t.Line.Key.ID), 0)
	if r == nil {
		return nil
	}
	out, o := new(cache.Environment), openingBuilder{task: t}
	for _, e := range r.Cells {
		room, vertices := &e.Value, e.Value.VertexArray.Index()
		mesh, clamped := bakeMesh(t, room.VertexArray, room.Polygons)
		shape := cache.Shape{
			Key: e.Key, Mesh: mesh,
			Solid: bakeSolid(t, vertices, room.PhysicsPolygons, room.PhysicsBSP),
			Space: bakeSolid(t, nil, nil, room.CellBSP).Nodes,
		}
		o.use(vertices, room.Polygons)
		for _, id := range room.Portals {
			shape.Openings = o.append(shape.Openings, uint32(id), id)
		}
		out.Shapes = append(out.Shapes, shape)
		out.Clamped = append(out.Clamped, clamped)
	}
	return out
}

func bakeMesh(t *stage.Task, vertices record.VertexArray, polygons record.Entries[uint16, record.Polygon]) (cache.Mesh, cache.Clamped) {
	cut := record.Triangulate(vertices, polygons)
	if cut.Skipped > 0 {
		t.Warn(stage.Asset(t.Line.Key.ID), "has polygons whose vertices are missing or not usable numbers, which were left out")
	}
	mesh := cache.Mesh{Bounds: bounds(vertices), Vertices: make([]cache.Vertex, len(cut.Vertices))}
	for i, v := range cut.Vertices {
		mesh.Vertices[i] = cache.Vertex(v)
	}
	var clamped cache.Clamped
	for _, g := range cut.Groups {
		if !g.Repeats {
			clamped = append(clamped, int32(g.Surface))
		}
		mesh.Batches = append(mesh.Batches, cache.Batch{Surface: int32(g.Surface), Indices: cache.Extend(&mesh.Indices, g.Indices...)})
	}
	return mesh, clamped
}

func bounds(vertices record.VertexArray) cache.Box {
	var box cache.Box
	empty := true
	for i := range vertices.Vertices {
		p := vertices.Vertices[i].Value.Origin
		if !exact.Sane(p[:]...) {
			continue
		}
		if empty {
			box, empty = cache.Box{Min: p, Max: p}, false
		}
		for axis, v := range p {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], v), max(box.Max[axis], v)
		}
	}
	return box
}
