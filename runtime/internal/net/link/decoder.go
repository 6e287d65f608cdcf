package link

import (
	"errors"

	"github.com/derethkit/derethkit/formats/wire"
)

// Decoder reads the messages of one connection for play, where bytes after the last known field do no harm. The zero
// value is ready.
type Decoder struct{ reported map[wire.Kind]bool }

// Decode returns nil for a message that it cannot read. It returns an error only for the first such message of each
// type, so that the player is told once.
func (d *Decoder) Decode(direction wire.Direction, data []byte) (wire.Message, error) {
	m, err := wire.DecodePrefix(direction, data)
	failure, failed := errors.AsType[*wire.MessageError](err)
	if !failed {
		return m, err
	}
	if d.reported[failure.Kind] {
		return nil, nil
	}
	if d.reported == nil {
		d.reported = map[wire.Kind]bool{}
	}
	d.reported[failure.Kind] = true
	return nil, err
}
