package panels

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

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

// dot is one of the trail, by the end of its leg and its number there.
type dot struct {
	leg    space.Position
	number int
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

// Draw implements Drawer. It lays a trail of dots on the ground near the player.
func (w *wayFinder) Draw(e *Env) {
	const spacing, farthest, radius, lift = 1.5, 40, 0.11, 0.05 // metres
	if _, isPlanned := e.Client.Way(); !isPlanned {
		return
	}
	if w.visible == nil {
		w.visible = map[dot]visibility{}
	}
	lens, here := lensOf(e), e.View.Player()
	maps.DeleteFunc(w.visible, func(_ dot, last visibility) bool { return last.until < e.Now })
	e.Overlay(func(p *toolkit.Painter) {
		eachLeg(e, func(from, to space.Position) {
			start, way := e.View.Nearby(from), e.View.Nearby(to).Sub(e.View.Nearby(from))
			dots := max(1, float32(math.Round(float64(way.Len()/spacing))))
			// Only the stretch that passes the player is looked at.
			abreast := here.Origin.Sub(start).Dot(way) / max(way.Dot(way), 1e-6) * dots
			for i := max(0, int(abreast-farthest/spacing)); float32(i) < min(dots, abreast+farthest/spacing); i++ {
				point := onGround(e, from, to, start.Add(way.Mul(float32(i+1)/dots))).Add(mgl32.Vec3{0, 0, lift})
				away := point.Sub(here.Origin).Len()
				at, depth := lens.project(point)
				if away > farthest || away < spacing || depth < 0 || !w.sees(e, dot{to, i}, point) {
					continue
				}
				above, _ := lens.project(point.Add(mgl32.Vec3{0, 0, radius}))
				size, opacity := mgl32.Clamp(at.Sub(above).Len(), 1.5, 8), min(1, 2*(1-away/farthest))
				p.Disc(at, size+1, toolkit.Black.Fade(0.45*opacity))
				p.Disc(at, size, wayColor.Fade(0.9*opacity))
			}
		})
	})
}

// sees reports whether a dot is in sight. That takes a sweep, so the answer is kept for a moment.
func (w *wayFinder) sees(e *Env, d dot, point mgl32.Vec3) bool {
	const above = 0.3 // metres
	last, isKnown := w.visible[d]
	if !isKnown {
		last = visibility{e.View.Sees(point.Add(mgl32.Vec3{0, 0, above}), above), e.Now + visibilityLasts}
		w.visible[d] = last
	}
	return last.seen
}

// onGround puts a point of a leg on the terrain, if both ends of that are. The point is in the frame of the view.
func onGround(e *Env, from, to space.Position, point mgl32.Vec3) mgl32.Vec3 {
	const above = 0.3
	world := e.Client.World()
	for _, end := range [2]space.Position{from, to} {
		ground, err := world.Ground(end.Cell.Landblock(), end.Origin[0], end.Origin[1])
		if end.Cell.Indoors() || err != nil || end.Origin[2] > ground.Z+above {
			return point
		}
	}
	if ground, err := world.Ground(e.View.Player().Cell.Landblock(), point[0], point[1]); err == nil {
		point[2] = ground.Z
	}
	return point
}
