package wire

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// MaxFragmentedSize is the length of the longest message that fragments can carry.
const MaxFragmentedSize = math.MaxUint16 * MaxFragmentData

// ErrTooManyFragments says that a FragmentJoiner is full of messages that were never finished.
var ErrTooManyFragments = errors.New("too many unfinished messages")

// FragmentJoiner puts the messages of one direction together from fragments in any order. The zero value is ready.
// It holds at most 1024 unfinished messages and 65,535 fragments. It forgets a message once that is whole, so it is
// for the caller to know one that comes again.
type FragmentJoiner struct {
	unfinished map[uint32]unfinishedMessage
	held       int
}

type unfinishedMessage struct {
	count  uint16
	pieces map[uint16][]byte
}

// Add takes a fragment. If that finishes a message, it returns the message in memory of its own; otherwise nil.
func (j *FragmentJoiner) Add(f Fragment) ([]byte, error) {
	const maxUnfinished = 1024
	m, begun := j.unfinished[f.Sequence]
	switch {
	case f.Index >= f.Count || begun && f.Count != m.count || len(f.Data) > MaxFragmentData:
		return nil, fmt.Errorf("%w: fragment %d of %d does not fit message %d", ErrBadPacket, f.Index, f.Count, f.Sequence)
	case f.Count == 1:
		return append([]byte{}, f.Data...), nil
	case j.held >= math.MaxUint16 || !begun && len(j.unfinished) >= maxUnfinished:
		return nil, ErrTooManyFragments
	case !begun:
		if j.unfinished == nil {
			j.unfinished = map[uint32]unfinishedMessage{}
		}
		m = unfinishedMessage{count: f.Count, pieces: map[uint16][]byte{}}
		j.unfinished[f.Sequence] = m
	}
	if _, repeated := m.pieces[f.Index]; repeated {
		return nil, nil
	}
	m.pieces[f.Index] = bytes.Clone(f.Data)
	j.held++
	if len(m.pieces) < int(m.count) {
		return nil, nil
	}
	whole := make([]byte, 0, len(m.pieces)*MaxFragmentData)
	for i := range m.count {
		whole = append(whole, m.pieces[i]...)
	}
	j.held -= len(m.pieces)
	delete(j.unfinished, f.Sequence)
	return whole, nil
}

// Unfinished returns the number of messages that still lack a fragment.
func (j *FragmentJoiner) Unfinished() int { return len(j.unfinished) }
