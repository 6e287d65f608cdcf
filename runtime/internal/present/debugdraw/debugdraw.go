// Package debugdraw gives the debug overlay its data: the object nearest to the player, and wireframes of the collision
// shapes nearby.
package debugdraw

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
)

// Shape is the sort of thing that a line outlines.
type Shape uint8

// The shapes.
const (
	Terrain Shape = iota
	Polygons
	Round // cylinders and spheres
	Player
)

// Line is one edge of an outline.
type Line struct {
	From, To mgl32.Vec3
	Shape    Shape
}

// Inspector remembers the nine landblocks around the player. It belongs to one goroutine.
type Inspector struct {
	cache    *cache.Cache
	centre   space.Landblock
	objects  []object
	outlines map[outlineKey]*outline
}

// object is a model, a room or a cell of terrain, in the frame of the centre.
type object struct {
	model   space.ID // 0 for rooms and terrain
	frame   space.Frame
	scale   float32
	outline *outline
}

// New returns an Inspector that has read nothing yet.
func New(c *cache.Cache) *Inspector { return &Inspector{cache: c} }

// SetCentre reads the surroundings of a landblock, unless it has them.
func (in *Inspector) SetCentre(centre space.Landblock) error {
	if in.outlines != nil && centre == in.centre {
		return nil
	}
	in.centre, in.objects, in.outlines = centre, in.objects[:0], map[outlineKey]*outline{}
	for step := range stream.Rings(1) {
		if block, inWorld := space.LandblockAt(centre.X()+step.X, centre.Y()+step.Y); inWorld {
			if err := in.read(block); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *Inspector) read(block space.Landblock) error {
	outdoors, err := in.cache.Outdoors(block)
	if err != nil {
		return err
	}
	interior, err := cache.Lookup[cache.Cells](in.cache, block)
	if err != nil {
		return err
	}
	interior = cmp.Or(interior, new(cache.Cells))
	add := func(obj object, key outlineKey) {
		if obj.outline == nil && err == nil {
			obj.outline, err = in.outlineOf(key)
		}
		obj.frame = space.Frame{Origin: obj.frame.Origin.Add(space.Offset(in.centre, block)), Orientation: exact.Unit(obj.frame.Orientation)}
		in.objects = append(in.objects, obj)
	}
	if outdoors != nil {
		for cell := range outdoors.Terrain.Cells {
			add(terrainCell(&outdoors.Terrain.Ground, cell/space.BlockCells, cell%space.BlockCells), outlineKey{})
		}
		for placed, scale := range outdoors.Standing {
			add(object{model: placed.Model, frame: placed.Frame, scale: scale}, outlineKey{id: placed.Model})
		}
	}
	for _, placed := range interior.Statics {
		add(object{model: placed.Model, frame: placed.Frame, scale: 1}, outlineKey{id: placed.Model})
	}
	for _, room := range interior.Cells {
		add(object{frame: room.Frame, scale: 1}, outlineKey{room.Environment, room.Shape, true})
	}
	return err
}

// Nearest returns the model whose origin is nearest to a point of the centre, or 0 if there is none.
func (in *Inspector) Nearest(at mgl32.Vec3) (model space.ID, distance float32) {
	for _, obj := range in.objects {
		if d := obj.frame.Origin.Sub(at).Len(); obj.model != 0 && (model == 0 || d < distance) {
			model, distance = obj.model, d
		}
	}
	return model, distance
}

// AppendLines adds the outlines that come within a distance of the player, and the player's own.
func (in *Inspector) AppendLines(lines []Line, player space.Frame, distance float32) ([]Line, error) {
	for _, obj := range in.objects {
		if obj.frame.Origin.Sub(player.Origin).Len()-obj.scale*obj.outline.radius < distance {
			lines = obj.appendLines(lines)
		}
	}
	own, err := in.outlineOf(outlineKey{id: physics.PlayerSetup})
	if err != nil {
		return nil, err
	}
	first := len(lines)
	lines = object{frame: player, scale: 1, outline: own}.appendLines(lines)
	for i := range lines[first:] {
		lines[first+i].Shape = Player
	}
	return lines, nil
}

func (obj object) appendLines(lines []Line) []Line {
	for _, l := range obj.outline.lines {
		lines = append(lines, Line{obj.frame.Apply(l.From.Mul(obj.scale)), obj.frame.Apply(l.To.Mul(obj.scale)), l.Shape})
	}
	return lines
}
