package modelimport

import (
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// doorway is a polygon of a building through which its rooms are seen and entered.
type doorway struct {
	face
	portal uint16
}

func doorwaysOf(model *record.GfxObj, node *record.BSPNode, vertices record.VertexIndex) (doorways []doorway) {
	if node == nil {
		return nil
	}
	for _, ref := range node.Portals {
		p := model.Polygons.Get(ref.PolyID)
		if p == nil || p.PosSurface < 0 || int(p.PosSurface) >= len(model.Surfaces) {
			continue
		}
		if corners := cornersOf(*p, vertices); corners != nil {
			f := face{corners: corners, surface: model.Surfaces[p.PosSurface], twoSided: p.SidesType == record.SidesBoth}
			doorways = append(doorways, doorway{f, ref.PortalIndex})
		}
	}
	return slices.Concat(doorways, doorwaysOf(model, node.PosNode, vertices), doorwaysOf(model, node.NegNode, vertices))
}

// fills reports whether a face is a piece of a doorway's own polygon, which is exported like any other.
func (f face) fills(d doorway) bool {
	return !slices.ContainsFunc(f.corners, func(c record.TriangleVertex) bool {
		return !slices.ContainsFunc(d.corners, func(own record.TriangleVertex) bool {
			return exact.Len(own.Position.Sub(c.Position)) <= positionTolerance
		})
	})
}
