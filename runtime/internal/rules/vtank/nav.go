package vtank

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// Route is a .nav file.
type Route struct {
	Mode      Mode
	Waypoints []Waypoint // none for Follow
	Leader    Target     // for Follow
}

// Mode is how a route is gone through.
type Mode int

// The modes, by their numbers in the file.
const (
	Loop Mode = iota + 1
	BackAndForth
	Follow
	Once
)

// Waypoint is one step of a route: a Point, Recall, Pause, Chat, Use or Jump.
type Waypoint interface{ isWaypoint() }

type (
	// Point is a place to go to, in metres from the world's south-west corner. It has no cell.
	Point struct{ East, North, Height float64 }
	// Recall is a spell that teleports.
	Recall struct{ Spell wire.SpellID }
	// Pause is a wait.
	Pause struct{ Length time.Duration }
	// Chat is a line to type.
	Chat struct{ Line string }
	// Use is a portal to take, a vendor to open or a character to talk to.
	Use struct{ Target }
	// Jump is a leap from a standstill.
	Jump struct {
		Heading        float64
		Charge         time.Duration
		Forward, Right float64 // the keys that are held
		Walk           bool
	}
)

func (Point) isWaypoint()  {}
func (Recall) isWaypoint() {}
func (Pause) isWaypoint()  {}
func (Chat) isWaypoint()   {}
func (Use) isWaypoint()    {}
func (Jump) isWaypoint()   {}

// Target names an object by its id, its name or both.
type Target struct {
	ID   wire.ObjectID
	Name string
	Near *Point // tells apart objects of one name; may be nil
}

func (t Target) String() string {
	if t.Name == "" {
		return "the object " + t.ID.String()
	}
	return t.Name
}

// From returns the point as seen from the corner of a cell's landblock. It need not lie in that cell.
func (p Point) From(cell space.CellID) space.Position {
	block := cell.Landblock()
	x, y := p.East-float64(block.X()*space.BlockSize), p.North-float64(block.Y()*space.BlockSize)
	return space.Position{Cell: cell, Frame: space.Frame{Origin: mgl32.Vec3{float32(x), float32(y), float32(p.Height)}, Orientation: mgl32.QuatIdent()}}
}

// DecalCommand returns the line's command if that belongs to a well-known plugin of the retail client, or else "".
func (c Chat) DecalCommand() string {
	command, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(c.Line)), " ")
	if slices.Contains([]string{"/vt", "/ub", "/mt", "/mf"}, command) { // Virindi Tank, UtilityBelt, Mag-Tools, Mag-Filter
		return command
	}
	return ""
}

// ParseRoute reads a .nav. An error begins with the file and the line.
func ParseRoute(file, text string) (*Route, error) {
	const header = "uTank2 NAV 1.2"
	r := &lineReader{file: file, rest: text}
	if first := r.word("the header"); first != header {
		r.fail("a route of Virindi Tank begins with %q, not %.40q", header, first)
	}
	route := &Route{Mode: Mode(r.integer("the kind of route"))}
	switch route.Mode {
	case Follow:
		route.Leader.Name = r.word("the name of whom to follow")
		route.Leader.ID = readID(r)
	case Loop, BackAndForth, Once:
		for left := r.count("the number of points"); left > 0 && r.err == nil; left-- {
			route.Waypoints = append(route.Waypoints, readWaypoint(r))
		}
	default:
		r.fail("there is no kind of route %d; there are 1 to 4", route.Mode)
	}
	if !r.atEnd() {
		r.fail("the route ends here, but the file goes on; correct the number of points on line 3")
	}
	if r.err != nil {
		return nil, r.err
	}
	return route, nil
}

func readWaypoint(r *lineReader) Waypoint {
	const point, portalByID, recall, pause, chat, vendor, portal, talk, checkpoint, jump = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	kind := r.integer("the type of a point")
	if kind < point || kind > jump {
		r.fail("a point of type %d is not supported, and what follows it cannot be read; remove it in Virindi Tank", kind)
	}
	at := readPoint(r) // for the other types, it is only where the author stood
	r.text("the rest of a point")
	switch kind {
	case portalByID:
		return Use{Target{ID: readID(r)}}
	case recall:
		return readRecall(r)
	case pause:
		return Pause{milliseconds(r.real("the length of a pause"))}
	case chat:
		return Chat{r.word("a line of chat")}
	case vendor:
		id := readID(r)
		return Use{Target{ID: id, Name: r.word("the vendor's name")}}
	case portal, talk:
		return Use{readNamedTarget(r)}
	case jump:
		return readJump(r)
	}
	return at
}

func readPoint(r *lineReader) Point {
	const unit, origin = 240, 101.95 // metres; and the units from the world's corner to 0N, 0E
	east := r.real("a distance east")
	north := r.real("a distance north")
	return Point{(east + origin) * unit, (north + origin) * unit, r.real("a height") * unit}
}

func readID(r *lineReader) wire.ObjectID { return wire.ObjectID(r.integer("an object's id")) }

func readRecall(r *lineReader) Recall {
	id := r.count("a spell's id")
	if id > math.MaxUint16 {
		r.fail("%d cannot be a spell's id", id)
	}
	return Recall{wire.SpellID(id)}
}

func readNamedTarget(r *lineReader) Target {
	target := Target{Name: r.word("an object's name")}
	r.integer("an object's class")
	hasPlace := r.flag("whether an object has a place")
	near := readPoint(r)
	if hasPlace {
		target.Near = &near
	}
	return target
}

// readJump finds the direction in the fifth decimal of the milliseconds.
func readJump(r *lineReader) (j Jump) {
	const left, right = 4, 5
	j.Heading = r.real("a heading")
	j.Walk = r.flag("whether a jump is at a walk")
	charge := r.real("the charge of a jump")
	j.Charge = min(milliseconds(charge), time.Second) // by then it is full
	switch math.Round(math.Mod(charge, 1) * 1e5) {
	case left:
		j.Right = -1
	case right:
		j.Right = 1
	default:
		j.Forward = 1
	}
	return j
}

func milliseconds(n float64) time.Duration {
	return time.Duration(max(0, min(n, math.MaxInt32))) * time.Millisecond
}

// Unsupported describes each waypoint that cannot be carried out. hasCommand says whether a plugin stands in for a
// command.
func (r *Route) Unsupported(hasCommand func(name string) bool) (found []string) {
	for i, w := range r.Waypoints {
		chat, _ := w.(Chat)
		if command := chat.DecalCommand(); command != "" && !hasCommand(command[1:]) {
			found = append(found, fmt.Sprintf("point %d, %.60q, is a command of a Decal plugin, and is left out", i+1, chat.Line))
		}
	}
	return found
}

// Cursor is a place in a route.
type Cursor struct {
	Index     int // of the waypoint; their number once a route that is gone through Once has ended
	Backwards bool
}

// Next returns the cursor after one waypoint has been done.
func (r *Route) Next(c Cursor) Cursor {
	last := len(r.Waypoints) - 1
	switch {
	case r.Mode == Once:
		return Cursor{Index: c.Index + 1}
	case r.Mode == Loop || last == 0:
		return Cursor{Index: (c.Index + 1) % (last + 1)}
	case c.Index == last || c.Backwards && c.Index > 0:
		return Cursor{c.Index - 1, true}
	}
	return Cursor{Index: c.Index + 1}
}
