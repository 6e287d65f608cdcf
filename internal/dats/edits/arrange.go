package edits

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// The edits in this file read their keys, and leave the work to objects.go, buildings.go and dungeons.go.

func (e *editor) place(t *table) error {
	what, at := t.exactlyOne("model", "building"), t.place("at")
	if t.has("heading") {
		at.Orientation = t.angle("heading")
	}
	if what == "building" {
		return e.placeBuilding(t, at)
	}
	return e.placeObject(t, at)
}

func (e *editor) move(t *table) error {
	what, spec := t.exactlyOne("object", "building"), readMove(t)
	t.onlyWith("model", "object")
	if what == "building" {
		return e.moveBuilding(t, spec)
	}
	return e.moveObject(t, spec)
}

func (e *editor) remove(t *table) error {
	what := t.exactlyOne("object", "building", "dungeon", "id")
	t.onlyWith("model", "object")
	t.onlyWith("dat", "id")
	switch what {
	case "object":
		return e.removeObject(t)
	case "building":
		return e.removeBuilding(t)
	case "dungeon":
		return e.removeDungeon(t)
	}
	return e.removeRecord(t)
}

// moveSpec is where a move goes. Each part may be missing.
type moveSpec struct {
	key           string // the one that gives the new place
	to            *place
	by            mgl32.Vec3
	followsGround bool
	heading, turn *mgl32.Quat
}

func readMove(t *table) moveSpec {
	c := moveSpec{key: t.atMostOne("by", "to")}
	switch c.key {
	case "to":
		c.to = new(t.place("to"))
	case "by":
		by, hasHeight := t.offset("by")
		c.by, c.followsGround = by, !hasHeight
	default:
		c.key = t.exactlyOne("by", "to", "heading", "turn")
	}
	switch t.atMostOne("heading", "turn") {
	case "heading":
		c.heading = new(t.angle("heading"))
	case "turn":
		c.turn = new(t.angle("turn"))
	}
	return c
}

// destination returns where a move takes something. After a shift it still names the old cell.
func (e *editor) destination(from space.Position, c moveSpec) (place, error) {
	to := place{Position: from, hasPoint: true, hasHeight: true}
	to.Origin = from.Origin.Add(c.by)
	if c.to != nil {
		to = *c.to
	}
	switch {
	case c.heading != nil:
		to.Orientation = *c.heading
	case c.turn != nil:
		to.Orientation = exact.Unit(exact.Compose(*c.turn, from.Orientation))
	default:
		to.Orientation = from.Orientation
	}
	if !c.followsGround || from.Cell.Indoors() {
		return to, nil
	}
	was, err := e.groundHeight(from)
	if err != nil {
		return to, err
	}
	is, err := e.groundHeight(to.Position)
	to.Origin[2] = is + (from.Origin[2] - was)
	return to, err
}

// outdoors returns a place's position on the land, in the landblock and cell that really hold it. The game drops what
// stands outside its own landblock.
func (e *editor) outdoors(at place) (*landblock, space.Position, error) {
	at.Cell = at.Cell.Landblock().Cell(1)
	position, inWorld := at.Rebased()
	if !inWorld {
		return nil, position, errors.New("that is beyond the edge of the world; choose a nearer place")
	}
	ground, err := e.groundHeight(position)
	if err != nil {
		return nil, position, err
	}
	if !at.hasHeight {
		position.Origin[2] = ground
	}
	b, err := e.landblockWithRooms(position.Cell.Landblock())
	return b, position, err
}
