package panels

import (
	"fmt"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// ReplayAction returns what a key does in a replay, or nil.
func ReplayAction(c *client.Client, key controls.Key) client.Action {
	const skip = 10 * time.Second
	p, replaying := c.Playback()
	switch {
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

// timeBar shows how far a replay is, and seeks when its slider is let go.
type timeBar struct {
	seconds float64
	held    bool
}

func (t *timeBar) DrawInToolbar(e *Env) {
	p, replaying := e.Client.Playback()
	if !replaying {
		return
	}
	e.KeepRefreshing()
	if !t.held {
		t.seconds = p.Position.Seconds()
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
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Flex(1), 150}, func() {
		if e.Toggle("Pause", &p.Paused).Changed {
			e.Do(client.Pause{On: p.Paused})
		}
		slider := e.Slider("Time", &t.seconds, toolkit.Range{Max: p.Length.Seconds()})
		at := time.Duration(t.seconds * float64(time.Second))
		t.held = slider.Held
		if slider.Submitted {
			e.Do(client.Seek{To: at})
		}
		e.StyledLabel(fmt.Sprintf("%v of %v, %s", at.Truncate(time.Second), p.Length.Truncate(time.Second), pace), toolkit.Style{Font: toolkit.Small, Align: toolkit.AlignRight})
	})
}
