package edits

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// rigidTransform takes what is around one frame to the same place around another. The two may be in different landblocks.
type rigidTransform struct{ from, to space.Frame }

func (m rigidTransform) apply(f space.Frame) space.Frame {
	switch {
	case f == m.from:
		return m.to
	case m.from.Orientation == m.to.Orientation: // so that a plain shift leaves every other number as it was
		f.Origin = f.Origin.Add(m.to.Origin.Sub(m.from.Origin))
		return f
	}
	turn := exact.Unit(exact.Compose(m.to.Orientation, inverse(m.from.Orientation)))
	return space.Frame{
		Origin:      m.to.Origin.Add(exact.Rotate(turn, f.Origin.Sub(m.from.Origin))),
		Orientation: exact.Unit(exact.Compose(turn, f.Orientation)),
	}
}

// applyToRoom moves a room with its furniture, which has frames of its own in the landblock.
func (m rigidTransform) applyToRoom(room *record.EnvCell) {
	room.Position = m.apply(room.Position)
	for i := range room.StaticObjects {
		room.StaticObjects[i].Frame = m.apply(room.StaticObjects[i].Frame)
	}
}

func inverse(q mgl32.Quat) mgl32.Quat { return mgl32.Quat{W: q.W, V: mgl32.Vec3{}.Sub(q.V)} }

// toLocal takes a point into a frame's own space.
func toLocal(f space.Frame, point mgl32.Vec3) mgl32.Vec3 {
	return exact.Rotate(inverse(f.Orientation), point.Sub(f.Origin))
}
