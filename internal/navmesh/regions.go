package navmesh

import "slices"

// The square metres below which a region is minor, if it has some terrain or some of a room's own floor, and if not.
const smallestFloor, smallestTop = 3, 6

func (b *Builder) findRegions() {
	m := &b.mesh
	for i := range m.Pieces {
		m.Pieces[i].Region = -1
	}
	for index := range m.areas {
		for first := m.areas[index].first; first < m.areas[index].end; first++ {
			if m.Pieces[first].Region < 0 {
				m.Regions = append(m.Regions, b.floodRegion(first, &b.contents[index]))
			}
		}
	}
}

// floodRegion gives the next region's number to a piece and to all that are joined with it.
func (b *Builder) floodRegion(first PieceIndex, around *contents) (r Region) {
	m := &b.mesh
	number := int32(len(m.Regions))
	var total, largest float64
	var onEdge, hasFloor, spansRooms bool
	r.Largest = first
	m.Pieces[first].Region = number
	queue := b.indices[:0]
	queue = append(queue, int32(first))
	for i := 0; i < len(queue); i++ {
		index := PieceIndex(queue[i])
		p := &m.Pieces[index]
		size := p.Corners.Area()
		if size > largest {
			largest, r.Largest = size, index
		}
		total += size
		onEdge, hasFloor, spansRooms = onEdge || p.OnEdge, hasFloor || p.Surface != OnObject, spansRooms || p.Room != m.Pieces[first].Room
		for _, join := range m.JoinsOf(index) {
			if next := m.Joins[join].Other(index); m.Pieces[next].Region < 0 {
				m.Pieces[next].Region, queue = number, append(queue, int32(next))
			}
		}
	}
	b.indices = queue
	isSmall := total < smallestFloor || total < smallestTop && !hasFloor
	r.Minor = !onEdge && (isSmall || !spansRooms && b.isBuried(first, around))
	return r
}

// isBuried reports whether a piece is inside something: a floor goes on under a dais, and the land under a tower.
func (b *Builder) isBuried(piece PieceIndex, around *contents) bool {
	centre := b.mesh.Pieces[piece].Corners.Centre()
	feet := vec{centre, b.mesh.Height(piece, centre)}
	if slices.ContainsFunc(around.solids, func(s *solid) bool { return b.spend(len(s.faces), 1) && s.buries(feet) }) {
		return true
	}
	if around.room == nil {
		return false
	}
	walls := b.placePart(&around.room.shape.walls, &around.room.placed, around.room.bounds)
	return walls.buries(feet)
}
