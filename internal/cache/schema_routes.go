package cache

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// firstRoutesID puts the routes together after the horizon, so that a cache without them has the same other tables.
const firstRoutesID = 0x20000

// RoutesID returns the id of the Routes that cover a landblock.
func RoutesID(block space.Landblock) space.ID { return firstRoutesID | space.ID(TileOf(block)) }

func (k Key) isRouteTile() bool { return k.Kind == KindRoutes && k.ID == RoutesID(k.Landblock()) }

// Routes is how the places of one tile of landblocks connect.
type Routes struct {
	Blocks []BlockRoutes // in id order; those where no body can stand are left out
}

// Find returns one landblock's routes, or nil.
func (r *Routes) Find(block space.Landblock) *BlockRoutes {
	i, found := slices.BinarySearchFunc(r.Blocks, block, func(b BlockRoutes, block space.Landblock) int {
		return int(b.Landblock) - int(block)
	})
	if !found {
		return nil
	}
	return &r.Blocks[i]
}

// BlockRoutes is the regions of one landblock, and the ways out of each.
type BlockRoutes struct {
	Landblock space.Landblock
	// Overhangs has bit (dx+1)*3 + dy+1 set for each neighbour whose objects or rooms reach into the landblock.
	Overhangs uint16
	Regions   []Region
	Crossings []Crossing
	Links     []Link
}

// RegionIndex numbers the regions of one landblock.
type RegionIndex uint32

// Region is places that a body can walk between in both directions without leaving their landblock.
type Region struct {
	Outdoors bool
	Rooms    []space.CellID // in which it has some floor, in id order
}

// Side is an edge of a landblock.
type Side uint16

// The sides.
const (
	West Side = iota
	East
	South
	North
)

// Opposite returns the side that meets s in the next landblock.
func (s Side) Opposite() Side { return s ^ 1 }

// Beyond returns the landblock on that side of another, and whether the world reaches so far.
func (s Side) Beyond(block space.Landblock) (space.Landblock, bool) {
	step := [...][2]int{West: {-1, 0}, East: {1, 0}, South: {0, -1}, North: {0, 1}}[s]
	return space.LandblockAt(block.X()+step[0], block.Y()+step[1])
}

func (s Side) String() string { return [...]string{"west", "east", "south", "north"}[s] }

// Crossing is a stretch of a landblock's edge that a region reaches. It leads to the crossings of the next landblock
// that it Meets.
type Crossing struct {
	Region    RegionIndex
	Side      Side
	Raised    uint16  // 1 on an object or in a room, 0 on the terrain
	From, To  float32 // metres along the edge, northwards or eastwards
	Low, High float32 // its heights, if it is raised
}

// Meets returns the stretch that two crossings on opposite sides of an edge share, if a body can pass there.
func (c *Crossing) Meets(other *Crossing) (from, to float32, ok bool) {
	const narrowest, unevenness = 0.02, 0.1
	from, to = max(c.From, other.From), min(c.To, other.To)
	level := c.Low <= other.High+unevenness && other.Low <= c.High+unevenness
	return from, to, to-from >= narrowest && c.Raised == other.Raised && level
}

// Spot is where a body stands: a cell, and its feet in the frame of that cell's landblock.
type Spot struct {
	Cell   space.CellID
	Origin mgl32.Vec3
}

// Position returns the spot, facing north.
func (s Spot) Position() space.Position {
	return space.Position{Cell: s.Cell, Frame: space.Frame{Origin: s.Origin, Orientation: mgl32.QuatIdent()}}
}

// Link is a one-way move between two regions of a landblock, which the physics has made.
type Link struct {
	From, To   RegionIndex
	Start, End Spot
	Jump
}

// Jump is how to leave the ground. The zero Jump is a step, which needs none. A body that walks is held at the edge of
// a drop, so even that takes the lowest of jumps.
type Jump struct {
	Height float32 // metres that it rises
	Speed  float32 // metres a second on the level
}

func (r *Routes) check(tile space.Landblock) error {
	for i := range r.Blocks {
		b := &r.Blocks[i]
		_, inWorld := space.LandblockAt(b.Landblock.X(), b.Landblock.Y())
		if !inWorld || TileOf(b.Landblock) != tile || i > 0 && b.Landblock <= r.Blocks[i-1].Landblock {
			return fmt.Errorf("landblock %v is out of order, or is not in the tile", b.Landblock)
		}
		if err := b.check(); err != nil {
			return fmt.Errorf("in landblock %v, %w", b.Landblock, err)
		}
	}
	return nil
}

func (b *BlockRoutes) check() error {
	regions := RegionIndex(len(b.Regions))
	if len(b.Crossings) > MaxCrossings {
		return fmt.Errorf("there are %d crossings", len(b.Crossings))
	}
	for _, c := range b.Crossings {
		if c.Region >= regions || c.Side > North || !(c.From >= 0 && c.To <= space.BlockSize) {
			return errors.New("a crossing is out of range")
		}
	}
	for i := range b.Links {
		l := &b.Links[i]
		if l.From >= regions || l.To >= regions || !vectorInRange(&l.Start.Origin) || !vectorInRange(&l.End.Origin) {
			return errors.New("a link is out of range")
		}
	}
	return nil
}

// MaxCrossings is how many one landblock may have. Each is compared with all those of a neighbour.
const MaxCrossings = 2048
