package worlddiff

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// The changes that no picture shows.
const (
	otherPortals = "with other portals"
	otherVisible = "seeing other rooms"
	otherFlags   = "with other flags"
	otherBarrier = "with other cells"
)

func compareTerrain(a, b *cache.Terrain, tolerance float32) finding {
	var raised, lowered moveStats
	vertices, cells := changeCounts{noun: "vertex"}, changeCounts{noun: "cell"}
	var place *space.Position
	var greatest float32
	var reshaped []spot
	for i, now := range b.Samples {
		by, was := b.Heights[i]-a.Heights[i], a.Samples[i]
		if by > tolerance {
			raised.add(by)
		} else if -by > tolerance {
			lowered.add(-by)
		}
		if exact.Abs(by) > tolerance {
			reshaped = append(reshaped, spot{*outdoorsAt(b.Landblock, b.Vertex(i)), "moved"})
		}
		if exact.Abs(by) > max(greatest, tolerance) {
			greatest, place = exact.Abs(by), outdoorsAt(b.Landblock, b.Vertex(i))
		}
		if now != was {
			vertices.add(sampleChange(was, now), outdoorsAt(b.Landblock, b.Vertex(i)))
		}
	}
	for i := range b.Cells {
		if a.Cells[i] != b.Cells[i] {
			corners := space.CornerVertices(i/space.BlockCells, i%space.BlockCells)
			middle := b.Vertex(corners[0]).Add(b.Vertex(corners[2])).Mul(0.5)
			middle[2], _ = b.At(middle[0], middle[1])
			cells.add("repainted", outdoorsAt(b.Landblock, middle))
		}
	}
	rest := sum(&vertices, &cells)
	heights := join(", ", raised.describe("vertex", "raised"), lowered.describe("vertex", "lowered"))
	return finding{summary: join("; ", heights, rest.summary), place: cmp.Or(place, rest.place), spots: append(reshaped, rest.spots...)}
}

func sampleChange(was, now space.Sample) string {
	switch {
	case was.Type() != now.Type():
		return "changed terrain type"
	case was.Road() == 0 && now.Road() != 0:
		return "gained a road"
	case was.Road() != 0 && now.Road() == 0:
		return "lost a road"
	case was.Scene() != now.Scene():
		return "changed scene type"
	}
	return "changed other bits"
}

// movement describes how a frame changed. A rotation counts as the distance that a point one metre out moves.
func movement(a, b space.Frame, tolerance float32) string {
	if b.Origin.Sub(a.Origin).Len() > tolerance {
		return "moved"
	}
	if 2*min(a.Orientation.Sub(b.Orientation).Len(), a.Orientation.Add(b.Orientation).Len()) > tolerance {
		return "turned"
	}
	return ""
}

// byID walks two lists that are in order of id, with nil for the side that lacks an item.
func byID[T any, I cmp.Ordered](a, b []T, id func(*T) I, visit func(was, now *T)) {
	for len(a)+len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && id(&a[0]) < id(&b[0]):
			visit(&a[0], nil)
			a = a[1:]
		case len(a) == 0 || id(&b[0]) < id(&a[0]):
			visit(nil, &b[0])
			b = b[1:]
		default:
			visit(&a[0], &b[0])
			a, b = a[1:], b[1:]
		}
	}
}

func compareScenery(block space.Landblock, a, b *cache.Scenery, tolerance float32) finding {
	t := changeCounts{noun: "object"}
	byID(a.Spawns, b.Spawns, func(s *cache.Spawn) cache.SpawnID { return s.ID }, func(was, now *cache.Spawn) {
		var verb string
		switch {
		case was == nil:
			verb = Added
		case now == nil:
			verb = Removed
		case was.Model != now.Model:
			verb = "replaced"
		default:
			if verb = movement(was.Frame, now.Frame, tolerance); verb == "" && exact.Abs(now.Scale-was.Scale) > tolerance {
				verb = "resized"
			}
		}
		if verb != "" {
			t.add(verb, outdoorsAt(block, cmp.Or(now, was).Origin))
		}
	})
	return sum(&t)
}

// maxCandidates is how far along a list a match is looked for, which keeps long lists from taking quadratic time.
const maxCandidates = 1024

