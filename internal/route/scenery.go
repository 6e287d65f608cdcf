package route

import (
	"iter"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
)

const (
	// A leg is clear of a piece of scenery if its line keeps this many metres from the circle around that.
	sceneryClearance = 0.7
	// sceneryOverhang is how far scenery is taken to reach beyond its landblock. It fits within it before it is scaled.
	sceneryOverhang = 8
)

// circle holds all that is solid of one piece of scenery.
type circle struct {
	centre         navmesh.Point
	radius, bottom float64
}

func (p *plan) sceneryOf(landblock space.Landblock) []circle {
	circles, known := p.scenery[landblock]
	if known {
		return circles
	}
	scenery, err := cache.Lookup[cache.Scenery](p.cache, landblock)
	p.fail(err)
	if scenery != nil {
		circles = make([]circle, 0, len(scenery.Spawns))
		for i := range scenery.Spawns {
			s := &scenery.Spawns[i]
			if radius := p.reachOf(s.Model) * float64(s.Scale); radius > 0 {
				centre := navmesh.PointOf(space.Position{Cell: landblock.Cell(1), Frame: s.Frame})
				circles = append(circles, circle{centre, radius, float64(s.Origin[2])})
			}
		}
	}
	p.scenery[landblock] = circles
	return circles
}

func (p *plan) reachOf(model space.ID) float64 {
	reach, known := p.reaches[model]
	if !known {
		var err error
		reach, err = p.library.Reach(model)
		p.fail(err)
		p.reaches[model] = reach
	}
	return reach
}

