package wire

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFragmentsJoinInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var joiner FragmentJoiner
	for size, count := range map[int]int{1: 1, 448: 1, 449: 2, 896: 2, 897: 3, 20000: 45} {
		message := make([]byte, size)
		for i := range message {
			message[i] = byte(random.Uint32())
		}
		pieces := slices.Collect(SplitIntoFragments(5, QueueUI, message))
		if len(pieces) != count {
			t.Fatalf("%d bytes make %d fragments", size, len(pieces))
		}
		random.Shuffle(count, func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		for _, f := range slices.Repeat(pieces[1:], 2) {
			if whole, err := joiner.Add(f); whole != nil || err != nil {
				t.Fatalf("%d bytes: finished early: %v", size, err)
			}
		}
		if whole, err := joiner.Add(pieces[0]); err != nil || !bytes.Equal(whole, message) || joiner.Unfinished() != 0 {
			t.Errorf("%d bytes came out as %d: %v", size, len(whole), err)
		}
	}
}

func TestFragmentJoinerRefusesNonsense(t *testing.T) {
	var joiner FragmentJoiner
	if _, err := joiner.Add(Fragment{Sequence: 1, Count: 3}); err != nil {
		t.Fatal(err)
	}
	for _, f := range []Fragment{{}, {Count: 2, Index: 2}, {Sequence: 1, Count: 2, Index: 1}} {
		if _, err := joiner.Add(f); !errors.Is(err, ErrBadPacket) {
			t.Errorf("%+v: %v", f, err)
		}
	}
	var err error
	for sequence := uint32(2); err == nil && sequence < 5000; sequence++ {
		_, err = joiner.Add(Fragment{Sequence: sequence, Count: 65535})
	}
	if !errors.Is(err, ErrTooManyFragments) || joiner.Unfinished() != 1024 {
		t.Errorf("%d unfinished: %v", joiner.Unfinished(), err)
	}
}
