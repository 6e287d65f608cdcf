package panels

import (
	"fmt"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// ReplayAction returns what a key does in a replay, or nil.
func ReplayAction(c *client.Client, key controls.Key) client.Action {
	const skip = 10 * time.Second
	switch p, replaying := c.Playback(); {
	case !replaying:
	case key == "Space":
		return client.Pause{On: !p.Paused}
	case key == "Left":
		return client.Seek{To: p.Position - skip}
	case key == "Right":
		return client.Seek{To: p.Position + skip}
	case key == "Up":
		return client.SetSpeed{Speed: min(p.Speed*2, client.MaxSpeed)}
	case key == "Down":
		return client.SetSpeed{Speed: max(p.Speed/2, client.MinSpeed)}
	}
	return nil
}

func drawTimeBar(e *Env) {
	p, replaying := e.Client.Playback()
	if !replaying {
		return
	}
	f, left := &e.Form, chatBox(e).X+chatBox(e).W+margin
	box := ui.Rect{X: left, Y: f.H - margin - barHeight, W: max(f.W-left-margin, barHeight), H: barHeight}
	if f.Clicked && box.Contains(f.ClickedAt) {
		e.Client.Do(client.Seek{To: time.Duration(float64(p.Length) * float64((f.ClickedAt[0]-box.X)/box.W))})
	}
	pace := fmt.Sprintf("×%g", p.Speed)
	switch {
	case p.Seeking:
		pace = "seeking"
	case p.Ended:
		pace = "ended"
	case p.Paused:
		pace = "paused"
	}
	share := float32(p.Position) / float32(max(p.Length, 1))
	bar(e, box, share, powerColor, fmt.Sprintf("%v of %v, %s", p.Position.Truncate(time.Second), p.Length.Truncate(time.Second), pace))
}
