package capture

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

type expectedMessage struct {
	Direction string
	SHA256    string
	Frame     int
	Sequence  uint32 `json:"fragment_sequence"`
	Fragments int
	Queue     int
}

func TestConformanceCaptures(t *testing.T) {
	for _, file := range []struct {
		folder, name string
		datagrams    int
	}{{"net", "capture", 632}, {"ace", "player-a", 675}, {"ace", "player-b", 468}} {
		t.Run(file.name, func(t *testing.T) {
			want := conformance.Lines[expectedMessage](t, file.folder, file.name+".expected.jsonl")
			c, err := Open(filepath.Join(conformance.Dir(t, file.folder), file.name+".pcap"), Options{})
			switch {
			case err != nil:
				t.Fatal(err)
			case len(c.Datagrams) != file.datagrams:
				t.Fatalf("%v datagrams, want %v", len(c.Datagrams), file.datagrams)
			case len(c.Messages) != len(want):
				t.Fatalf("%v messages, want %v", len(c.Messages), len(want))
			case len(c.Connections) != 1:
				t.Fatalf("the connections are %v, want one", c.Connections)
			case c.Unfinished != 0:
				t.Fatalf("%v unfinished messages", c.Unfinished)
			}
			for i, m := range c.Messages {
				got := expectedMessage{m.Direction.String(), fmt.Sprintf("%x", sha256.Sum256(m.Data)), m.Frame, m.Sequence, m.Fragments, int(m.Queue)}
				if got != want[i] {
					t.Fatalf("message %d is %+v, want %+v", i, got, want[i])
				}
			}
			for _, d := range c.Datagrams {
				if d.Err != nil || bytes.Contains(d.Data, []byte("-pass")) {
					t.Errorf("frame %d is malformed or has a password: %v", d.Frame, d.Err)
				}
			}
		})
	}
}
