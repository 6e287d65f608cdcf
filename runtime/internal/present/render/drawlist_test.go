//go:build cgo && linux

package render

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

func TestTheInterfaceIsDrawnAsTheRasteriserDrawsIt(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	scene := s.portrait(320, 240)
	world := s.capture(scene)

	ui, label, version := toolkit.New(), "", 0
	ramp := func() image.Image {
		m := image.NewNRGBA(image.Rect(0, 0, 16, 16))
		for i := range 256 {
			m.SetNRGBA(i%16, i/16, color.NRGBA{uint8(i), uint8(200 * version), uint8(i * 16), 200})
		}
		return m
	}
	d := uitest.New(t, ui, func() {
		m := toolkit.Image{Key: 1, Load: ramp, Version: version}
		ui.Window(toolkit.Window{Name: "Window", W: 260}, func() {
			ui.Button(label)
			ui.Slot(toolkit.Item{Icon: m, Badge: "12"})
			ui.Area("Map", toolkit.Area{H: 60}, func(p *toolkit.Painter, box toolkit.Rect) { p.Picture(box, m, toolkit.White) })
		})
	})
	d.Input.Width, d.Input.Height = scene.Width, scene.Height
	// The second round adds glyphs and changes the images, which are then uploaded in part.
	for version, label = range []string{"First", "QUICKLY changed"} {
		d.Frame()
		scene.DrawList = d.Output.DrawList
		got := s.capture(scene)

		blended, want := image.NewRGBA(world.Rect), image.NewNRGBA(world.Rect)
		draw.Draw(blended, world.Rect, world, image.Point{}, draw.Src)
		uitest.Rasterise(blended, scene.DrawList)
		draw.Draw(want, world.Rect, blended, image.Point{}, draw.Src)
		// Multisampling treats the slanted edges of the title's ornament differently.
		if n := differing(got, want, 4); n > 40 {
			t.Errorf("%s: %d pixels differ from the rasteriser's", label, n)
		}
	}
}
