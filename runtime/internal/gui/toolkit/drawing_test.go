package toolkit_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	tk "github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

func plain(c color.RGBA) image.Image {
	m := image.NewRGBA(image.Rect(0, 0, 1, 1))
	m.SetRGBA(0, 0, c)
	return m
}

func TestIconsStayRightWhileTheAtlasEvicts(t *testing.T) {
	u, first, loads := tk.New(), 0, 0
	shade := func(n int) color.RGBA { return color.RGBA{uint8(n), uint8(n >> 8), 9, 255} }
	d := uitest.New(t, u, func() {
		u.Overlay(func(p *tk.Painter) {
			for n := first; n < first+4; n++ {
				load := func() image.Image {
					loads++
					return plain(shade(n))
				}
				p.Icon(tk.Rect{X: float32(n-first) * 10, W: 250, H: 250}, tk.Image{Key: n, Load: load}, tk.White)
			}
		})
	})
	d.Frame()
	want(t, "loads after two frames", loads, 4)
	for ; first < 60; first += 3 {
		d.Frame()
		picture := image.NewRGBA(image.Rect(0, 0, 40, 1))
		uitest.Rasterise(picture, d.Output.DrawList)
		for i := range 4 {
			want(t, "icon", picture.RGBAAt(10*i+5, 0), shade(first+i))
		}
	}
	want(t, "the atlas's side", d.Output.DrawList.Batches[0].Texture.Pixels.Rect.Dx(), 1024)
}

func TestImagesMayArriveLateAndChange(t *testing.T) {
	u := tk.New()
	var pixels image.Image
	m := tk.Image{Key: 1, Load: func() image.Image { return pixels }}
	d := uitest.New(t, u, func() {
		u.Overlay(func(p *tk.Painter) {
			p.Icon(tk.Rect{W: 10, H: 10}, m, tk.White)
			p.Picture(tk.Rect{X: 10, W: 10, H: 10}, m, tk.White)
		})
	})
	for version, c := range []color.RGBA{{255, 0, 0, 255}, {0, 0, 255, 255}} {
		pixels, m.Version = plain(c), version
		picture := d.Picture()
		want(t, "icon", picture.RGBAAt(5, 5), c)
		want(t, "picture", picture.RGBAAt(15, 5), c)
	}
}

func TestNothingIsDrawnOutsideTheClip(t *testing.T) {
	u, rng := tk.New(), rand.New(rand.NewPCG(1, 2))
	point := func() tk.Point { return tk.Point{rng.Float32() * 300, rng.Float32() * 300} }
	nan := float32(math.NaN())
	d := uitest.New(t, u, func() {
		u.Overlay(func(p *tk.Painter) {
			p.Clip(tk.Rect{X: 100, Y: 100, W: 100, H: 100}, func() {
				p.Line(tk.Point{nan, 1}, point(), 1, tk.White)
				p.Fill(tk.Rect{X: nan, Y: 120, W: 5, H: 5}, tk.White)
				for range 200 {
					p.Line(point(), point(), 3, tk.White)
					p.Triangle(point(), point(), point(), tk.White)
					p.Disc(point(), 40, tk.White)
					p.Circle(point(), 40, 2, tk.White)
					p.TextAt(point(), "Text 日本\xff", tk.Style{Outlined: true})
				}
			})
		})
	})
	want(t, "something is drawn", d.Output.DrawList.Count > 1000, true)
	for _, q := range d.Output.DrawList.Quads() {
		for _, v := range q {
			if !(tk.Rect{X: 100, Y: 100, W: 100, H: 100}).Inset(-0.01, -0.01).Contains(tk.Point{v.X, v.Y}) {
				t.Fatalf("a corner lies at %v, %v", v.X, v.Y)
			}
		}
	}
}

func TestRandomInputLeavesWindowsOnScreenAndAtRest(t *testing.T) {
	g, rng := newGallery(), rand.New(rand.NewPCG(3, 4))
	d := uitest.New(t, g.UI, g.build)
	keys := []tk.Key{tk.KeyEnter, tk.KeyEscape, tk.KeyTab, tk.KeyBackspace, tk.KeyLeft, tk.KeyUpArrow, tk.KeyHome, "A"}
	for step := range 1200 {
		if step%300 == 299 {
			d.Input.Width, d.Input.Height, d.Input.Scale = rng.IntN(1600), rng.IntN(900), 0.75+rng.Float32()
		}
		g.open, g.asking = true, step%100 > 95
		at := tk.Point{}
		if widgets := g.Inspect().Widgets; len(widgets) > 0 {
			at = widgets[rng.IntN(len(widgets))].Rect.Centre().Mul(g.Scale())
		}
		e := tk.Event{
			Kind: tk.EventKind(1 + rng.IntN(8)), At: at, Button: tk.Button(rng.IntN(5) / 4), Notches: float32(rng.IntN(7) - 3),
			Key: keys[rng.IntN(len(keys))], Mods: tk.Mods(rng.IntN(4)), Command: tk.Command(rng.IntN(12)), Text: "é x",
		}
		if rng.IntN(3) == 0 {
			d.Frame(append(click(at), e)...)
		} else {
			d.Frame(e)
		}
		d.Wait(time.Second / 10)
		before := g.Inspect().Passes
		d.Frame()
		if passes := g.Inspect().Passes - before; passes > 2 {
			t.Fatalf("step %d: an idle frame takes %d passes", step, passes)
		}
		for _, w := range g.Inspect().Widgets {
			if on := w.Rect.Intersect(g.Screen()); w.Name == "" && (on.W < w.Rect.W-1 || on.H < w.Rect.H-1) {
				t.Fatalf("step %d: window %q lies at %v", step, w.Window, w.Rect)
			}
		}
	}
}
