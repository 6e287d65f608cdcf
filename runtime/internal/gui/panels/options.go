package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

const (
	settingsWidth = 380
	worldRows     = 3 // of the settings panel, below those that are saved
	flyCamera     = "fly"
)

// options is the settings panel.
type options struct {
	place string // being typed
}

func (o *options) draw(e *Env) {
	f := &e.Form
	fields := slices.DeleteFunc(e.Settings.Fields(), func(field settings.Field) bool {
		return !slices.Contains([]string{"camera", "view", "sound"}, field.Section)
	})
	rows := 1 + len(fields)
	if !e.isOnline() {
		rows += worldRows
	}
	box := ui.Rect{X: max(0, f.W-settingsWidth-margin), Y: margin, W: settingsWidth, H: float32(rows)*ui.RowHeight + 2*margin}
	f.Fill(box, ui.Colors().Panel)
	f.Text(box.X+margin, box.Y+margin, "Settings", ui.Colors().Accent)
	f.Row = ui.Rect{X: box.X + margin, Y: box.Y + margin + ui.RowHeight, W: box.W - 2*margin}
	for _, field := range fields {
		switch {
		case field.Number != nil:
			f.Slider(field.Label, field.Number, field.Min, field.Max, field.Step)
		case field.Flag != nil:
			f.Checkbox(field.Label, field.Flag)
		case field.Word == (*string)(&e.Settings.Camera) && !e.isOnline():
			chooseCamera(e, field)
		default:
			*field.Word = choose(e, field.Label, field.Words, *field.Word)
		}
	}
	if !e.isOnline() {
		o.drawWorldRows(e)
	}
}

func choose(e *Env, label string, words []string, current string) string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = strings.ReplaceAll(word, "_", " ")
	}
	return words[e.Form.Choice(label, names, slices.Index(words, current))]
}

// chooseCamera offers flying among the cameras, though it is not saved as one.
func chooseCamera(e *Env, field settings.Field) {
	current, flying := *field.Word, e.Client.Player().Flying
	if flying {
		current = flyCamera
	}
	chosen := choose(e, field.Label, append(field.Words, flyCamera), current)
	if (chosen == flyCamera) != flying {
		e.Complain(refusalOf(e.Client.Do(client.Fly{On: !flying})))
	}
	if chosen != flyCamera {
		*field.Word = chosen
	}
}

func (o *options) drawWorldRows(e *Env) {
	f, weather := &e.Form, e.Client.Weather()
	time := float64(weather.Time)
	if f.Slider("Time of day", &time, 0, 0.999, 0.001) {
		e.Client.Do(client.SetTime{Time: time})
	}
	groups, forced := []string{"the day's own"}, 0
	for i, name := range e.Client.World().DayGroups() {
		groups = append(groups, fmt.Sprint(i, " ", name))
	}
	if weather.Forced {
		forced = weather.DayGroup + 1
	}
	switch chosen := f.Choice("Day group", groups, forced); chosen {
	case forced:
	case 0:
		e.Client.Do(client.SetDayGroup{})
	default:
		e.Client.Do(client.SetDayGroup{Group: new(chosen - 1)})
	}
	if !f.TextField("Go to", "A9B4, 42.1N 33.6E, /loc", &o.place) {
		return
	}
	place, err := space.ParsePlace(o.place)
	if err == nil {
		err = refusalOf(e.Client.Do(client.Teleport{Place: place}))
	}
	e.Complain(err)
	if err == nil {
		o.place = ""
		f.Blur()
	}
}
