package wire

import "github.com/derethkit/derethkit/formats/space"

// ObjectID names an object on a server. As text it is 0x and eight upper-case digits.
type ObjectID uint32

func (id ObjectID) String() string { return space.ID(id).String() }

// MarshalText writes the id as String does.
func (id ObjectID) MarshalText() ([]byte, error) { return space.ID(id).MarshalText() }

// UnmarshalText reads a hexadecimal id.
func (id *ObjectID) UnmarshalText(text []byte) error { return (*space.ID)(id).UnmarshalText(text) }

// Stamp counts the changes to one aspect of an object, so that an update that was overtaken can be dropped. It wraps.
type Stamp uint16

// Newer reports whether s comes after other, by less than half of the range.
func (s Stamp) Newer(other Stamp) bool { return int16(s-other) > 0 }

// ByteStamp is the [Stamp] of a quality. Each quality of each object counts by itself.
type ByteStamp uint8

// Newer reports whether s comes after other, by less than half of the range.
func (s ByteStamp) Newer(other ByteStamp) bool { return int8(s-other) > 0 }

// MotionCommand is a stance, movement or action, numbered as in motion tables.
type MotionCommand uint32

// Short returns the command as the server sends it.
func (m MotionCommand) Short() ShortCommand { return ShortCommand(m) }

// ShortCommand is the low half of a [MotionCommand], which is enough to tell it from all others.
type ShortCommand uint16

// SoundType is a key of an object's sound table.
type SoundType uint32

// ScriptType is a key of an object's table of physics scripts.
type ScriptType uint32

// Placement is a key of a setup's placement frames: how its parts lie when it is at rest or held.
type Placement uint32

// SpellID is a key of the spell table.
type SpellID uint16
