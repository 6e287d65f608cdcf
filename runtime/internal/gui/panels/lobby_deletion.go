package panels

import (
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// deletion is the part of the list of characters that deletes and restores them.
type deletion struct {
	name, typed string // of the character that is asked about; "" if none is
	focused     bool
	request     *client.Request // the latest, until it has ended
}

func (l *Lobby) drawDeleteButton(e *Env, name string) {
	if e.Button("Delete…").Tooltip("Delete " + name).Clicked {
		l.deletion = deletion{name: name}
	}
}

// drawDeleted adds a row for each character that can be restored.
func (l *Lobby) drawDeleted(e *Env) {
	for _, name := range e.Client.DeletedCharacters() {
		e.StyledLabel(name+" (deleted)", toolkit.Style{Color: toolkit.ColorMuted, Align: toolkit.AlignCentre})
		if e.Button("Restore").Clicked {
			l.problem, l.deletion.request = nil, e.Client.Do(client.RestoreCharacter{Name: name})
		}
	}
}

// drawDeletion has the player type the name, so that no slip deletes a character.
func (l *Lobby) drawDeletion(e *Env) {
	d := &l.deletion
	if d.request != nil && d.request.Done() {
		l.problem, d.request = d.request.Err(), nil
	}
	if d.name == "" {
		return
	}
	dialog := toolkit.Dialog{
		Title: "Delete a character", Accept: "Delete", Cancel: "Cancel",
		Text:       "Type the name " + d.name + " to delete it with all that it has. Most servers let you restore it for an hour.",
		Incomplete: !strings.EqualFold(strings.TrimSpace(d.typed), d.name),
	}
	answer := e.Dialog(dialog, func() {
		field := e.Field("Name", &d.typed, toolkit.Field{})
		if !d.focused {
			field.Focus()
		}
		d.focused = true
	})
	switch answer {
	case toolkit.Accepted:
		l.problem, *d = nil, deletion{request: e.Client.Do(client.DeleteCharacter{Name: d.name})}
	case toolkit.Cancelled:
		*d = deletion{}
	default:
	}
}
