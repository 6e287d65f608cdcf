package wire_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestCapturedMessagesAgreeWithOtherDecoders(t *testing.T) {
	for name, folder := range map[string]string{"capture": "net", "player-a": "ace", "player-b": "ace"} {
		p, vectors := newPeer(), conformance.Lines[messageVector](t, folder, name+".expected.jsonl")
		c, err := capture.Open(filepath.Join(conformance.Dir(t, folder), name+".pcap"), capture.Options{})
		if err != nil || len(c.Messages) != len(vectors) {
			t.Fatalf("%s has %d messages, want %d: %v", name, len(c.Messages), len(vectors), err)
		}
		for i, v := range vectors {
			v.Name = fmt.Sprint(name, ":", i)
			v.check(t, p, c.Messages[i].Data)
		}
		t.Logf("%s: %d values of %d messages", name, p.values, len(vectors))
		if p.values <= len(vectors) {
			t.Error("too few values were compared")
		}
	}
}
