package wire_test

import (
	"bytes"
	"encoding/hex"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/conformance"
)

type messageVector struct {
	Name, Direction, Type, Hex string
	Queue                      wire.Queue
}

func TestMessageVectors(t *testing.T) {
	for _, file := range []string{"messages.jsonl", "holtburger.messages.jsonl"} {
		for _, v := range conformance.Lines[messageVector](t, "net", file) {
			direction := wire.ToClient
			if v.Direction == "c2s" {
				direction = wire.ToServer
			}
			data, _ := hex.DecodeString(v.Hex)
			m, err := wire.Decode(direction, data)
			if err != nil {
				t.Errorf("%s: %v", v.Name, err)
				continue
			}
			if again, err := wire.Encode(m); err != nil || !bytes.Equal(again, data) {
				t.Errorf("%s: encodes as %x, %v; want %x", v.Name, again, err, data)
			}
			if name := wire.KindOf(m).String(); name != v.Type {
				t.Errorf("%s: is a %s, want %s", v.Name, name, v.Type)
			}
			if queue := wire.QueueOf(direction, m); v.Queue != 0 && queue != v.Queue {
				t.Errorf("%s: travels on queue %d, want %d", v.Name, queue, v.Queue)
			}
		}
	}
}
