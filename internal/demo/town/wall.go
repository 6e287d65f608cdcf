package town

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// wall adds one side of a house. Its door, unless negative, is so many metres from its left end.
func (tb *Builder) wall(s *shell, side interior.Side, left, right shape.Vec, door float32) {
	m, h := &s.mesh, s.design
	length, along := exact.Len(right.Sub(left)), exact.Normalize(right.Sub(left))
	out := shape.V(along[1], -along[0], 0)
	at := func(metres, z float32) shape.Vec { return left.Add(exact.Scale(along, metres)).Add(shape.V(0, 0, z)) }
	panel := func(middle, width, bottom, top float32) shape.Outline {
		lift := exact.Scale(out, overhang)
		return shape.Upright(at(middle-shape.Half(width), 0).Add(lift), at(middle+shape.Half(width), 0).Add(lift), bottom, top)
	}
	beam := func(from, to shape.Vec) { m.Flat(tb.timber, shape.Beam(from, to, 0.2)[:4]...) }

	openings := make([][]shape.Opening, h.storeys)
	if door >= 0 && h.exits > 0 {
		o := shape.Opening{From: door - h.halfDoor(), To: door + h.halfDoor(), Bottom: floorLevel, Top: floorLevel + doorHeight}
		openings[0] = append(openings[0], o)
		beam(at(o.From-0.11, 0), at(o.From-0.11, o.Top))
		beam(at(o.To+0.11, 0), at(o.To+0.11, o.Top))
		m.Flat(tb.timber, shape.Beam(at(o.From-0.4, o.Top+0.13), at(o.To+0.4, o.Top+0.13), 0.24)...)
	} else if door >= 0 {
		m.Panel(tb.doors[h.trim], panel(door, doorWidth, 0, doorHeight))
	}
	solid, holes := shape.Wall(left, right, footing, storeyHeight, openings[0]) // glass stops bodies as the wall does
	m.Solid, m.Portals = append(m.Solid, solid...), append(m.Portals, holes...)
	if h.storeys > 1 {
		m.Solid = append(m.Solid, shape.Upright(left, right, storeyHeight, h.eaves()))
	}

	bays := int(length / 2.9)
	bay := func(halves int) float32 { return length * float32(halves) / float32(2*bays) }
	m.Flat(tb.timber, shape.Beam(at(0, footing), at(0, h.eaves()), 0.3)[:4]...)
	for storey := range h.storeys {
		base := exact.Mul(float32(storey), storeyHeight)
		top := base + storeyHeight - 0.1
		beam(at(0, top), at(length, top))
		for i := range bays {
			middle := bay(2*i + 1)
			whole := panel(middle, windowWidth, base+sill, base+windowHead)
			w := interior.Window{Side: side, Sill: at(middle, base+sill).Sub(exact.Scale(out, wallThickness)), Width: panesWidth, Height: windowHead - sill}
			switch {
			case storey == 0 && door >= 0 && exact.Abs(middle-door) <= 2.1:
			case s.glazed && w.Fits(s.rooms):
				window(m, tb.windows[h.trim], tb.clearPanes, whole).TwoSided = true
				o := shape.Opening{From: middle - panesWidth/2, To: middle + panesWidth/2, Bottom: base + sill, Top: base + windowHead}
				openings[storey] = append(openings[storey], o)
				tb.glaze(s, w, shape.Upright(at(o.From, 0), at(o.To, 0), o.Bottom, o.Top))
			case s.glazed && (storey+i+int(side))%3 == 0:
				window(m, tb.windows[h.trim], tb.litPanes, whole)
			default:
				m.Panel(tb.windows[h.trim], whole)
			}
			if storey > 0 && i > 0 {
				beam(at(bay(2*i), base), at(bay(2*i), top))
			}
		}
		if storey > 0 {
			m.Flat(tb.timber, shape.Beam(at(0, base+0.95), at(length, base+0.95), 0.14)[:4]...)
		}
	}
	slices.SortFunc(openings[0], func(a, b shape.Opening) int { return cmp.Compare(a.From, b.From) })
	pieces, _ := shape.Wall(left, right, footing, storeyHeight, openings[0])
	m.Flat(h.lower, pieces...)
	if h.storeys > 1 {
		pieces, _ = shape.Wall(left, right, storeyHeight, h.eaves(), openings[1])
		m.Flat(h.upper, pieces...)
	}
}
