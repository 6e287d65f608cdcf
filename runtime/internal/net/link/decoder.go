package link

import (
	"errors"

	"github.com/derethkit/derethkit/formats/wire"
)

// Decoder reads the messages of one connection for play, where bytes after the last known field do no harm. The zero
// value is ready.
type Decoder struct{ reported map[wire.Kind]bool }

// Decode returns no message if it cannot read one. Only the first such of each type gives an error, to show the player.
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
