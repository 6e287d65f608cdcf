package edits

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// modelInfo is the measures of a model, in its own space.
type modelInfo struct {
	walls       aabb.Box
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

func (e *editor) modelInfoOf(model space.ID) (*modelInfo, error) {
	if s := e.models[model]; s != nil {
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
	s := &modelInfo{leaves: 1}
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
	s.walls = wallsAround(points)
	e.models[model] = s
	return s, nil
}

func (s *modelInfo) readTree(n *record.BSPNode) {
	for ; n != nil; n = n.NegNode {
		s.hasOpenings = s.hasOpenings || len(n.Portals) > 0
		s.leaves = max(s.leaves, uint32(max(n.LeafIndex, 0))+1)
		s.readTree(n.PosNode)
	}
}

// wallsAround returns a box as high as a model, but only as wide as its lowest part, and so without the eaves.
func wallsAround(points []mgl32.Vec3) (walls aabb.Box) {
	whole := aabb.Around(points...)
	for _, p := range points {
		if p[2] <= whole.Min[2]+footingHeight {
			walls = walls.Including(p)
		}
	}
	walls.Max[2] = whole.Max[2]
	return walls
}

// distanceTo returns how far a point of the model's own space is from its walls on the map, or 0 between them.
func (s *modelInfo) distanceTo(p mgl32.Vec3) float32 {
	low, high := s.walls.Min, s.walls.Max
	return exact.Hypot(max(low[0]-p[0], p[0]-high[0], 0), max(low[1]-p[1], p[1]-high[1], 0))
}
