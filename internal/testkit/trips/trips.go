// Package trips picks trips for judging routes. Each is where a random walk of the physics has really gone, so a planner
// has no excuse for any of them. Nothing here looks at the routes.
package trips

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

// Trip is two places where a body has stood.
type Trip struct{ From, To space.Position }

func (t Trip) String() string {
	return fmt.Sprintf("%v %.3f to %v %.3f", t.From.Cell, t.From.Origin, t.To.Cell, t.To.Origin)
}

// Class is a kind of trip.
type Class string

// The classes.
const (
	Near      Class = "1-1.5km"
	Far       Class = "8-12km"
	Rooms     Class = "rooms"
	Buildings Class = "buildings" // in turn out of one and into one
)

// Classes lists them all.
func Classes() []Class { return []Class{Near, Far, Rooms, Buildings} }

// Picker picks trips in one cache.
type Picker struct {
	cache                     *cache.Cache
	library                   *physics.Library
	land, dungeons, buildings []space.Landblock
}

// NewPicker returns a picker.
func NewPicker(c *cache.Cache) (*Picker, error) {
	ledger, err := c.Ledger()
	if err != nil {
		return nil, err
	}
	p := &Picker{cache: c, library: physics.NewLibrary(c)}
	for line := range cache.Lines(ledger) {
		block := line.Key.Landblock()
		switch {
		case line.Baked() && line.Key.Kind == cache.KindTerrain:
			p.land = append(p.land, block)
		case line.Baked() && line.Key.Kind == cache.KindCells:
			objects, err := cache.Lookup[cache.Objects](c, block)
			if err != nil {
				return nil, err
			}
			if objects != nil && len(objects.Buildings) > 0 {
				p.buildings = append(p.buildings, block)
			} else {
				p.dungeons = append(p.dungeons, block)
			}
		}
	}
	return p, nil
}

// ErrNone means that a world has no trips of a class.
var ErrNone = errors.New("no random walk makes such a trip")

// Pick returns the trip of a class that has the given number, which is its seed.
func (p *Picker) Pick(class Class, number int) (Trip, error) {
	const attempts = 2000
	random := rand.New(rand.NewPCG(uint64(number), uint64(slices.Index(Classes(), class))))
	for range attempts {
		w := &walker{Picker: p, random: random}
		var trip Trip
		var made bool
		switch class {
		case Near:
			trip, made = w.overLand(1000 + 500*random.Float32())
		case Far:
			trip, made = w.overLand(8000 + 4000*random.Float32())
		case Rooms:
			trip, made = w.throughRooms()
		case Buildings:
			trip, made = w.throughDoor(number%2 == 1)
		}
		if made || w.err != nil {
			return trip, w.err
		}
	}
	return Trip{}, fmt.Errorf("%s: %w", class, ErrNone)
}

// overLand makes short straight runs at random. Each starts where an earlier one ended, so together they are one walk.
// It prefers to go on from far away, and from where it has seldom been.
func (w *walker) overLand(metres float32) (Trip, bool) {
	if !w.startOnLand() {
		return Trip{}, false
	}
	const square, boredom, longestRun = 48, 60, 150
	type outpost struct {
		body  physics.Body
		merit float32
	}
	from := w.body.Position
	outposts, seen := []outpost{{body: w.body}}, map[[2]int]bool{}
	for range 50 + int(metres/8) {
		best := &outposts[0]
		for i := range outposts {
			if outposts[i].merit > best.merit {
				best = &outposts[i]
			}
		}
		best.merit -= boredom
		w.body, w.heading, w.left = best.body, 2*math.Pi*w.random.Float64(), 1+w.random.IntN(longestRun)
		w.load(w.body.Position)
		for w.left > 0 && physics.Toward(from, w.body.Position).Len() < metres {
			w.step(1)
		}
		if !w.isStanding() || w.body.Cell.Indoors() {
			continue
		}
		way := physics.Toward(from, w.body.Position)
		if way.Len() >= metres {
			return Trip{from, w.body.Position}, true
		}
		if at := [2]int{int(way[0] / square), int(way[1] / square)}; !seen[at] {
			seen[at], outposts = true, append(outposts, outpost{w.body, way.Len()})
		}
	}
	return Trip{}, false
}

// throughRooms ends in the last room that it found.
func (w *walker) throughRooms() (trip Trip, made bool) {
	if !w.startInRoom(w.dungeons) {
		return Trip{}, false
	}
	trip.From = w.body.Position
	seen, latest := map[space.CellID]bool{trip.From.Cell: true}, space.CellID(0)
	for range 2000 + w.random.IntN(18000) {
		w.wander(25)
		if !seen[w.body.Cell] {
			seen[w.body.Cell], latest = true, w.body.Cell
		}
		if w.body.Cell == latest && w.isStanding() && (trip.To.Cell != latest || w.random.IntN(20) == 0) {
			trip.To = w.body.Position
		}
	}
	return trip, len(seen) > 3 && trip.To.Cell != 0
}

// throughDoor finds its way out of a building and goes some way off. For a trip inwards, it then returns to the door.
func (w *walker) throughDoor(inwards bool) (Trip, bool) {
	const patience = 20000
	if !w.startInRoom(w.buildings) {
		return Trip{}, false
	}
	from, inside := w.body.Position, w.body.Position
	for w.body.Cell.Indoors() && w.steps < patience {
		inside = w.body.Position
		w.wander(8)
	}
	away := 5 + 60*w.random.Float32()
	isAway := func() bool {
		return w.body.Cell.Outdoors() && w.isStanding() && physics.Toward(inside, w.body.Position).Len() >= away
	}
	for !isAway() && w.steps < patience {
		w.wander(30)
	}
	if !inwards || !isAway() {
		return Trip{from, w.body.Position}, isAway()
	}
	trip := Trip{From: w.body.Position}
	for w.body.Cell.Outdoors() && w.steps < patience {
		w.wanderTowards(inside)
	}
	seen := map[space.CellID]bool{}
	for range w.random.IntN(6000) {
		if w.body.Cell.Outdoors() {
			w.wanderTowards(inside)
			continue
		}
		w.wander(8)
		if w.body.Cell.Indoors() && w.isStanding() && (!seen[w.body.Cell] || w.body.Cell == trip.To.Cell) {
			seen[w.body.Cell], trip.To = true, w.body.Position
		}
	}
	return trip, trip.To.Cell != 0
}
