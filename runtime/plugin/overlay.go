package plugin

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/client"
)

// Marker is a spot in the world that a plugin points out.
type Marker struct {
	Position space.Position
	Label    string   // without control characters
	Color    [3]uint8 // red, green and blue
}

// SetPanel replaces the plugin's panel; with no title and no lines there is none. What does not fit is cut.
func (a *API) SetPanel(title string, lines ...string) {
	if a.stopped {
		return
	}
	a.panel = Panel{Title: plain(title, maxLineLength), Lines: make([]string, min(len(lines), maxPanelLines)), Plugin: a.slot.name}
	for i := range a.panel.Lines {
		a.panel.Lines[i] = plain(lines[i], maxLineLength)
	}
	if len(lines) > maxPanelLines {
		a.panel.Lines[maxPanelLines-1] = fmt.Sprintf("and %d more lines", len(lines)-maxPanelLines+1)
	}
	a.host.gatherOverlay()
}

// SetMarker adds a marker, or replaces the plugin's marker of the same key.
func (a *API) SetMarker(key string, m Marker) error {
	if len(key) > maxLineLength {
		return fmt.Errorf("a marker's key may have %d bytes, not %d", maxLineLength, len(key))
	}
	if m.Position.Cell == 0 || !exact.Finite(float64(client.Distance(m.Position, space.Position{}))) {
		return fmt.Errorf("%v is not a place for a marker; give a cell and finite coordinates", m.Position)
	}
	m.Label = plain(m.Label, maxLineLength)
	if i := slices.Index(a.markerKeys, key); i >= 0 && !a.stopped {
		a.markers[i] = m
	} else if a.hasRoom(len(a.markers), maxMarkers, "markers") {
		a.markerKeys, a.markers = append(a.markerKeys, key), append(a.markers, m)
	} else {
		return ErrStopped
	}
	a.host.gatherOverlay()
	return nil
}

// RemoveMarker takes a marker away, if it is there.
func (a *API) RemoveMarker(key string) {
	if i := slices.Index(a.markerKeys, key); i >= 0 {
		a.markerKeys, a.markers = slices.Delete(a.markerKeys, i, i+1), slices.Delete(a.markers, i, i+1)
		a.host.gatherOverlay()
	}
}

// plain returns a copy of a text as one line of valid UTF-8, cut to a number of characters.
func plain(text string, length int) string {
	var line strings.Builder
	for _, r := range text {
		length--
		if length < 0 {
			break
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		line.WriteRune(r)
	}
	return line.String()
}
