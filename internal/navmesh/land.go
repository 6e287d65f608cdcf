package navmesh

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
)

const landCells = space.BlockCells * space.BlockCells

// triangle is half of a land cell.
type triangle struct {
	corners  [3]Point
	plane    plane // where feet are, to within the change in the water's depth
	walkable bool
}

// land is the state of meshing the outdoors. Cells are numbered x*8 + y.
type land struct {
	*Builder
	ground   *space.Ground
	solids   [landCells][]*solid
	rooms    [landCells][]int32
	walkable [landCells][2]bool
	areas    [landCells]int32 // plus one
}

func (b *Builder) addLand(ground *space.Ground) {
	if ground == nil || physics.IsSea(ground) {
		return
	}
	b.mesh.ground = *ground
	l := land{Builder: b, ground: ground}
	l.listContents()
	for cell := range landCells {
		l.walkable[cell] = l.slopes(cell)
	}
	for cell := range landCells {
		switch {
		case l.areas[cell] != 0:
		case l.isOpen(cell):
			l.addRectangle(cell)
		case l.isBare(cell) && l.walkable[cell] == [2]bool{}:
		default:
			l.addCell(cell)
		}
	}
	l.connectCells()
}

// cellsUnder calls visit for each cell that something within a box can affect.
func (l *land) cellsUnder(box *Box, visit func(cell int)) {
	if !l.square.Near(box, clearMargin) {
		return
	}
	index := func(metres float64) int {
		return int(min(max(math.Floor(metres/space.CellSize), 0), space.BlockCells-1))
	}
	grown := box.Grown(clearMargin)
	from, to := grown.Min.Sub(l.square.Min), grown.Max.Sub(l.square.Min)
	for x := index(from.X); x <= index(to.X); x++ {
		for y := index(from.Y); y <= index(to.Y) && l.spend(1, splitCost); y++ {
			visit(x*space.BlockCells + y)
		}
	}
}

func (l *land) listContents() {
	for i := range l.outdoors {
		s := &l.outdoors[i]
		l.cellsUnder(&s.Box, func(cell int) { l.solids[cell] = append(l.solids[cell], s) })
	}
	for i := range l.Builder.rooms {
		if r := &l.Builder.rooms[i]; !r.sealed {
			l.cellsUnder(&r.Box, func(cell int) { l.rooms[cell] = append(l.rooms[cell], int32(i)) })
		}
	}
}

// slopes reports whether each triangle of a cell can be walked on. It asks the ground as the physics does, unless the
// cell is clearly gentle.
func (l *land) slopes(cell int) (walkable [2]bool) {
	const gentle = 19 // metres of rise along both sides of a cell that are still under the limit
	x, y := cell/space.BlockCells, cell%space.BlockCells
	v, h := space.CornerVertices(x, y), &l.ground.Heights
	isGentle := func(a, b int) bool { return h[v[a]]-h[v[b]] < gentle && h[v[b]]-h[v[a]] < gentle }
	if isGentle(0, 1) && isGentle(1, 2) && isGentle(2, 3) && isGentle(3, 0) {
		return [2]bool{true, true}
	}
	for half := range walkable {
		_, normal := l.ground.At(pointInTriangle(x, y, half))
		walkable[half] = normal[2] >= physics.FloorZ
	}
	return walkable
}

// pointInTriangle returns a point of the triangle that has the cell's south edge, or of the one with its north edge.
func pointInTriangle(x, y, half int) (east, north float32) {
	return float32(x*space.CellSize + space.CellSize/2), float32(y*space.CellSize + 1 + half*(space.CellSize-2))
}

func (l *land) isBare(cell int) bool { return l.solids[cell] == nil && l.rooms[cell] == nil }

func (l *land) isOpen(cell int) bool {
	return l.areas[cell] == 0 && l.walkable[cell][0] && l.walkable[cell][1] && l.isBare(cell)
}

func (l *land) boxOf(x, y, width, height int) Box {
	at := func(x, y int) Point {
		return l.square.Min.Add(Point{float64(x * space.CellSize), float64(y * space.CellSize)})
	}
	return Box{at(x, y), at(x+width, y+height)}
}

// addRectangle makes one piece of the open cells to the north and east of one.
func (l *land) addRectangle(cell int) {
	x, y := cell/space.BlockCells, cell%space.BlockCells
	width, height := 1, 1
	for y+height < space.BlockCells && l.isOpen(cell+height) {
		height++
	}
	for x+width < space.BlockCells && l.areOpen(cell+width*space.BlockCells, height) {
		width++
	}
	box := l.boxOf(x, y, width, height)
	corners := box.corners()
	f := l.beginFloor(corners[:], plane{}, OnOpenTerrain)
	area := l.endArea(f.first, contents{})
	for i := range width * height {
		l.areas[cell+i/height*space.BlockCells+i%height] = area + 1
	}
}

