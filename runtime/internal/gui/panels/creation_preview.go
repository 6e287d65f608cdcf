package panels

import (
	"image"
	"math"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// preview shows the new character. It turns by itself until the player drags it.
type preview struct {
	portrait      client.Portrait
	picture       *image.RGBA
	version       int
	stale         bool
	degrees, zoom float64
	drawnAt       float64
	view          toolkit.View // its centre counts how far it has been dragged
	dragged       bool
}

func (v *preview) draw(e *Env, height float32, closeUp bool) {
	area := e.Area("Preview", toolkit.Area{H: height, View: &v.view}, func(p *toolkit.Painter, box toolkit.Rect) {
		p.Rounded(box, 4, toolkit.RGB(0x46505E), toolkit.RGB(0x1D1A18))
		v.advance(e.Now, closeUp)
		v.render(image.Pt(int(box.W*e.Scale()), int(box.H*e.Scale())))
		p.Picture(box, toolkit.Image{Key: v, Version: v.version, Load: func() image.Image { return v.picture }}, toolkit.White)
	})
	area.Tooltip("Drag to turn")
	if area.Changed {
		v.degrees -= float64(v.view.Centre[0])
		v.view, v.dragged, v.stale = toolkit.View{}, true, true
	}
}

// advance goes by the clock, so it does nothing when a frame is built again.
func (v *preview) advance(now float64, closeUp bool) {
	const interval, degreesASecond, zoomTime = 1.0 / 30, 24, 0.3
	dt := min(now-v.drawnAt, 0.2)
	if dt < interval {
		return
	}
	degrees, zoom := v.degrees, max(v.zoom-dt/zoomTime, 0)
	switch {
	case closeUp && v.zoom < 1: // it turns to the viewer as it comes near
		zoom = min(v.zoom+dt/zoomTime, 1)
		degrees = math.Remainder(degrees, 360) * (1 - zoom) / (1 - v.zoom)
	case closeUp:
		zoom = 1
	case !v.dragged:
		degrees += degreesASecond * dt
	}
	v.stale = v.stale || degrees != v.degrees || zoom != v.zoom
	v.degrees, v.zoom, v.drawnAt = degrees, zoom, now
}

func (v *preview) render(size image.Point) {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if v.picture == nil || v.picture.Rect.Size() != size {
		v.picture, v.stale = image.NewRGBA(image.Rectangle{Max: size}), true
	}
	if v.stale {
		v.portrait.Draw(v.picture, v.degrees, v.zoom)
		v.version, v.stale = v.version+1, false
	}
}
