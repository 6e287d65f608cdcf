package wire

import (
	"iter"
	"slices"
)

// The sizes of a fragment.
const (
	FragmentHeaderSize = 16
	MaxFragmentData    = 448
)

const fragmentSizeOffset = 10

// Fragment is a message, or one piece of a long one.
type Fragment struct {
	Sequence uint32 // counts messages: from 0 for the server and from 1 for a client
	ID       uint32 // ignored by ACE
	Count    uint16 // how many pieces the message has
	Index    uint16
	Queue    Queue
	Data     []byte
}

func (f *Fragment) layOut(c *packetCursor) {
	size := uint16(FragmentHeaderSize + len(f.Data))
	c.u32(&f.Sequence)
	c.u32(&f.ID)
	c.u16(&f.Count)
	c.u16(&size)
	c.u16(&f.Index)
	c.u16((*uint16)(&f.Queue))
	c.view(&f.Data, int(size)-FragmentHeaderSize)
	c.failed = c.failed || len(f.Data) > MaxFragmentData
}

// SplitIntoFragments cuts a message into pieces, which point into it. It yields nothing for a message that is empty
// or longer than MaxFragmentedSize.
func SplitIntoFragments(sequence uint32, queue Queue, message []byte) iter.Seq[Fragment] {
	const id = 0x80000000 // what ACE sends
	return func(yield func(Fragment) bool) {
		if len(message) > MaxFragmentedSize {
			return
		}
		f := Fragment{Sequence: sequence, ID: id, Queue: queue, Count: uint16((len(message) + MaxFragmentData - 1) / MaxFragmentData)}
		for f.Data = range slices.Chunk(message, MaxFragmentData) {
			if !yield(f) {
				return
			}
			f.Index++
		}
	}
}
