package link

import (
	"errors"

	"github.com/derethkit/derethkit/formats/wire"
)

// Message is a whole message, from its opcode on.
type Message struct {
	Queue uint16
	Data  []byte
}

const (
	opcodeSize     = 4
	maxMessageSize = 1 << 20
	maxHeldCount   = 1 << 16
	maxHeldBytes   = 32 << 20
)

// inbox turns fragments into messages, in the order in which the peer numbered them. ACE lets a short message
// overtake a long one on the wire, which would otherwise put news of an object before its creation.
type inbox struct {
	joiner    wire.FragmentJoiner
	next      uint32
	held      map[uint32]Message
	heldBytes int
}

func newInbox(first uint32) inbox { return inbox{next: first, held: map[uint32]Message{}} }

// add returns wire.ErrBadPacket if it drops only the fragment, and ErrBacklog if too much is waiting.
func (b *inbox) add(f wire.Fragment) error {
	if _, whole := b.held[f.Sequence]; whole || f.Sequence < b.next {
		return nil
	}
	data, err := b.joiner.Add(f)
	switch {
	case errors.Is(err, wire.ErrTooManyFragments), len(b.held) >= maxHeldCount, b.heldBytes+len(data) > maxHeldBytes:
		return ErrBacklog
	case data != nil:
		b.held[f.Sequence] = Message{uint16(f.Queue), data}
		b.heldBytes += len(data)
	}
	return err
}

func (b *inbox) take() (Message, bool) {
	m, ok := b.held[b.next]
	if ok {
		delete(b.held, b.next)
		b.heldBytes -= len(m.Data)
		b.next++
	}
	return m, ok
}
