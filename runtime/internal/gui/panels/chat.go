package panels

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

const (
	chatField = "chat"
	chatRows  = 8
	keptLines = 500
)

// Chat is the chat window.
type Chat struct {
	lines   []client.Chat
	heardAt float64
	hidden  int // how many of the newest lie below the window
	draft   string
}

func (w *Chat) add(line client.Chat, now float64) {
	w.heardAt = now
	w.lines = append(w.lines[max(0, len(w.lines)+1-keptLines):], line)
	if w.hidden > 0 {
		w.scroll(1)
	}
}

func (w *Chat) scroll(by int) { w.hidden = max(0, min(w.hidden+by, len(w.lines)-1)) }

// Page scrolls by so many half windows, towards older lines.
func (w *Chat) Page(halves int) { w.scroll(halves * chatRows / 2) }

// Focus has the keyboard type into the chat.
func (*Chat) Focus(e *Env) { e.Form.Focus(chatField) }

// Do does an action, and shows a refusal among the lines.
func (w *Chat) Do(e *Env, action client.Action) { w.ShowError(e, refusalOf(e.Client.Do(action))) }

// ShowError adds a line for an error, if there is one.
func (w *Chat) ShowError(e *Env, err error) {
	if err != nil {
		w.add(client.Chat{Kind: client.ChatNotice, Line: ui.Sentence(err)}, e.Now)
	}
}

// shows keeps the chat out of the way of a player who is alone.
func (w *Chat) shows(e *Env) bool {
	const lingers = 10 // seconds
	return e.isOnline() || e.Form.Focused() == chatField || len(w.lines) > 0 && e.Now-w.heardAt < lingers
}

func chatColor(kind client.ChatKind) ui.Color {
	switch kind {
	case client.ChatTell:
		return ui.Color{250, 230, 110, 255}
	case client.ChatEmote:
		return ui.Colors().Faint
	case client.ChatLocal:
		return ui.Color{150, 200, 255, 255}
	case client.ChatSystem:
		return ui.Color{140, 220, 150, 255}
	case client.ChatCombat:
		return ui.Color{255, 176, 120, 255}
	case client.ChatHurt, client.ChatNotice:
		return ui.Color{255, 130, 120, 255}
	default:
		return ui.Colors().Text
	}
}

func chatBox(e *Env) ui.Rect {
	c := &e.Canvas
	height := min(chatRows*ui.LineHeight+ui.RowHeight+margin/2, c.H/2)
	return ui.Rect{X: margin, Y: c.H - margin - height, W: min(480, c.W/2), H: height}
}

func (w *Chat) draw(e *Env) {
	f, box := &e.Form, chatBox(e)
	f.Fill(box, ui.Color{16, 20, 28, 170})
	field := ui.Rect{X: box.X + 2, Y: box.Y + box.H - ui.RowHeight + 2, W: box.W - 4, H: ui.RowHeight - 4}
	y := field.Y - 2
	for _, line := range slices.Backward(w.lines[:len(w.lines)-w.hidden]) {
		for _, row := range slices.Backward(f.Wrap(line.Line, box.W-12)) {
			y -= ui.LineHeight
			if y >= box.Y {
				f.Text(box.X+6, y, f.Head(row, box.W-12), chatColor(line.Kind))
			}
		}
		if y < box.Y {
			break
		}
	}
	f.Fill(field, ui.Colors().Control)
	if f.Edit(chatField, field, &w.draft) {
		w.Do(e, client.EnterLine{Line: w.draft})
		w.draft, w.hidden = "", 0
		f.Blur()
	}
	f.ShowLine(chatField, field, "Chat; /? lists the commands", w.draft)
}
