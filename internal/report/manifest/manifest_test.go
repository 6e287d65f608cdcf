package manifest

import (
	"bytes"
	"strings"
	"testing"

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
	f.Add(signature + "3\ndat portal 7\ndat cell 0\ncells A9B4 Ab-_0123 AP8A\nportal 0x12000001 q83v\n# end\n")
	f.Add("\xFF\xFE#\x00")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Read("name", strings.NewReader(text))
		if err != nil {
			if message := err.Error(); cli.Plain(message) != message || !strings.HasPrefix(message, "name") {
				t.Fatalf("the error is %q", message)
			}
			return
		}
		var written bytes.Buffer
		if err := m.Write(&written); err != nil {
			t.Fatal(err)
		}
		first := written.String()
		again, err := Read("name", &written)
		if err != nil {
			t.Fatal(err)
		}
		if err := again.Write(&written); err != nil {
			t.Fatal(err)
		}
		if written.String() != first {
			t.Fatalf("%q came back as %q", first, &written)
		}
	})
}
