package panels

import (
	"errors"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

var wayColor = toolkit.RGB(0x5CE0FF)

// wayFinder shows the way to the map's pin, on the map and on the ground, and goes there on request.
type wayFinder struct {
	goal                 client.TravelTo
	planning, travelling *client.Request
	visible              map[dot]visibility
}

// show plans the way to a goal.
func (w *wayFinder) show(e *Env, goal client.TravelTo) {
	w.goal, w.planning, w.travelling = goal, nil, nil
	if !e.IsReplay() {
		w.planning = e.Client.Do(client.ShowWay(goal))
	}
}

func (w *wayFinder) hide(e *Env) {
	*w = wayFinder{}
	e.Client.Do(client.HideWay{})
}

// Hear implements Hearer.
func (w *wayFinder) Hear(e *Env, event client.Event) {
	ended, is := event.(client.RequestEnded)
	switch {
	case !is || ended.Request != w.travelling:
	case ended.OK:
		e.Notice("You have arrived.")
		w.hide(e)
	case ended.Outcome != client.Interrupted:
		e.Refuse(ended.Err)
	}
}

// drawControls adds a line to the map's window.
func (w *wayFinder) drawControls(e *Env) {
	way, isPlanned := e.Client.Way()
	isTravelling := w.travelling != nil && !w.travelling.Done()
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Flex(1)}, func() {
		e.Disabled(!isPlanned, func() {
			if isTravelling && e.Button("Stop").Clicked {
				e.Do(client.Stop{})
			}
			if !isTravelling && e.Button("Go there").Clicked {
				w.travelling = e.Client.Do(w.goal)
			}
		})
		e.StyledLabel(w.status(way, isPlanned), muted)
	})
}

func (w *wayFinder) status(way client.Way, isPlanned bool) string {
	switch {
	case isPlanned:
		return describeWay(way)
	case w.planning == nil || w.planning.OK():
		return "Click the map to see the way."
	case !w.planning.Done():
		return "Finding the way…"
	case errors.Is(w.planning.Err(), client.ErrNoWay):
		return "There is no way there."
	}
	return chat.Sentence(w.planning.Err())
}

func describeWay(way client.Way) string {
	text := fmt.Sprintf("%.0f m on foot", way.Length)
	if way.Length >= 1000 {
		text = fmt.Sprintf("%.1f km on foot", way.Length/1000)
	}
	var teleports []string
	for _, stage := range way.Stages[:len(way.Stages)-1] {
		teleports = append(teleports, stage.Then)
	}
	if teleports != nil {
		text += ", by " + strings.Join(teleports, ", then ")
	}
	return text
}

// eachLeg calls a function with the ends of each leg of the way that is shown.
func eachLeg(e *Env, visit func(from, to space.Position)) {
	way, _ := e.Client.Way()
	for _, stage := range way.Stages {
		from := stage.From
		for _, waypoint := range stage.Route.Waypoints {
			visit(from, waypoint.Position)
			from = waypoint.Position
		}
	}
}

// drawWayOnMap draws the legs for which a map has a place.
func drawWayOnMap(e *Env, p *toolkit.Painter, toScreen func(space.Position) toolkit.Point, isOnMap func(space.Position) bool) {
	stroke := func(width float32, color toolkit.Color) {
		eachLeg(e, func(from, to space.Position) {
			if isOnMap(from) && isOnMap(to) {
				p.Line(toScreen(from), toScreen(to), width, color)
			}
		})
	}
	stroke(4.5, toolkit.Black.Fade(0.6))
	stroke(2.5, wayColor)
	way, _ := e.Client.Way()
	for _, stage := range way.Stages {
		if end := len(stage.Route.Waypoints) - 1; end >= 0 && stage.Then != "" && isOnMap(stage.Route.Waypoints[end].Position) {
			drawMapMark(p, toScreen(stage.Route.Waypoints[end].Position), stage.Then, wayColor)
		}
	}
}
