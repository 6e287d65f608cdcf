package bulk

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// LargestDungeon lies west of the island, and has as many rooms as the game's largest.
const LargestDungeon space.Landblock = 0x98B4

// Retail's counts of what is unusual in its rooms.
const (
	retailMaxRooms                              = 4213
	retailInvisibleShapes, retailInvisibleCells = 3, 8236 // shapes with no drawing tree, and their users
	retailRestrictedCells                       = 103_766
	retailTexturedPortals, retailAllPortals     = 1218, 48_091 // portal polygons of the distinct meshes; the second is roughly so
	retailRoomTreeDepth                         = 62           // below the root
)

// wrongPortals counts the portals whose OtherPortal does not lead back to them.
type wrongPortals struct {
	outOfRange int // name a portal that the other cell does not have
	mistaken   int // name one that leads elsewhere
}

// flaws is what is wrong with one dungeon.
type flaws struct {
	undeclaredCells      int
	declared, undeclared wrongPortals // by the kind of cell that has the portal
}

// shareFlaws splits the world's share of retail's flaws among its share of the landblocks that have them.
func (f *Filler) shareFlaws() []flaws {
	all := make([]flaws, f.scaled(retail.UndercountedLandblocks))
	declared, outOfRange := f.scaled(retail.UnansweredInDeclaredCells), f.scaled(retail.PortalsOutOfRange)
	undeclared := f.scaled(retail.UnansweredPortals) - declared
	declaredOutOfRange := declared * retail.PortalsOutOfRange / retail.UnansweredPortals
	for i := range all {
		part := func(total int) int { return share(total, len(all), i) }
		all[i] = flaws{
			undeclaredCells: part(f.scaled(retail.UndeclaredCells)),
			declared:        wrongPortals{part(declaredOutOfRange), part(declared - declaredOutOfRange)},
			undeclared:      wrongPortals{part(outOfRange - declaredOutOfRange), part(undeclared - outOfRange + declaredOutOfRange)},
		}
	}
	return all
}

// leftovers is how many of the undeclared cells are copies of declared ones rather than rooms of the maze.
func (w flaws) leftovers() int { return w.undeclaredCells / 25 }

// apply gives the rooms of a maze their flaws, and adds the leftovers. It returns all the cells.
func (w flaws) apply(rnd *rng.Rand, rooms []*record.EnvCell, declared int) []*record.EnvCell {
	cells := rooms
	for range w.leftovers() {
		// The copy's neighbours lead back to the original, so each of its portals is one-way.
		leftover := *rooms[rnd.Below(declared)]
		leftover.ID, leftover.CellPortals = rooms[0].ID+space.ID(len(cells)), slices.Clone(leftover.CellPortals)
		w.undeclared.mistaken -= len(leftover.CellPortals)
		cells = append(cells, &leftover)
	}
	w.declared.misnumber(rnd, rooms[:declared], rooms)
	w.undeclared.misnumber(rnd, rooms[declared:], rooms)
	return cells
}

// misnumber makes portals of some of a maze's rooms name the wrong portal on their other side.
func (w wrongPortals) misnumber(rnd *rng.Rand, some, rooms []*record.EnvCell) {
	if w == (wrongPortals{}) {
		return
	}
	var portals []*record.CellPortal
	for _, room := range some {
		for i := range room.CellPortals {
			portals = append(portals, &room.CellPortals[i])
		}
	}
	rng.Shuffle(rnd, portals)
	for _, portal := range portals {
		theirs := uint16(len(rooms[portal.OtherCellID-interior.FirstCell].CellPortals))
		switch {
		case w.mistaken > 0 && theirs > 1:
			portal.OtherPortalID = (portal.OtherPortalID + 1) % theirs
			w.mistaken--
		case w.outOfRange > 0:
			portal.OtherPortalID = theirs + uint16(rnd.Below(4))
			w.outOfRange--
		}
	}
}

// stripDrawing removes a shape's polygons and drawing tree, and keeps its portals and physics.
func stripDrawing(s record.CellStruct) record.CellStruct {
	s.Polygons, s.DrawingBSP = s.Polygons[:len(s.Portals)], nil
	return s
}

// texturePortal gives a doorway the texture of the walls, so that it is drawn although bodies pass through it.
func texturePortal(s *record.CellStruct, portal int) {
	polygon, vertices := &s.Polygons[portal].Value, &s.VertexArray.Vertices
	polygon.Stippling, polygon.PosSurface = 0, 0
	for corner, uv := range []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		vertex := (*vertices)[polygon.VertexIDs[corner]]
		vertex.Key, vertex.Value.UVs = uint16(len(*vertices)), []mgl32.Vec2{uv}
		*vertices = append(*vertices, vertex)
		polygon.VertexIDs[corner], polygon.PosUVIndices = vertex.Key, append(polygon.PosUVIndices, 0)
	}
}