// comparePlaced compares things that have no ids.
func comparePlaced(t *changeCounts, a, b []cache.Placed, tolerance float32, place func(mgl32.Vec3) *space.Position) {
	if slices.Equal(a, b) {
		return
	}
	m := newMatching(a, b, tolerance)
	m.extend(anyPair)
	countUnmatched(t, m, place)
}

// countUnmatched pairs what lies beyond the tolerance with the nearest of the same model, or else with what is in the
// same spot.
func countUnmatched(t *changeCounts, m *matching, place func(mgl32.Vec3) *space.Position) {
	a, b := m.unmatched()
	for _, now := range b {
		nearest, candidates := -1, a[:min(len(a), maxCandidates)]
		for i, was := range candidates {
			if was.Model == now.Model && (nearest < 0 || was.Origin.Sub(now.Origin).Len() < a[nearest].Origin.Sub(now.Origin).Len()) {
				nearest = i
			}
		}
		verb := Added
		if nearest >= 0 {
			verb = movement(a[nearest].Frame, now.Frame, m.tolerance)
		} else if nearest = slices.IndexFunc(candidates, func(was cache.Placed) bool { return was.Origin == now.Origin }); nearest >= 0 {
			verb = "replaced"
		}
		t.add(verb, place(now.Origin))
		if nearest >= 0 {
			t.spots = append(t.spots, spot{*place(a[nearest].Origin), verb}) // where it was
			copy(a[1:], a[:nearest])
			a = a[1:]
		}
	}
	for _, was := range a {
		t.add(Removed, place(was.Origin))
	}
}

func compareObjects(block space.Landblock, a, b *cache.Objects, tolerance float32) finding {
	buildings, statics := changeCounts{noun: "building"}, changeCounts{noun: "object"}
	place := func(at mgl32.Vec3) *space.Position { return outdoorsAt(block, at) }
	shells := func(o *cache.Objects) (placed []cache.Placed) {
		for _, building := range o.Buildings {
			placed = append(placed, building.Placed)
		}
		return placed
	}
	samePortals := func(was, now int) bool { return reflect.DeepEqual(a.Buildings[was].Portals, b.Buildings[now].Portals) }
	m := newMatching(shells(a), shells(b), tolerance)
	m.extend(samePortals)
	m.extend(anyPair)
	countUnmatched(&buildings, m, place)
	for now, was := range m.oldOf {
		if was != unpaired && !samePortals(was, now) {
			buildings.add(otherPortals, place(b.Buildings[now].Origin))
		}
	}
	comparePlaced(&statics, a.Statics, b.Statics, tolerance, place)
	barriers := changeCounts{noun: "house barrier"}
	if !slices.Equal(a.Barriers, b.Barriers) {
		barriers.add(otherBarrier, place(mgl32.Vec3{space.BlockSize / 2, space.BlockSize / 2, 0}))
	}
	return sum(&buildings, &statics, &barriers)
}

func compareCells(a, b *cache.Cells, tolerance float32) finding {
	rooms, statics := changeCounts{noun: "room"}, changeCounts{noun: "object"}
	byID(a.Cells, b.Cells, func(c *cache.Cell) space.CellID { return c.ID }, func(was, now *cache.Cell) {
		cell := cmp.Or(now, was)
		place := func(at mgl32.Vec3) *space.Position {
			return &space.Position{Cell: cell.ID, Frame: space.Frame{Origin: at}}
		}
		note := func(differs bool, verb string) {
			if differs {
				rooms.add(verb, place(cell.Origin))
			}
		}
		note(was == nil, Added)
		note(now == nil, Removed)
		if was == nil || now == nil {
			return
		}
		note(true, movement(was.Frame, now.Frame, tolerance))
		note(was.Environment != now.Environment || was.Shape != now.Shape, "reshaped")
		note(!slices.Equal(cache.In(a.Surfaces, was.Surfaces), cache.In(b.Surfaces, now.Surfaces)), "retextured")
		note(!slices.Equal(cache.In(a.Portals, was.Portals), cache.In(b.Portals, now.Portals)), otherPortals)
		note(!slices.Equal(cache.In(a.Visible, was.Visible), cache.In(b.Visible, now.Visible)), otherVisible)
		note(was.Flags != now.Flags || was.Restriction != now.Restriction, otherFlags)
		comparePlaced(&statics, cache.In(a.Statics, was.Statics), cache.In(b.Statics, now.Statics), tolerance, place)
	})
	return sum(&rooms, &statics)
}
