package record

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// AnimationHasPosFrames says that an Animation moves the whole object as well as its parts.
const AnimationHasPosFrames AnimationFlags = 1

// Animation is a keyframe for each frame of a movement.
type Animation struct {
	Header
	Flags      AnimationFlags
	NumParts   uint32
	PosFrames  []space.Frame // root motion, a step for each keyframe
	PartFrames []Keyframe
}

func (r *Animation) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Flags)
	u32(c, &r.NumParts)
	n := c.count(4, len(r.PartFrames))
	if r.Flags&AnimationHasPosFrames != 0 {
		items(c, &r.PosFrames, n, (*coder).frame)
	}
	items(c, &r.PartFrames, n, keyframeOf(int(r.NumParts)))
}

// Keyframe places every part, relative to the object and not to a parent part.
type Keyframe struct {
	Frames []space.Frame
	Hooks  []Hook
}

func keyframeOf(parts int) func(*coder, *Keyframe) {
	return func(c *coder, k *Keyframe) {
		items(c, &k.Frames, parts, (*coder).frame)
		list(c, &k.Hooks, each)
	}
}

// MotionKey is a stance's low word above a command's low 24 bits.
type MotionKey uint32

// NewMotionKey returns the key under which a MotionTable lists a command in a stance.
func NewMotionKey(stance, command MotionCommand) MotionKey {
	return MotionKey(stance<<16 | command&0xFFFFFF)
}

func (k MotionKey) String() string { return space.ID(k).String() }

// MotionTable says which animations play for each stance and command.
type MotionTable struct {
	Header
	DefaultStyle  MotionCommand
	StyleDefaults Entries[MotionCommand, MotionCommand]
	Cycles        Entries[MotionKey, MotionData]
	Modifiers     Entries[MotionKey, MotionData]
	Links         Entries[MotionKey, Entries[MotionCommand, MotionData]] // from, then to
}

func (r *MotionTable) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.DefaultStyle)
	dictionary(c, &r.StyleDefaults, word32)
	dictionary(c, &r.Cycles, each)
	dictionary(c, &r.Modifiers, each)
	dictionary(c, &r.Links, func(c *coder, targets *Entries[MotionCommand, MotionData]) { dictionary(c, targets, each) })
}

// The parts that a MotionData may have.
const (
	MotionHasVelocity MotionDataFlags = 1
	MotionHasOmega    MotionDataFlags = 2
)

// MotionData is animations that play one after another.
type MotionData struct {
	Bitfield        uint8 // 1 clears modifiers; 2 allows entry only from the default state
	Flags           MotionDataFlags
	Anims           []AnimData
	Velocity, Omega mgl32.Vec3
}

func (d *MotionData) code(c *coder) {
	n := c.count(1, len(d.Anims))
	u8(c, &d.Bitfield)
	u8(c, &d.Flags)
	c.align()
	items(c, &d.Anims, n, each)
	if d.Flags&MotionHasVelocity != 0 {
		c.vec3(&d.Velocity)
	}
	if d.Flags&MotionHasOmega != 0 {
		c.vec3(&d.Omega)
	}
}

// AnimData is a stretch of an Animation. A HighFrame of -1 is the last.
type AnimData struct {
	AnimID              space.ID
	LowFrame, HighFrame int32
	Framerate           float32
}

func (a *AnimData) code(c *coder) {
	u32(c, &a.AnimID)
	u32(c, &a.LowFrame, &a.HighFrame)
	c.f32(&a.Framerate)
}
