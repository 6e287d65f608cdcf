package manifest

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func TestAnEndlessLineIsRefused(t *testing.T) {
	text := signature + "1\n" + strings.Repeat("x", 8<<20)
	memtest.Within(t, 1<<20, func() {
		if _, err := Read("long", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), "too long") {
			t.Errorf("got %v", err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(signature + "1\nmodel 0x01000001 0123456789ab\r\nterrain A9B4 ba9876543210\r# a note\n")
	f.Add(signature + "1\nsky \x1b[2J 00\n")
	f.Add("\xFF\xFE#\x00")
	f.Fuzz(func(t *testing.T, text string) {
		lines, err := Read("name", strings.NewReader(text))
		if err != nil {
			if message := err.Error(); cli.Plain(message) != message || !strings.HasPrefix(message, "name") {
				t.Fatalf("the error is %q", message)
			}
			return
		}
		var written bytes.Buffer
		if err := Write(&written, [][]cache.Line{lines}); err != nil {
			t.Fatal(err)
		}
		lines = slices.DeleteFunc(lines, func(l cache.Line) bool { return l.Key.Kind.Derived() })
		again, err := Read("name", &written)
		if err != nil || !slices.EqualFunc(again, lines, func(a, b cache.Line) bool { return reflect.DeepEqual(a, b) }) {
			t.Fatalf("%v came back as %v (%v)", lines, again, err)
		}
	})
}
