// Package panels draws the interface over the world. A panel is one file: it reads the client's queries, calls Do, and
// holds none of the game's state. One line of list.go adds it.
//
// Draw may run several times in a frame, so a panel acts only on what a widget reports. See package toolkit, and package
// testkit/guitest for tests.
package panels

import (
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/plugin"
)

const margin = 8 // points between a window and the screen's edge

// Env is what every panel works with. The widgets are its own methods, as in e.Button("Buy").
type Env struct {
	*toolkit.UI
	Client   *client.Client
	Plugins  *plugin.Host
	View     *viewpoint.Viewpoint
	Settings settings.Settings
	Layout   settings.Layout
	Keys     controls.State
	Now      float64 // seconds
	Seeking  bool    // the latest step skipped through a replay, so its events are not news
	Warn     func(error)
	Folder   string // of the settings, beside which logs go

	// The panels that the program also works with.
	Lobby Lobby
	Chat  Chat
	Debug Debug

	entries   []*entry
	objects   []client.Object // in sight during this pass, in no order
	blips     []Blip          // the memory that Blips reuses
	world     world
	notices   notices
	questions []question
	// worlds counts the changes of the client's world, and is the version of every image from its cache.
	worlds int
	// revision is that of the windows that show only what events tell of. Ticks, moves and chat leave it alone.
	revision int
}

// IsOnline reports whether the game is a server's, be it a recorded one.
func (e *Env) IsOnline() bool { return e.Client.State() != client.Offline }

// IsReplay reports whether a recording is being played, so that the player cannot act.
func (e *Env) IsReplay() bool {
	_, replaying := e.Client.Playback()
	return replaying
}

// Do begins an action, and shows a refusal that comes at once as a notice. The client tells of a later one itself.
func (e *Env) Do(action client.Action) *client.Request {
	r := e.Client.Do(action)
	e.Refuse(refusalOf(r))
	return r
}

// refusalOf returns why the client has refused a request at once, or nil.
func refusalOf(r *client.Request) error {
	if r.Outcome() == client.Refused {
		return r.Err()
	}
	return nil
}

// Refuse shows why something cannot be done as a notice, unless the error is nil.
func (e *Env) Refuse(why error) {
	if why != nil {
		e.notices.add(chat.Sentence(why), toolkit.ColorBad, e.Now, noticeTime)
	}
}

// Complain shows trouble with the program, if there is any, on screen and in the log.
func (e *Env) Complain(err error) {
	if err == nil {
		return
	}
	e.notices.add(chat.Sentence(err), toolkit.ColorBad, e.Now, complaintTime)
	if e.Warn != nil {
		e.Warn(err)
	}
}

// question is a dialog that waits for its answer.
type question struct {
	dialog   toolkit.Dialog
	accepted func()
}

// Confirm asks a question in a dialog, and calls accepted if the player agrees. Leaving the world withdraws it.
func (e *Env) Confirm(title, text, acceptLabel string, accepted func()) {
	e.questions = append(e.questions, question{toolkit.Dialog{Title: title, Text: text, Accept: acceptLabel, Cancel: "Cancel"}, accepted})
}

func (e *Env) drawQuestion() {
	if len(e.questions) == 0 {
		return
	}
	q := e.questions[0]
	answer := e.Dialog(q.dialog, nil)
	if answer != toolkit.Unanswered {
		e.questions = e.questions[1:]
	}
	if answer == toolkit.Accepted {
		q.accepted()
	}
}

// WithKey adds an action's key to a tooltip, as in "Options (F7)".
func (e *Env) WithKey(text string, action controls.Action) string {
	keys := e.Keys.Bindings[action]
	if len(keys) == 0 {
		return text
	}
	return text + " (" + keys[0].String() + ")"
}

var (
	muted       = toolkit.Style{Color: toolkit.ColorMuted}
	alignedLeft = toolkit.Widths{toolkit.Fit, toolkit.Flex(1)}
)

// Table shows rows of a name and a value.
func (e *Env) Table(rows [][2]string) {
	e.Row(alignedLeft, func() {
		for _, row := range rows {
			e.StyledLabel(row[0], muted)
			e.Label(row[1])
		}
	})
}
