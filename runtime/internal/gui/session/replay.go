package session

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
)

// Pace returns how many of the game's seconds pass in a real one.
func (s *Session) Pace() float64 {
	switch deck := s.inside.Deck; {
	case deck == nil:
		return 1
	case deck.Paused || deck.Done():
		return 0
	default:
		return deck.Speed
	}
}

// Seeking reports whether what is happening is only being wound past.
func (s *Session) Seeking() bool { return s.inside.Deck != nil && s.inside.Deck.Seeking() }

// worksDeck takes the keys of a replay, and reports whether this is one.
func (s *Session) worksDeck(key controls.Key) bool {
	const skip = 10 * time.Second
	switch deck := s.inside.Deck; {
	case deck == nil:
		return false
	case key == "Space":
		deck.Paused = !deck.Paused
	case key == "Left":
		s.Complain(deck.Seek(deck.Position() - skip))
	case key == "Right":
		s.Complain(deck.Seek(deck.Position() + skip))
	case key == "Up":
		deck.Speed = min(deck.Speed*2, replay.MaxSpeed)
	case key == "Down":
		deck.Speed = max(deck.Speed/2, replay.MinSpeed)
	default:
		return false
	}
	return true
}

func (s *Session) timeBar() ui.Rect {
	left := s.chatBox().X + s.chatBox().W + margin
	return ui.Rect{X: left, Y: s.Canvas.H - margin - barHeight, W: max(s.Canvas.W-left-margin, barHeight), H: barHeight}
}

func (s *Session) drawTimeBar() {
	f, deck, box := &s.form, s.inside.Deck, s.timeBar()
	if f.Clicked && box.Contains(f.ClickedAt) {
		s.Complain(deck.Seek(time.Duration(float64(deck.Length()) * float64((f.ClickedAt[0]-box.X)/box.W))))
	}
	pace := fmt.Sprintf("×%g", deck.Speed)
	if deck.Done() {
		pace = "ended"
	} else if deck.Paused {
		pace = "paused"
	}
	share := mgl64.Clamp(float64(deck.Position())/float64(max(deck.Length(), 1)), 0, 1)
	s.bar(box, float32(share), ui.Color{150, 84, 24, 255}, fmt.Sprintf("%v of %v, %s", deck.Position().Truncate(time.Second), deck.Length().Truncate(time.Second), pace))
}