// landblocksNear yields those whose squares come within some metres of a box.
func landblocksNear(box navmesh.Box, metres float64) iter.Seq[space.Landblock] {
	box = box.Grown(metres)
	return space.LandblocksUnder(box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
}

func boxAround(a, b navmesh.Point) navmesh.Box {
	return navmesh.Box{Min: navmesh.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, Max: navmesh.Point{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

// sceneryNear visits the circles that come within some metres of a line.
func (p *plan) sceneryNear(line navmesh.Segment, metres float64, visit func(c *circle)) {
	box, along := boxAround(line.A, line.B), line.B.Sub(line.A).Unit()
	for landblock := range landblocksNear(box, metres+sceneryOverhang) {
		middle := navmesh.Corner(landblock).Add(navmesh.Point{X: space.BlockSize / 2, Y: space.BlockSize / 2})
		halfWidth := (math.Abs(along.X) + math.Abs(along.Y)) * space.BlockSize / 2
		if math.Abs(along.Cross(middle.Sub(line.A))) > float64(halfWidth)+metres+sceneryOverhang {
			continue
		}
		circles := p.sceneryOf(landblock)
		for i := range circles {
			c := &circles[i]
			reach := c.radius + metres
			if math.Abs(along.Cross(c.centre.Sub(line.A))) < reach && line.Nearest(c.centre).Distance(c.centre) < reach {
				visit(c)
			}
		}
	}
}

// firstScenery returns the first circle that a walk along a line is not clear of, or nil.
func (p *plan) firstScenery(line navmesh.Segment) (first *circle) {
	p.sceneryNear(line, sceneryClearance, func(c *circle) {
		if first == nil || c.centre.Distance(line.A) < first.centre.Distance(line.A) {
			first = c
		}
	})
	return first
}

func (p *plan) isInScenery(at navmesh.Point) bool {
	return p.firstScenery(navmesh.Segment{A: at, B: at}) != nil
}

// leg is a waypoint that the physics has yet to get to.
type leg struct {
	Waypoint
	clear     bool // nothing is near its line, so it needs no proof
	mandatory bool // a detour may not pass it by
	link      *navmesh.Link
}

// legsOf bends the lines between some steps round the scenery.
func (p *plan) legsOf(steps []step) (legs []leg) {
	from := steps[0].spot()
	for i := 1; i < len(steps); i++ {
		to := steps[i].spot()
		if l := steps[i].link; l != nil {
			if len(legs) > 0 {
				legs[len(legs)-1].Position, legs[len(legs)-1].mandatory = l.Start.Position(), true
			}
			legs, from = append(legs, leg{Waypoint: Waypoint{l.End.Position(), l.Jump}, mandatory: true, link: l}), to
			continue
		}
		if to.piece().Room == 0 && i+1 < len(steps) && steps[i+1].link == nil {
			to = p.outOfScenery(from, to, steps[i+1].spot())
		}
		const bendsPerLeg = 256
		p.bendsLeft = bendsPerLeg
		legs, from = p.appendLegs(legs, from, to), to
	}
	return legs
}

// outOfScenery moves a bend aside if something grows there.
func (p *plan) outOfScenery(before, bend, after spot) spot {
	if c := p.firstScenery(navmesh.Segment{A: bend.at, B: bend.at}); c != nil {
		if moved, found := p.beside(c, before, after, bend.at.Sub(c.centre).Unit()); found {
			return moved
		}
	}
	return bend
}

// appendLegs appends the legs between two spots that see each other.
func (p *plan) appendLegs(legs []leg, from, to spot) []leg {
	var first *circle
	if !from.piece().Sealed {
		first = p.firstScenery(navmesh.Segment{A: from.at, B: to.at})
	}
	if first != nil && p.bendsLeft > 0 {
		p.bendsLeft--
		if bend, found := p.bendRound(first, from, to); found {
			return p.appendLegs(p.appendLegs(legs, from, bend), bend, to)
		}
		if beyond, found := p.beyond(first, from, to); found {
			return p.appendLegs(p.appendThicket(legs, first, from, beyond), beyond, to)
		}
	}
	r, seen := p.sees(from, to)
	isClear := seen && r.open && first == nil && p.hasRoom(from, to, leastRoom)
	return append(legs, leg{Waypoint: Waypoint{Position: to.position()}, clear: isClear})
}

// bendRound returns a spot by which to pass a circle, on the side that the line is nearer to if it can.
func (p *plan) bendRound(c *circle, from, to spot) (spot, bool) {
	if reach := c.radius + sceneryClearance; min(from.at.Distance(c.centre), to.at.Distance(c.centre)) <= reach {
		return spot{}, false
	}
	side := to.at.Sub(from.at).Unit().Right()
	if side.Dot(c.centre.Sub(from.at)) > 0 {
		side = side.Scale(-1)
	}
	return p.beside(c, from, to, side)
}

// beyond returns the first free spot of a line behind a circle.
func (p *plan) beyond(c *circle, from, to spot) (spot, bool) {
	for metres := from.at.Distance(c.centre) + c.radius + 2; metres < from.at.Distance(to.at)-2; metres++ {
		if at := from.at.Towards(to.at, metres); !p.isInScenery(at) {
			r, reached := p.cast(from, at)
			return r.spot, reached
		}
	}
	return spot{}, false
}

// appendThicket leaves only the last few metres of a line, from a circle on, to the physics.
func (p *plan) appendThicket(legs []leg, c *circle, from, to spot) []leg {
	if metres := from.at.Distance(c.centre) - c.radius - 2; metres > 2 {
		before, _ := p.cast(from, from.at.Towards(to.at, metres))
		legs = p.appendLegs(legs, from, before.spot)
	}
	return append(legs, leg{Waypoint: Waypoint{Position: to.position()}})
}

// beside returns a free spot near a circle that is in sight of two others. It tries one side first.
func (p *plan) beside(c *circle, from, to spot, side navmesh.Point) (spot, bool) {
	for _, margin := range [...]float64{0.5, 1.5, 3} {
		for _, sign := range [...]float64{1, -1} {
			at := c.centre.Add(side.Scale(sign * (c.radius + sceneryClearance + margin)))
			// Both halves must be shorter than the whole, or two trees could send the way to and fro.
			isBetween := max(at.Distance(from.at), at.Distance(to.at)) < from.at.Distance(to.at)-0.5
			if !isBetween || p.isInScenery(at) {
				continue
			}
			r, reached := p.cast(from, at)
			if !reached {
				continue
			}
			if _, seen := p.sees(r.spot, to); seen {
				return r.spot, true
			}
		}
	}
	return spot{}, false
}
