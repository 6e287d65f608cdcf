package session

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/internal/chat"
	"github.com/derethkit/derethkit/runtime/internal/controls"
	"github.com/derethkit/derethkit/runtime/view/internal/ui"
)

const (
	chatField = "chat"
	chatRows  = 8
	keptLines = 500
)

type chatWindow struct {
	lines  []chat.Line
	hidden int // how many of the newest lie below the window
	draft  string
}

func (s *Session) hear(line chat.Line) {
	w := &s.hud.chatWindow
	if w.lines = append(w.lines[max(0, len(w.lines)+1-keptLines):], line); w.hidden > 0 {
		w.scroll(1)
	}
}

func (w *chatWindow) scroll(by int) { w.hidden = max(0, min(w.hidden+by, len(w.lines)-1)) }

func chatColor(kind chat.Kind) ui.Color {
	switch kind {
	case chat.Tell:
		return ui.Color{250, 230, 110, 255}
	case chat.Emote:
		return ui.Colors().Faint
	case chat.System:
		return ui.Color{140, 220, 150, 255}
	case chat.Combat:
		return ui.Color{255, 176, 120, 255}
	case chat.Hurt, chat.Notice:
		return ui.Color{255, 130, 120, 255}
	default:
		return ui.Colors().Text
	}
}

func (s *Session) chatBox() ui.Rect {
	c := &s.Canvas
	height := min(chatRows*ui.LineHeight+ui.RowHeight+margin/2, c.H/2)
	return ui.Rect{X: margin, Y: c.H - margin - height, W: min(480, c.W/2), H: height}
}

func (s *Session) drawChat() {
	f, w, box := &s.form, &s.hud.chatWindow, s.chatBox()
	f.Fill(box, ui.Color{16, 20, 28, 170})
	field := ui.Rect{X: box.X + 2, Y: box.Y + box.H - ui.RowHeight + 2, W: box.W - 4, H: ui.RowHeight - 4}
	y := field.Y - 2
	for _, line := range slices.Backward(w.lines[:len(w.lines)-w.hidden]) {
		for _, row := range slices.Backward(f.Wrap(line.Sentence, box.W-12)) {
			if y -= ui.LineHeight; y >= box.Y {
				f.Text(box.X+6, y, f.Head(row, box.W-12), chatColor(line.Kind))
			}
		}
		if y < box.Y {
			break
		}
	}
	f.Fill(field, ui.Colors().Control)
	if f.Edit(chatField, field, &w.draft) {
		s.complainInChat(s.Online.Say(w.draft))
		w.draft, w.hidden = "", 0
		f.Blur()
	}
	f.ShowLine(chatField, field, "Chat; /? lists the commands", w.draft)
}

func (s *Session) complainInChat(err error) {
	if err != nil {
		s.hear(chat.Note(chat.Notice, "%s", sentence(err)))
	}
}

// opensChat acts at once, so that what is typed before the next frame goes to the chat and not to the controls.
func (s *Session) opensChat(key controls.Key) bool {
	if s.inLobby() || s.Online == nil || s.Keys.ActionOf(key) != controls.Chat {
		return false
	}
	s.form.Focus(chatField)
	s.Pointer.Typed = ""
	return true
}
