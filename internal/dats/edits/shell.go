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
