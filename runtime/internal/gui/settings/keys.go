package settings

import (
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
)

func keysText(chords []controls.Chord) string {
	names := make([]string, len(chords))
	for i, chord := range chords {
		names[i] = strconv.Quote(chord.String())
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// keyEdits returns the edits that save a change of the player's own keys. The file must stay valid after each edit, and two
// actions may not share a key. So a key is first taken from whichever action has it in the file, and only then given.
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
