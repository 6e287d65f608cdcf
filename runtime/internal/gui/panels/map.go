package panels

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/worldmap"
)

var mapWindow = toolkit.Window{Name: "Map", W: 460, H: 480, Resizable: true, MinW: 320, MinH: 260}

const startZoom = 0.35 // points to a metre

// worldMap shows the world from above, or the plan of the rooms that the player is in.
type worldMap struct {
	tiles      *worldmap.Tiles // nil until the window is first opened
	view       toolkit.View
	panned     bool         // the view no longer follows the player
	pin        *space.Place // coordinates that were clicked; nil for none
	menuAt     toolkit.Point
	complained bool
	plan       roomPlan
	outside    bool // the world is shown although the player is indoors
}

// ShowPlace implements PlaceShower.
func (m *worldMap) ShowPlace(e *Env, place space.Place) {
	m.panned, m.outside = true, true
	m.putPin(e, place)
	m.view.Centre = positionOnMap(place.Position)
	e.Open(mapWindow.Name)
}

// putPin marks a place, and shows the way to it. The way may end nearby, since the click may have hit a tree or a wall.
func (m *worldMap) putPin(e *Env, place space.Place) {
	const fewPoints, nearest, farthest = 2, 2, 100 // on the screen, and metres
	m.pin = &place
	within := mgl32.Clamp(fewPoints/cmp.Or(m.view.Zoom, startZoom), nearest, farthest)
	Find[*wayFinder](e).show(e, client.TravelTo{To: place.Position, TravelOptions: client.TravelOptions{Within: within}})
}

// Stop implements Stopper.
func (m *worldMap) Stop() {
	if m.tiles != nil {
		m.tiles.Close()
	}
}

// Hear implements Hearer.
func (m *worldMap) Hear(_ *Env, event client.Event) {
	if _, changed := event.(client.WorldChanged); changed {
		m.Stop()
		m.tiles, m.plan.loaded, m.complained = nil, false, false
	}
}

// Draw implements Drawer.
func (m *worldMap) Draw(e *Env) {
	const farthest, nearest = 0.004, 4 // points to a metre
	if m.tiles == nil {
		m.tiles = worldmap.NewTiles(e.Client.Scene().World.Cache)
	}
	if m.view.Zoom == 0 {
		m.view.Zoom, m.view.MinZoom, m.view.MaxZoom = startZoom, farthest, nearest
	}
	here := e.View.Player()
	indoors := here.Cell.Indoors()
	showsRooms := indoors && !m.outside
	wholeWorld := false
	e.Flow(func() {
		if e.Button("Find me").Clicked {
			m.panned, m.plan.panned, m.outside = false, false, false
			m.view.Zoom = max(m.view.Zoom, startZoom)
		}
		wholeWorld = e.Button("Whole world").Clicked
		if indoors && e.Toggle("Rooms", &showsRooms).Changed {
			m.outside = !showsRooms
		}
	})
	Find[*wayFinder](e).drawControls(e)
	if showsRooms && !wholeWorld {
		m.plan.draw(e)
		return
	}
	if !m.panned {
		m.view.Centre = positionOnMap(here)
	}
	area := e.Area("World", toolkit.Area{View: &m.view}, func(p *toolkit.Painter, box toolkit.Rect) { m.paint(e, p, box) })
	m.panned = m.panned || area.Changed
	if wholeWorld {
		m.panned, m.outside = true, indoors
		baked := boxOf(e.Client.Scene().World.Cache.Area)
		m.view.Centre, m.view.Zoom = baked.Centre(), min(area.Rect.W/baked.W, area.Rect.H/baked.H, nearest)
	}
	pointed := m.view.FromScreen(area.Rect, e.Pointer())
	place, inWorld := placeOnMap(pointed)
	if area.Clicked && inWorld {
		m.putPin(e, place)
	}
	if area.RightClicked {
		m.menuAt = pointed
	}
	area.Menu(func() { m.drawMenu(e) })
	if m.tiles.Err() != nil && !m.complained {
		m.complained = true
		e.Complain(fmt.Errorf("the map cannot be drawn: %w", m.tiles.Err()))
	}
}

func (m *worldMap) drawMenu(e *Env) {
	place, inWorld := placeOnMap(m.menuAt)
	e.Disabled(!inWorld, func() {
		if e.MenuItem("Put the pin here").Clicked {
			m.putPin(e, place)
		}
		if e.MenuItem("Copy the coordinates").Clicked {
			e.Copy(place.MapCoordinates())
		}
		if !e.IsOnline() && e.MenuItem("Teleport here").Clicked {
			e.Do(client.Teleport{Place: place})
		}
	})
	if m.pin != nil && e.MenuItem("Remove the pin").Clicked {
		m.pin = nil
		Find[*wayFinder](e).hide(e)
	}
}

func (m *worldMap) paint(e *Env, p *toolkit.Painter, box toolkit.Rect) {
	p.Fill(box, mapGround)
	m.paintTiles(e, p, box)
	toScreen := func(at space.Position) toolkit.Point { return m.view.ToScreen(box, positionOnMap(at)) }
	drawWayOnMap(e, p, toScreen, func(at space.Position) bool { return at.Cell.Outdoors() })
	if m.pin != nil {
		drawMapMark(p, toScreen(m.pin.Position), m.pin.MapCoordinates(), toolkit.ColorBad)
	}
	drawMapMarks(e, p, toScreen, m.view.Zoom)
	drawScaleBar(p, box, m.view.Zoom)
	pointed, inWorld := placeOnMap(m.view.FromScreen(box, e.Pointer()))
	text := e.View.Player().MapCoordinates()
	if inWorld && box.Contains(e.Pointer()) {
		text = pointed.MapCoordinates()
	}
	p.TextAt(toolkit.Point{box.Right() - 8, box.Bottom() - 14}, text, toolkit.Style{Font: toolkit.Bold, Align: toolkit.AlignRight, Outlined: true})
}

type tileKey worldmap.Tile

func (m *worldMap) paintTiles(e *Env, p *toolkit.Painter, box toolkit.Rect) {
	southWest := m.view.FromScreen(box, toolkit.Point{box.X, box.Bottom()})
	northEast := m.view.FromScreen(box, toolkit.Point{box.Right(), box.Y})
	from, to := mgl32.Vec2{southWest[0], worldSide - southWest[1]}, mgl32.Vec2{northEast[0], worldSide - northEast[1]}
	complete := true
	for _, tile := range m.tiles.Covering(from, to, m.view.Zoom*e.Scale()) {
		area, _ := tile.Area()
		onPlane := boxOf(area)
		corner := m.view.ToScreen(box, toolkit.Point{onPlane.X, onPlane.Y})
		onScreen := toolkit.Rect{X: corner[0], Y: corner[1], W: onPlane.W * m.view.Zoom, H: onPlane.H * m.view.Zoom}
		picture := toolkit.Image{Key: tileKey(tile), Version: e.worlds, Load: func() image.Image { return m.tiles.Get(tile) }}
		shown := p.Picture(onScreen, picture, toolkit.White)
		complete = complete && (shown || onScreen.Intersect(box).Empty())
	}
	if !complete && m.tiles.Err() == nil {
		p.TextAt(toolkit.Point{box.X + 8, box.Y + 14}, "Drawing…", toolkit.Style{Outlined: true})
	}
}