func (l *land) areOpen(first, count int) bool {
	for cell := first; cell < first+count; cell++ {
		if !l.isOpen(cell) {
			return false
		}
	}
	return true
}

func (l *land) triangles(cell int) (halves [2]triangle) {
	x, y := cell/space.BlockCells, cell%space.BlockCells
	for half, vertices := range l.ground.Landblock.Triangles(x, y) {
		t := &halves[half]
		var corner vec
		for i, vertex := range vertices {
			corner = vecOf(l.ground.Vertex(vertex))
			corner.Point = corner.Add(l.square.Min)
			t.corners[i] = corner.Point
		}
		east, north := pointInTriangle(x, y, half)
		_, normal := l.ground.At(east, north)
		corner.z -= float64(physics.WaterDepth(l.ground, east, north))
		t.plane, t.walkable = planeThrough(corner, vecOf(normal)), l.walkable[cell][half]
	}
	return halves
}

// addCell meshes a cell that has a steep half, or objects.
func (l *land) addCell(cell int) {
	first, halves := len(l.mesh.Pieces), l.triangles(cell)
	surface := OnTerrain
	if l.isBare(cell) {
		surface = OnOpenTerrain
	}
	for _, t := range halves {
		if t.walkable {
			f := l.beginFloor(t.corners[:], t.plane, surface)
			l.cutContents(&f, cell)
		}
	}
	for _, s := range l.solids[cell] {
		for i := range s.floors {
			l.addObjectFloor(&s.floors[i], cell, &halves)
		}
	}
	l.joinWithin(first)
	l.areas[cell] = l.endArea(first, contents{solids: l.solids[cell]}) + 1
}

func (l *land) addObjectFloor(face *face, cell int, halves *[2]triangle) {
	box := l.boxOf(cell/space.BlockCells, cell%space.BlockCells, 1, 1)
	if !face.isFloor() || !box.Near(&face.Box, overhang) || !l.spend(1, pieceCost) {
		return
	}
	sides := box.sides()
	l.widen(face)
	if !l.clip.keepAll(sides[:]) || !l.hasFloor() {
		return
	}
	f := l.beginFloor(l.clip.result, face.plane(), OnObject)
	for i := range halves {
		l.cutTerrain(&f, &halves[i])
	}
	l.cutContents(&f, cell)
}

// cutTerrain takes out of an object's floor what lies under the ground.
func (l *land) cutTerrain(f *floor, t *triangle) {
	const buried = 0.05
	clearance := f.plane.minus(t.plane)
	if least, _ := clearance.over(&f.Box); least > -buried {
		return
	}
	l.sides = append(l.sides[:0], clearance.atMost(-buried, f.centre()))
	start := t.corners[2]
	for _, end := range t.corners {
		outward := end.Sub(start).Unit().Right()
		l.sides = append(l.sides, halfPlane{outward, outward.Dot(end)})
		start = end
	}
	l.subtract(f, f.Box)
}

// cutContents takes the rooms out of a floor, since the outdoors does not count in them, and then the solids.
func (l *land) cutContents(f *floor, cell int) {
	for _, index := range l.rooms[cell] {
		r := &l.Builder.rooms[index]
		for _, height := range [...]float64{FootHeight, headHeight} {
			if l.spend(1, 1) && r.low <= f.high+height && r.high >= f.low+height && f.Near(&r.Box, 0) {
				l.sides = r.appendVolume(l.sides[:0], f.plane, height, 0)
				l.subtract(f, r.Box)
			}
		}
	}
	for _, s := range l.solids[cell] {
		l.cutSolid(f, s)
	}
}

func (l *land) connectCells() {
	for cell, area := range l.areas {
		if area == 0 {
			continue
		}
		if north := cell + 1; north%space.BlockCells != 0 && l.areas[north] != 0 {
			l.connectAreas(area-1, l.areas[north]-1)
		}
		if east := cell + space.BlockCells; east < landCells && l.areas[east] != 0 {
			l.connectAreas(area-1, l.areas[east]-1)
		}
		for _, index := range l.rooms[cell] {
			if l.Builder.rooms[index].exit {
				l.connectAreas(area-1, index)
			}
		}
	}
}
