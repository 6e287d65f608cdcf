package journey_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

const sample = `format = 1

[[portal]]
name = 'Portal to "Somewhere"'
at = "0xA9B40025 [100 106 48]"
to = "42.1N, 33.6E"

[[portal]]
name = "Unknown Portal"
at = "01D9"

[[recall]]
character = "Wren"
command = "Lifestone"
to = "0x01D90100"

[[recall]]
spell = "2041"
to = "0xA9B40025 [1 2 3]"
`

func TestAFileIsReadAndWrittenBack(t *testing.T) {
	book, err := journey.Parse([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	if len(book.Portals) != 2 || book.Portals[0].To.MapCoordinates() != "42.1N, 33.6E" || book.Portals[1].To.Cell != 0 {
		t.Errorf("the portals are %+v", book.Portals)
	}
	if len(book.Recalls) != 2 || book.Recalls[0].Command != "lifestone" || book.Recalls[1].Spell != 2041 {
		t.Errorf("the recalls are %+v", book.Recalls)
	}
	text, _ := book.Text()
	if again, err := journey.Parse(text); !reflect.DeepEqual(again, book) {
		t.Errorf("%s\nis read as %+v and %v, not %+v", text, again, err, book)
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[[portal]]\nname = 'A'\nfrom = 'A9B4'":     `line 3: "portal.from" is unknown`,
		"[[portal]]\nname = 'A'\nat = 'nowhere'":    `portal 1, "A": "nowhere" is not a place`,
		"[[portal]]\nat = 'A9B4'":                   "it has no name",
		"[[portal]]\nname = A":                      "line 2",
		"[[recall]]\ncommand = 'home'\nto = 'A9B4'": `"home" is not a command`,
		"[[recall]]\nspell = 'Recall'\nto = 'A9B4'": "the number of a spell",
		"format = 2\n[[gateway]]\nname = 'A'":       "newer version",
	} {
		if _, err := journey.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestClientsAddToOneFileAndLeaveADamagedOneAlone(t *testing.T) {
	path := journey.SavedPath(t.TempDir(), "[::1]:9000")
	if name := filepath.Base(path); name != "server-__1_9000.toml" {
		t.Errorf("the file is called %s", name)
	}
	portal := func(name, to string) journey.Book {
		at, _ := space.ParsePlace("0xA9B40025 [100 106 48]")
		destination, _ := space.ParsePlace(to)
		return journey.Book{Portals: []journey.Portal{{Name: name, At: at, To: destination}}}
	}
	// An examination's vague answer, and a mere sighting, must not replace where the portal was seen to lead.
	for _, news := range []journey.Book{portal("A", "0xA9B40001 [5 5 9]"), portal("B", "01D9"), portal("A", "0xA9B40001"), portal("A", "")} {
		if err := journey.Save(path, news); err != nil {
			t.Fatal(err)
		}
	}
	if book, err := journey.ReadSaved(path); len(book.Portals) != 2 || book.Portals[0].To.Origin[2] != 9 {
		t.Errorf("the file holds %+v and gives %v", book, err)
	}
	if err := os.WriteFile(path, []byte("[[portal"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := journey.Save(path, portal("C", ""))
	if text, _ := os.ReadFile(path); err == nil || string(text) != "[[portal" {
		t.Errorf("keeping gives %v, and leaves %q", err, text)
	}
}

func FuzzPortals(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, text []byte) {
		book, err := journey.Parse(text)
		if err != nil {
			return
		}
		written, err := book.Text()
		if _, errRead := journey.Parse(written); err != nil || errRead != nil {
			t.Errorf("%q is written as %q, with %v and %v", text, written, err, errRead)
		}
	})
}
