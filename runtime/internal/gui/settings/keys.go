package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

// edit is a new value for a line of the file.
type edit struct {
	section, name string
	value         string // as TOML; "" takes the line out
}

func (e edit) path() string { return e.section + "." + e.name }

func (f Field) edit() edit { return edit{f.Section, f.Name, f.text()} }

func keysText(chords []controls.Chord) string {
	names := make([]string, len(chords))
	for i, chord := range chords {
		names[i] = strconv.Quote(chord.String())
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// keyEdits returns what brings a change of the player's own keys into a file that has some. A file in which two actions
// share a key has a mistake, so keys are first taken away, also from actions that somebody else has set meanwhile.
func keyEdits(before, now, inFile controls.Bindings) []edit {
	var changed []controls.Action
	var given []controls.Chord
	for _, d := range controls.Actions() {
		was, wasOwn := before[d.Action]
		is, isOwn := now[d.Action]
		if wasOwn != isOwn || !slices.Equal(was, is) {
			changed, given = append(changed, d.Action), append(given, is...)
		}
	}
	var edits []edit
	for _, d := range controls.Actions() {
		kept := slices.DeleteFunc(slices.Clone(inFile[d.Action]), func(c controls.Chord) bool { return slices.Contains(given, c) })
		if len(kept) < len(inFile[d.Action]) {
			edits = append(edits, edit{keysSection, string(d.Action), keysText(kept)})
		}
	}
	for _, action := range changed {
		e := edit{section: keysSection, name: string(action)}
		if chords, isOwn := now[action]; isOwn {
			e.value = keysText(chords)
		}
		edits = append(edits, e)
	}
	return edits
}

// valueAfterName matches a setting's value, which may be a list of several lines with comments.
var valueAfterName = regexp.MustCompile(`^\s*=\s*(\[(?:"[^"]*"|'[^']*'|#[^\n]*|[^\]"'#])*\]|"[^"]*"|'[^']*'|[^\s#]+)`)
