package panels

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/worldmap"
)

// roomPlan shows the rooms of the player's landblock. On its plane, a unit is a metre and the origin is the landblock's.
type roomPlan struct {
	block   space.Landblock
	loaded  bool
	rooms   []worldmap.Room
	view    toolkit.View
	panned  bool
	corners []toolkit.Point // reused for each floor
}

func (r *roomPlan) draw(e *Env) {
	const roomZoom, farthest, nearest = 5, 0.5, 30
	here := e.View.Player()
	if !r.loaded || r.block != here.Cell.Landblock() {
		*r = roomPlan{block: here.Cell.Landblock(), loaded: true, view: toolkit.View{Zoom: roomZoom, MinZoom: farthest, MaxZoom: nearest}}
		var err error
		r.rooms, err = worldmap.Plan(e.Client.Scene().World.Cache, r.block)
		e.Complain(err)
	}
	if !r.panned {
		r.view.Centre = toolkit.Point{here.Origin[0], -here.Origin[1]}
	}
	area := e.Area("Plan", toolkit.Area{View: &r.view}, func(p *toolkit.Painter, box toolkit.Rect) {
		p.Fill(box, mapGround)
		r.paintRooms(p, box, here)
		toScreen := func(at space.Position) toolkit.Point { return r.toScreen(box, e.View.Nearby(at).Vec2()) }
		drawWayOnMap(e, p, toScreen, func(at space.Position) bool { return at.Cell.Landblock() == r.block })
		drawMapMarks(e, p, toScreen, r.view.Zoom)
		drawScaleBar(p, box, r.view.Zoom)
	})
	r.panned = r.panned || area.Changed
	if area.Clicked {
		pointed := r.view.FromScreen(area.Rect, e.Pointer())
		r.showWay(e, mgl32.Vec2{pointed[0], -pointed[1]})
	}
}

// showWay shows the way to a point of the plan. Of rooms over each other it takes the nearest to the player's height.
func (r *roomPlan) showWay(e *Env, point mgl32.Vec2) {
	const within, lift = 2, 0.3 // metres
	height := e.View.Player().Origin[2]
	var goal space.Position
	for _, room := range r.rooms {
		isUnder := point[0] >= room.Min[0] && point[0] <= room.Max[0] && point[1] >= room.Min[1] && point[1] <= room.Max[1]
		z := room.Max[2] + lift
		if isUnder && (goal.Cell == 0 || mgl32.Abs(z-height) < mgl32.Abs(goal.Origin[2]-height)) {
			goal = space.Position{Cell: room.ID, Frame: space.Frame{Origin: point.Vec3(z), Orientation: mgl32.QuatIdent()}}
		}
	}
	if goal.Cell != 0 {
		Find[*wayFinder](e).show(e, client.TravelTo{To: goal, TravelOptions: client.TravelOptions{Within: within}})
	}
}

func (r *roomPlan) toScreen(box toolkit.Rect, at mgl32.Vec2) toolkit.Point {
	return r.view.ToScreen(box, toolkit.Point{at[0], -at[1]})
}

// paintRooms draws the player's storey with its walls, over the dim floors of the others.
func (r *roomPlan) paintRooms(p *toolkit.Painter, box toolkit.Rect, here space.Position) {
	const step, wallWidth = 2.5, 1.5 // metres within which floors are of one storey, and points
	var storey []*worldmap.Room
	for i := range r.rooms {
		room := &r.rooms[i]
		low, high := r.toScreen(box, room.Min.Vec2()), r.toScreen(box, room.Max.Vec2())
		switch {
		case high[0] < box.X || low[0] > box.Right() || low[1] < box.Y || high[1] > box.Bottom():
		case room.Min[2]-step < here.Origin[2] && here.Origin[2] < room.Max[2]+step:
			storey = append(storey, room)
		default:
			r.paintFloors(p, box, room, toolkit.RGB(0x27211A))
		}
	}
	for _, room := range storey {
		color := toolkit.RGB(0x5C4D38)
		if room.ID == here.Cell {
			color = toolkit.RGB(0x7A6644)
		}
		r.paintFloors(p, box, room, color)
	}
	for _, room := range storey {
		for _, wall := range room.Walls {
			p.Line(r.toScreen(box, wall[0]), r.toScreen(box, wall[1]), wallWidth, toolkit.ColorText)
		}
	}
}

func (r *roomPlan) paintFloors(p *toolkit.Painter, box toolkit.Rect, room *worldmap.Room, color toolkit.Color) {
	for _, floor := range room.Floors {
		r.corners = r.corners[:0]
		for _, corner := range floor {
			r.corners = append(r.corners, r.toScreen(box, corner))
		}
		p.Polygon(color, r.corners...)
	}
}
