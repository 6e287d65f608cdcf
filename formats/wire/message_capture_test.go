package wire_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func capturePaths() []string {
	return []string{"net/capture", "ace/player-a", "ace/player-b", "gameplay/player-a", "gameplay/player-b"}
}

func TestCapturedMessagesAgreeWithOtherDecoders(t *testing.T) {
	for _, path := range capturePaths() {
		folder, name, _ := strings.Cut(path, "/")
		p, vectors := newPeer(), conformance.Lines[messageVector](t, folder, name+".expected.jsonl")
		c, err := capture.Open(filepath.Join(conformance.Dir(t, folder), name+".pcap"), capture.Options{})
		if err != nil || len(c.Messages) != len(vectors) {
			t.Fatalf("%s has %d messages, want %d: %v", name, len(c.Messages), len(vectors), err)
		}
		for i, v := range vectors {
			v.Name = fmt.Sprint(path, ":", i)
			v.check(t, p, c.Messages[i].Data)
		}
		t.Logf("%s: %d values of %d messages", path, p.values, len(vectors))
		if p.values <= len(vectors) {
			t.Error("too few values were compared")
		}
	}
}

func TestEveryLayoutIsCapturedOrPinned(t *testing.T) {
	type sent struct {
		direction wire.Direction
		goType    reflect.Type
	}
	captured := map[[2]string]bool{}
	files := []string{"net/messages", "net/holtburger.messages"}
	for _, path := range capturePaths() {
		files = append(files, path+".expected")
	}
	for _, file := range files {
		folder, name, _ := strings.Cut(file, "/")
		for _, v := range conformance.Lines[messageVector](t, folder, name+".jsonl") {
			captured[[2]string{v.Direction, v.Type}] = true
		}
	}
	checked := map[sent]bool{}
	for _, pinned := range pinnedMessages() {
		checked[sent{pinned.direction, reflect.TypeOf(pinned.message)}] = true
	}
	for direction, m := range wire.EmptyMessages() { // either form of a quality update stands for both
		if captured[[2]string{direction.String(), wire.KindOf(m).String()}] {
			checked[sent{direction, reflect.TypeOf(m)}] = true
		}
	}
	for direction, m := range wire.EmptyMessages() {
		if !checked[sent{direction, reflect.TypeOf(m)}] && wire.QueueOf(direction, m) != wire.QueueDatabase {
			t.Errorf("no bytes from outside check %T %v", m, direction)
		}
	}
}
