// Package messagelog writes captured messages as lines, for people or as JSON.
package messagelog

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/fields"
)

// Entry is a captured message, decoded if it can be.
type Entry struct {
	capture.Message
	Kind    wire.Kind
	Decoded wire.Message // nil with Err
	Err     error
}

// Decode makes the entry for a message.
func Decode(m capture.Message) Entry {
	e := Entry{Message: m}
	e.Decoded, e.Err = wire.Decode(m.Direction, m.Data)
	e.Kind = wire.KindOf(e.Decoded)
	if fault := new(wire.MessageError); errors.As(e.Err, &fault) {
		e.Kind = fault.Kind
	}
	return e
}

type jsonLine struct {
	Direction        string
	Opcode           wire.Opcode
	ActionType       wire.Opcode `field:"optional"`
	EventType        wire.Opcode `field:"optional"`
	Type             string
	Length           int
	Sum              string `field:"name=sha256"`
	FragmentSequence uint32
	Fragments        int
	Queue            wire.Queue
	Frame            int
	Connection       int
	Time             string
	Fields           any    `field:"optional"`
	Error            string `field:"optional"`
}

// AppendJSON appends the entry as one line of JSON, without a newline.
func (e Entry) AppendJSON(dst []byte) []byte {
	sum := sha256.Sum256(e.Data)
	line := jsonLine{
		Direction: e.Direction.String(), Opcode: e.Kind.Opcode, Type: e.Kind.String(), Length: len(e.Data),
		Sum: hex.EncodeToString(sum[:]), FragmentSequence: e.Sequence, Fragments: e.Fragments, Queue: e.Queue,
		Frame: e.Frame, Connection: e.Connection, Time: e.Time.UTC().Format(time.RFC3339Nano), Fields: e.Decoded,
	}
	if e.Kind.Opcode == wire.OpcodeAction {
		line.ActionType = e.Kind.Type
	} else {
		line.EventType = e.Kind.Type
	}
	if e.Err != nil {
		line.Error = e.Err.Error()
	}
	return fields.AppendJSON(dst, line)
}

// Summary returns the direction, the type and those fields that are not zero, with long lists cut short.
func (e Entry) Summary() string {
	if e.Err != nil {
		return fmt.Sprintf("%v %v of %d bytes cannot be read: %v", e.Direction, e.Kind, len(e.Data), e.Err)
	}
	line := fmt.Sprintf("%v %v", e.Direction, e.Kind)
	if details := describeMessage(e.Decoded); details != "" {
		line += " " + details
	}
	return line
}
