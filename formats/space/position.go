package space

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// epsilon is the game's general tolerance, in metres.
const epsilon = 0.0002

// Frame places one thing in the space of another. An object faces its own +Y.
type Frame struct {
	Origin      mgl32.Vec3
	Orientation mgl32.Quat
}

// Apply takes a point from the frame's own space to the space around it.
func (f Frame) Apply(point mgl32.Vec3) mgl32.Vec3 {
	return f.Origin.Add(exact.Rotate(f.Orientation, point))
}

// Heading returns the direction that the frame faces, from 0 up to 360 degrees.
func (f Frame) Heading() float64 {
	forward := exact.Rotate(f.Orientation, mgl32.Vec3{0, 1, 0})
	degrees := math.Atan2(float64(forward[0]), float64(forward[1]))/(math.Pi/180) + 360
	if degrees >= 360 {
		return degrees - 360
	}
	return degrees
}

// Position is a frame in a cell. The origin is measured from the south-west corner of the cell's landblock,
// indoors too, where it may be negative or far beyond 192.
type Position struct {
	Cell CellID
	Frame
}

// Rebased moves an outdoor position into the landblock and cell that really hold it. It reports false, and changes
// nothing, if that is off the edge of the world. Indoor positions stay as they are.
func (p Position) Rebased() (Position, bool) {
	if p.Cell.Indoors() {
		return p, true
	}
	origin := p.Origin
	var blocks [2]int
	for axis := range blocks {
		v := origin[axis]
		if !(exact.Abs(v) < WorldBlocks*BlockSize) {
			return p, false
		}
		if exact.Abs(v) < epsilon {
			v = 0
		}
		blocks[axis] = int(math.Floor(float64(v) / BlockSize))
		origin[axis] = v - float32(blocks[axis]*BlockSize)
	}
	block, inWorld := LandblockAt(p.Cell.Landblock().X()+blocks[0], p.Cell.Landblock().Y()+blocks[1])
	if !inWorld {
		return p, false
	}
	return Position{block.CellAt(origin[0], origin[1]), Frame{origin, p.Orientation}}, true
}

// Offset returns where the corner of landblock to lies, seen from the corner of landblock from.
func Offset(from, to Landblock) mgl32.Vec3 {
	return mgl32.Vec3{float32((to.X() - from.X()) * BlockSize), float32((to.Y() - from.Y()) * BlockSize), 0}
}

// String writes the position as the game's /loc command does.
func (p Position) String() string { return string(p.AppendLoc(nil)) }

// AppendLoc appends what String returns.
func (p Position) AppendLoc(text []byte) []byte {
	const digits = "0123456789ABCDEF"
	text = append(text, "0x"...)
	for shift := 28; shift >= 0; shift -= 4 {
		text = append(text, digits[p.Cell>>shift&15])
	}
	o, q := p.Origin, p.Orientation
	for i, number := range [...]float32{o[0], o[1], o[2], q.W, q.V[0], q.V[1], q.V[2]} {
		text = append(text, [...]string{" [", " ", " ", "] ", " ", " ", " "}[i]...)
		start := len(text)
		if text = strconv.AppendFloat(text, float64(number), 'f', 6, 32); string(text[start:]) == "-0.000000" {
			text = append(text[:start], "0.000000"...)
		}
	}
	return text
}

// mapOriginCell is the land cell, counted across the whole world, whose centre is coordinate 0.0. A tenth of a map
// unit is one cell. This is the origin with which ACE parses coordinates.
const mapOriginCell = 1019

// MapCoordinates returns text such as "42.1N, 33.6E", or "" indoors, where the game shows none.
func (p Position) MapCoordinates() string { return string(p.AppendMapCoordinates(nil)) }

// AppendMapCoordinates appends what MapCoordinates returns.
func (p Position) AppendMapCoordinates(text []byte) []byte {
	if p.Cell.Indoors() {
		return text
	}
	p, _ = p.Rebased()
	axis := func(text []byte, block int, metres float32, positive, negative byte) []byte {
		tenths := block*BlockCells + cellOf(metres) - mapOriginCell
		if tenths < 0 {
			tenths, positive = -tenths, negative
		}
		return append(strconv.AppendInt(text, int64(tenths/10), 10), '.', '0'+byte(tenths%10), positive)
	}
	b := p.Cell.Landblock()
	return axis(append(axis(text, b.Y(), p.Origin[1], 'N', 'S'), ", "...), b.X(), p.Origin[0], 'E', 'W')
}
