package wire_test

import (
	"bytes"
	"encoding/hex"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

type messageVector struct {
	Name, Direction, Type, Hex string
	Opcode                     wire.Opcode
	Queue                      wire.Queue
	ActionSequence             uint32 `json:"action_sequence"`
	EventSequence              uint32 `json:"event_sequence"`
	EventObject                uint32 `json:"event_object"`
	Fields                     map[string]any
}

func (v messageVector) direction() wire.Direction {
	if v.Direction == "c2s" {
		return wire.ToServer
	}
	return wire.ToClient
}

func (v messageVector) check(t *testing.T, p *peer, data []byte) {
	t.Helper()
	m, err := wire.Decode(v.direction(), data)
	if err != nil {
		t.Errorf("%s: %v", v.Name, err)
		return
	}
	if again, err := wire.Encode(m); err != nil || !bytes.Equal(again, data) {
		t.Errorf("%s: encodes as %x, %v; want %x", v.Name, again, err, data)
	}
	if kind := wire.KindOf(m); kind.String() != v.Type || kind.Opcode != v.Opcode {
		t.Errorf("%s: is a %v, want %s", v.Name, kind, v.Type)
	}
	if queue := wire.QueueOf(v.direction(), m); v.Queue != 0 && queue != v.Queue {
		t.Errorf("%s: travels on queue %d, want %d", v.Name, queue, v.Queue)
	}
	if a, ok := m.(wire.Action); ok && a.Action().Sequence != v.ActionSequence {
		t.Errorf("%s: has %+v, want sequence %d", v.Name, a.Action(), v.ActionSequence)
	}
	want := wire.EventHeader{Player: wire.ObjectID(v.EventObject), Sequence: v.EventSequence}
	if e, ok := m.(wire.Event); ok && *e.Event() != want {
		t.Errorf("%s: has %+v, want %+v", v.Name, e.Event(), want)
	}
	for _, difference := range p.differences(m, v.Fields) {
		t.Errorf("%s: %s%s", v.Name, v.Type, difference)
	}
}

func TestMessagesAgreeWithOtherDecoders(t *testing.T) {
	for _, file := range []string{"messages.jsonl", "holtburger.messages.jsonl"} {
		p, vectors := newPeer(), conformance.Lines[messageVector](t, "net", file)
		for _, v := range vectors {
			data, err := hex.DecodeString(v.Hex)
			if err != nil {
				t.Fatal(err)
			}
			v.check(t, p, data)
		}
		t.Logf("%s: %d values of %d messages", file, p.values, len(vectors))
		if p.values <= len(vectors) {
			t.Error("too few values were compared")
		}
	}
}
