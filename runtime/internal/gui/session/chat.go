package session

import (
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

const (
	chatField = "chat"
	chatRows  = 8
	keptLines = 500
)

type chatWindow struct {
	lines   []client.Chat
	heardAt float64
	hidden  int // how many of the newest lie below the window
	draft   string
}

func (w *chatWindow) add(line client.Chat, now float64) {
	w.heardAt = now
	w.lines = append(w.lines[max(0, len(w.lines)+1-keptLines):], line)
	if w.hidden > 0 {
		w.scroll(1)
	}
}

func (w *chatWindow) scroll(by int) { w.hidden = max(0, min(w.hidden+by, len(w.lines)-1)) }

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

func (s *Session) chatBox() ui.Rect {
	c := &s.Canvas
	height := min(chatRows*ui.LineHeight+ui.RowHeight+margin/2, c.H/2)
	return ui.Rect{X: margin, Y: c.H - margin - height, W: min(480, c.W/2), H: height}
}

// showsChat keeps the chat out of the way of a player who is alone.
func (s *Session) showsChat() bool {
	const lingers = 10 // seconds
	return !s.inLobby() && (s.Online != nil || s.form.Focused() == chatField || len(s.hud.lines) > 0 && s.now-s.hud.heardAt < lingers)
}

func (s *Session) drawChat() {
	f, w, box := &s.form, &s.hud.chatWindow, s.chatBox()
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
		s.complainInChat(s.plugins.Enter(w.draft))
		w.draft, w.hidden = "", 0
		f.Blur()
	}
	f.ShowLine(chatField, field, "Chat; /? lists the commands", w.draft)
}

func (s *Session) complainInChat(err error) {
	if err != nil {
		s.hud.add(client.Chat{Kind: client.ChatNotice, Line: chat.Plain(ui.Sentence(err))}, s.now)
	}
}

// opensChat acts at once, so that what is typed before the next frame goes to the chat and not to the controls.
func (s *Session) opensChat(key controls.Key) bool {
	if s.inLobby() || s.Keys.ActionOf(key) != controls.Chat {
		return false
	}
	s.form.Focus(chatField)
	s.Pointer.Typed = ""
	return true
}
