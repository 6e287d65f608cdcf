package panels

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// worldPage is the tab of the options that sets the time, the weather and the place offline.
type worldPage struct {
	place string // being typed
}

func (w *worldPage) draw(e *Env) {
	weather := e.Client.Weather()
	e.Heading("Sky")
	e.Row(optionColumns, func() {
		time := float64(weather.Time)
		e.Label("Time of day")
		if e.Slider("Time of day", &time, toolkit.Range{Max: 0.999, Step: 0.001}).Changed {
			e.Do(client.SetTime{Time: time})
		}
		minutes := int(time * 24 * 60)
		e.StyledLabel(fmt.Sprintf("%02d:%02d", minutes/60, minutes%60), mutedRight)
	})
	e.Row(optionColumns[:2], func() {
		e.Label("Weather")
		drawDayGroups(e, weather)
	})
	e.Heading("Travel")
	e.actionCheckbox("Fly", e.Client.Player().Flying, func(on bool) client.Action { return client.Fly{On: on} })
	e.Row(optionColumns[:2], func() {
		e.Label("Go to")
		if e.Field("Go to", &w.place, toolkit.Field{Placeholder: "A9B4, 42.1N 33.6E or a /loc line"}).Submitted && strings.TrimSpace(w.place) != "" {
			w.travel(e)
		}
	})
}

func drawDayGroups(e *Env, weather client.Weather) {
	groups, chosen := []string{"The day's own"}, 0
	for i, name := range e.Client.World().DayGroups() {
		groups = append(groups, fmt.Sprint(i, " ", name))
	}
	if weather.Forced {
		chosen = weather.DayGroup + 1
	}
	switch {
	case !e.Choice("Weather", &chosen, groups...).Changed:
	case chosen == 0:
		e.Do(client.SetDayGroup{})
	default:
		e.Do(client.SetDayGroup{Group: new(chosen - 1)})
	}
}

func (w *worldPage) travel(e *Env) {
	place, err := space.ParsePlace(w.place)
	e.Refuse(err)
	if err == nil && e.Do(client.Teleport{Place: place}).Err() == nil {
		w.place = ""
	}
}
