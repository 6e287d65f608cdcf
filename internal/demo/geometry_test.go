package demo

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

func corners(vertices record.VertexArray, polygon *record.Polygon, frame space.Frame) (o shape.Outline) {
	for _, id := range polygon.VertexIDs {
		o = append(o, frame.Apply(vertices.Vertices[id].Value.Origin))
	}
	return o
}

func side(plane record.Plane, p shape.Vec) float32 { return plane.Normal.Dot(p) + plane.D }

func (w *world) room(cell *record.EnvCell) *record.CellStruct {
	return w.assets[cell.Environment()].(*record.Environment).Cells.Get(uint32(cell.CellStructure))
}

func (w *world) doorway(cell *record.EnvCell, portal uint16) shape.Outline {
	room := w.room(cell)
	return corners(room.VertexArray, room.Polygons.Get(cell.CellPortals[portal].PolygonID), cell.Position)
}

// holds reports whether a point of the landblock is in a cell.
func (w *world) holds(cell *record.EnvCell, p shape.Vec) bool {
	p = cell.Position.Orientation.Conjugate().Rotate(p.Sub(cell.Position.Origin))
	for node := w.room(cell).CellBSP; node != nil; node = node.PosNode {
		if side(node.SplittingPlane, p) < 0 {
			return false
		}
	}
	return true
}

func solidAt(node *record.BSPNode, p shape.Vec) bool {
	switch {
	case node.Type == record.BSPLeaf:
		return node.Solid == 1 && len(node.Polygons) > 0
	case side(node.SplittingPlane, p) > 0:
		return solidAt(node.PosNode, p)
	}
	return solidAt(node.NegNode, p)
}

// reaches reports whether a small sphere, led down a tree as the game's physics leads it, comes to a polygon.
func reaches(node *record.BSPNode, centre shape.Vec, polygon uint16) bool {
	const radius = 0.01
	if centre.Sub(node.BoundingSphere.Origin).Len() > node.BoundingSphere.Radius+radius {
		return false
	}
	if node.Type == record.BSPLeaf {
		return slices.Contains(node.Polygons, polygon)
	}
	d := side(node.SplittingPlane, centre)
	return d > -radius && reaches(node.PosNode, centre, polygon) || d < radius && reaches(node.NegNode, centre, polygon)
}

func (w *world) checkPhysicsTrees(t *testing.T) {
	check := func(owner space.ID, vertices record.VertexArray, polygons record.Entries[uint16, record.Polygon], root *record.BSPNode, closed bool) {
		for _, polygon := range polygons {
			o := corners(vertices, &polygon.Value, shape.Stand(shape.Vec{}, 0))
			centre, step := o.Centre(), o.Plane().Normal.Mul(0.005)
			for _, p := range append(o, centre) {
				if !reaches(root, p, polygon.Key) || exact.Abs(side(o.Plane(), p)) > 0.001 {
					t.Fatalf("%v: polygon %d is warped or cannot be reached at %v", owner, polygon.Key, p)
				}
			}
			if closed && (solidAt(root, centre.Add(step)) || !solidAt(root, centre.Sub(step))) {
				t.Fatalf("%v: polygon %d does not part solid from empty", owner, polygon.Key)
			}
		}
	}
	for _, g := range all[*record.GfxObj](w.assets) {
		check(g.ID, g.VertexArray, g.PhysicsPolygons, g.PhysicsBSP, true)
	}
	for _, environment := range all[*record.Environment](w.assets) {
		for _, room := range environment.Cells {
			check(environment.ID, room.Value.VertexArray, room.Value.PhysicsPolygons, room.Value.PhysicsBSP, false)
		}
	}
}

// backToBack reports whether two outlines have the same corners and face opposite ways.
func backToBack(a, b shape.Outline) bool {
	return len(a) == len(b) && a.Plane().Normal.Dot(b.Plane().Normal) < -0.999 && !slices.ContainsFunc(a, func(p shape.Vec) bool {
		return !slices.ContainsFunc(b, func(q shape.Vec) bool { return p.Sub(q).Len() < 0.002 })
	})
}

func (w *world) checkPortals(t *testing.T) {
	cellOf := func(id space.ID, number uint16) *record.EnvCell {
		cell, ok := w.cells[id&^0xFFFF|space.ID(number)].(*record.EnvCell)
		if !ok {
			t.Fatalf("%v names cell %04X, which is missing", id, number)
		}
		return cell
	}
	exits := 0
	for _, cell := range all[*record.EnvCell](w.cells) {
		if len(cell.CellPortals) != len(w.room(cell).Portals) || slices.Contains(cell.VisibleCells, uint16(cell.ID)) {
			t.Fatalf("%v leaves a doorway unconnected or sees itself", cell.ID)
		}
		cellOf(cell.ID, slices.Max(cell.VisibleCells))
		for i, portal := range cell.CellPortals {
			door := w.doorway(cell, uint16(i))
			step := door.Plane().Normal.Mul(0.05)
			switch {
			case !w.holds(cell, door.Centre().Add(step)) || w.holds(cell, door.Centre().Sub(step)):
				t.Fatalf("%v: portal %v does not face into its cell", cell.ID, i)
			case portal.Flags&record.PortalSide == 0:
				t.Fatalf("%v: portal %v lacks the PortalSide flag", cell.ID, i)
			}
			if portal.OtherCellID == record.Outside {
				switch {
				case portal.Flags&4 == 0:
					t.Fatalf("%v: portal %v leads outside, which its flags do not say", cell.ID, i)
				case cell.Flags&record.CellSeenOutside == 0:
					t.Fatalf("%v: portal %v leads outside, which the cell's flags do not say", cell.ID, i)
				}
				exits++
				continue
			}
			other := cellOf(cell.ID, portal.OtherCellID)
			if !answered(cell, other, portal) {
				continue // checkFlaws counts these
			}
			back := other.CellPortals[portal.OtherPortalID]
			switch {
			case answered(other, cell, back) && int(back.OtherPortalID) != i:
				t.Fatalf("%v: the partner of portal %v in %v names portal %v", cell.ID, i, other.ID, back.OtherPortalID)
			case !slices.Contains(cell.VisibleCells, portal.OtherCellID):
				t.Fatalf("%v: portal %v leads to %v, which is not among the visible cells", cell.ID, i, other.ID)
			case !backToBack(door, w.doorway(other, portal.OtherPortalID)):
				t.Fatalf("%v: portal %v is not back to back with its partner in %v", cell.ID, i, other.ID)
			}
		}
	}
	for _, info := range all[*record.LandBlockInfo](w.cells) {
		for _, building := range info.Buildings {
			shell := w.assets[building.ModelID].(*record.GfxObj)
			for node := shell.DrawingBSP; node.Type == record.BSPPortal; node = node.NegNode {
				hole := corners(shell.VertexArray, shell.Polygons.Get(node.Portals[0].PolyID), building.Frame)
				portal := building.Portals[node.Portals[0].PortalIndex]
				exits--
				if !backToBack(hole, w.doorway(cellOf(info.ID, portal.OtherCellID), portal.OtherPortalID)) {
					t.Fatalf("%v: a door of %v does not match its cell", info.ID, shell.ID)
				}
			}
		}
	}
	if exits != 0 {
		t.Errorf("cells have %d more ways out than buildings have ways in", exits)
	}
}
