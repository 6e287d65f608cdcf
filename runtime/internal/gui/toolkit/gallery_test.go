package toolkit_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"testing"

	tk "github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

// gem is an invented icon.
func gem(n int) tk.Image {
	return tk.Image{Key: n, Load: func() image.Image {
		m := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		for i := range 32 * 32 {
			x, y := float64(i%32)-15.5, float64(i/32)-15.5
			power := 1 + float64(n%3)*0.8
			if math.Pow(math.Abs(x), power)+math.Pow(math.Abs(y), power) < math.Pow(13-float64(n%3), power) {
				shade := func(phase float64) uint8 { return uint8((0.6 + 0.35*math.Sin(float64(n)+phase)) * (175 - 3*x - 4*y)) }
				m.SetNRGBA(i%32, i/32, color.NRGBA{shade(0), shade(2), shade(4), 255})
			}
		}
		return m
	}}
}

var island = tk.Image{Key: "island", Load: func() image.Image {
	m := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		x, y := float64(i%256-128), float64(i/256-128)
		c := color.RGBA{40, 70, 110, 255}
		if height := 70 + 16*math.Sin(x/17) + 12*math.Cos(y/11) - math.Hypot(x, y); height > 0 {
			c = color.RGBA{uint8(80 + height), uint8(115 + height/2), 70, 255}
		}
		m.SetRGBA(i%256, i/256, c)
	}
	return m
}}

// gallery shows every widget, in ten windows.
type gallery struct {
	*tk.UI
	open, on, off, asking bool
	tab, choice, count    int
	volume                float64
	name, secret, typed   string
	chord                 tk.Chord
	sort                  tk.Sort
	log                   tk.Log
	view                  tk.View
	icons                 []tk.Item
	pack                  tk.Window
}

func newGallery() *gallery {
	g := &gallery{
		UI: tk.New(), open: true, on: true, count: 25, volume: 0.6, name: "Aldric the Bold", secret: "swordfish", chord: tk.Chord{Key: "F", Mods: tk.Ctrl},
		pack: tk.Window{Name: "Inventory", W: 274, H: 300, Anchor: tk.TopRight, Offset: tk.Point{-150, 8}, Resizable: true},
	}
	g.pack.Open = &g.open
	for i := range 400 {
		item := tk.Item{Name: fmt.Sprint("Gem ", i), Icon: gem(i), Selected: i == 8, Pending: i == 10}
		if i%5 == 1 {
			item.Badge = strconv.Itoa(i * 7)
		}
		g.icons = append(g.icons, item)
	}
	g.icons[0].Fill = 0.6
	for range 50 {
		g.log.Add(tk.Span{Text: "You hit the Drudge Skulker for 14 points of slashing damage!", Color: tk.ColorBad})
		g.log.Add(tk.Span{Text: "Mira", Link: "Mira"}, tk.Span{Text: " tells you, “Meet me by the lifestone at ", Color: tk.RGB(0xFFFF80)},
			tk.Span{Text: "42.1N, 33.6E", Link: 1, Color: tk.ColorGood}, tk.Span{Text: " and bring <b>tapers</b>.”", Color: tk.RGB(0xFFFF80)})
		g.log.Add(tk.Span{Text: "Welcome to Dereth.", Bold: true})
	}
	return g
}

func (g *gallery) build() {
	g.Overlay(func(p *tk.Painter) {
		p.TextAt(tk.Point{660, 520}, "Drudge Skulker", tk.Style{Font: tk.Bold, Align: tk.AlignCentre, Outlined: true, Color: tk.ColorAccent})
	})
	g.hud()
	g.options()
	g.Window(g.pack, func() {
		g.Grid("Pack", tk.Grid{Count: len(g.icons)}, func(i int) {
			g.Slot(g.icons[i]).Tooltip("A gem, cut long ago by hands unknown. It hums faintly when held near a portal.").Menu(func() {
				g.MenuItem("Use")
				g.Disabled(true, func() { g.MenuItem("Split") })
				g.MenuCheck("Favourite", &g.on)
				g.Separator()
				g.Submenu("Give to", func() { g.MenuItem("Mira") })
			})
		})
		g.Progress("Burden", tk.Bar{Fraction: 0.42, Text: "Burden 42%"})
	})
	g.Window(tk.Window{Name: "Vendor", Open: &g.open, W: 350, H: 300, Anchor: tk.TopLeft, Offset: tk.Point{350, 90}, Resizable: true}, func() {
		columns := []tk.Column{{Title: "Item"}, {Title: "Burden", Width: 60, Align: tk.AlignRight}, {Title: "Price", Width: 64, Align: tk.AlignRight}}
		g.List("Stock", tk.List{Count: 5000, Columns: columns, Sort: &g.sort}, func(i int) {
			g.Item(tk.Item{Name: "Prismatic Taper", Icon: gem(i), Cells: []string{"6", "1,250"}, Selected: i == 2, Pending: i == 4})
		})
		g.Row(tk.Widths{tk.Flex(1), tk.Fit, tk.Fit}, func() {
			g.Label("You have 12,400 pyreals")
			g.Button("Clear")
			g.PrimaryButton("Buy")
		})
	})
	g.Window(tk.Window{Name: "Map", Open: &g.open, W: 274, H: 230, Anchor: tk.Right, Offset: tk.Point{-150, 75}}, func() {
		g.Area("Island", tk.Area{View: &g.view}, func(p *tk.Painter, box tk.Rect) {
			corner := g.view.ToScreen(box, tk.Point{-128, -128})
			p.Picture(tk.Rect{X: corner[0], Y: corner[1], W: 256, H: 256}, island, tk.White)
			p.Line(box.Centre(), box.Centre().Add(tk.Point{300, -90}), 2, tk.ColorAccent)
			p.Disc(box.Centre(), 4, tk.White)
			p.TextAt(box.Centre().Add(tk.Point{0, 14}), "Holtburg", tk.Style{Font: tk.Small, Align: tk.AlignCentre, Outlined: true})
		})
	})
	g.Window(tk.Window{Name: "Trade", Open: &g.open, W: 350, Anchor: tk.TopLeft, Offset: tk.Point{350, 398}}, func() {
		g.Row(tk.Widths{tk.Flex(1), tk.Flex(1)}, func() {
			g.Grid("Yours", tk.Grid{Count: 3, Height: 48}, func(i int) { g.Slot(g.icons[i+20]) })
			g.List("Theirs", tk.List{Empty: "Nothing offered", Height: 48}, nil)
		})
	})
	if g.asking {
		g.Dialog(tk.Dialog{Title: "Delete character", Text: "This cannot be undone. Type the character’s name to confirm.", Accept: "Delete", Cancel: "Keep"}, func() {
			g.Field("Name", &g.typed, tk.Field{Placeholder: "Name"})
		})
	}
}

func (g *gallery) options() {
	g.Window(tk.Window{Name: "Options", Open: &g.open, W: 330, Anchor: tk.TopLeft, Offset: tk.Point{8, 90}}, func() {
		g.Tabs(&g.tab, "Graphics", "Sound", "Camera", "Keys")
		g.Heading("Display")
		g.Row(tk.Widths{100, tk.Flex(1)}, func() {
			g.Label("Quality")
			g.Choice("Quality", &g.choice, "High", "Medium", "Low")
			g.Label("Brightness")
			g.Slider("Brightness", &g.volume, tk.Range{Max: 1})
			g.Label("Distance")
			g.Number("Distance", &g.count, 1, 99)
			g.Label("Full screen")
			g.KeyButton("Full screen", &g.chord)
			g.Label("Account")
			g.Field("Account", &g.name, tk.Field{})
			g.Label("Password")
			g.Field("Password", &g.secret, tk.Field{Secret: true})
		})
		g.Checkbox("Show names over creatures", &g.on)
		g.Checkbox("Wait for the display", &g.off)
		g.Separator()
		g.Flow(func() {
			g.Button("Reset")
			g.Toggle("Run", &g.on)
			g.Disabled(true, func() { g.Button("Apply") })
			g.MenuButton("More", func() { g.MenuItem("Export") })
		})
	})
}

func (g *gallery) hud() {
	g.Window(tk.Window{Name: "Vitals", Frame: tk.Bare, W: 200, Anchor: tk.TopLeft, Offset: tk.Point{8, 8}}, func() {
		g.Progress("Health", tk.Bar{Fraction: 0.8, Text: "Health 96 / 120", Color: tk.ColorHealth})
		g.Progress("Stamina", tk.Bar{Fraction: 0.55, Text: "Stamina 88 / 160", Color: tk.ColorStamina})
		g.Progress("Mana", tk.Bar{Fraction: 1, Text: "Mana 75 / 75", Color: tk.ColorMana})
	})
	g.Window(tk.Window{Name: "Notice", Frame: tk.Bare, Anchor: tk.Top, Offset: tk.Point{-60, 24}, ClickThrough: true}, func() {
		g.StyledLabel("You are too encumbered!", tk.Style{Font: tk.Large, Outlined: true, Color: tk.ColorAccent})
	})
	g.Window(tk.Window{Name: "Radar", Frame: tk.Bare, Anchor: tk.TopRight, Offset: tk.Point{-8, 8}}, func() {
		g.Area("Disc", tk.Area{W: 124, H: 124, MovesWindow: true}, func(p *tk.Painter, box tk.Rect) {
			c := box.Centre()
			p.Disc(c, 60, tk.Black.Fade(0.7))
			p.Circle(c, 60, 2, tk.ColorAccent)
			p.Triangle(c.Add(tk.Point{0, -6}), c.Add(tk.Point{4, 4}), c.Add(tk.Point{-4, 4}), tk.ColorGood)
			p.Disc(c.Add(tk.Point{20, -25}), 2.5, tk.ColorBad)
		})
	})
	g.Window(tk.Window{Name: "Toolbar", Frame: tk.Panel, Anchor: tk.BottomRight, Offset: tk.Point{-8, -8}}, func() {
		g.Flow(func() {
			for i := range 4 {
				g.IconButton("Panel", gem(i), i == 1)
			}
			g.Slot(g.icons[6])
			g.Slot(tk.Item{Icon: tk.Image{Key: "missing", Load: func() image.Image { return nil }}})
			g.Slot(tk.Item{})
		})
	})
	g.Window(tk.Window{Name: "Chat", Frame: tk.Panel, W: 460, H: 180, Anchor: tk.BottomLeft, Offset: tk.Point{8, -8}, Resizable: true}, func() {
		g.Tabs(&g.tab, "All", "Combat", "Fellowship")
		g.Scrollback("Messages", &g.log, 0)
		g.Field("Say", &g.typed, tk.Field{Placeholder: "Press Enter to chat"})
	})
}

// With UITEST_PICTURES set to a folder, this saves the gallery there.
func TestGalleryIsOnWholePixelsAndAtRest(t *testing.T) {
	for _, scale := range []float32{0.75, 1, 1.25, 2, 3} {
		g := newGallery()
		d := uitest.New(t, g.UI, g.build)
		d.Input.Width, d.Input.Height, d.Input.Scale = int(1280*scale), int(720*scale), scale
		d.Choose("Options", "Quality", "Medium")
		d.Hover("Inventory", "Gem 20")
		d.SavePicture(fmt.Sprint("gallery", scale*100))

		before := g.Inspect().Passes
		d.Frame()
		if passes := g.Inspect().Passes - before; passes != 1 {
			t.Errorf("scale %v: an idle frame takes %d passes", scale, passes)
		}
		list := d.Output.DrawList
		if len(list.Batches) != 3 {
			t.Errorf("scale %v: %d batches, want the atlas, the map and the atlas", scale, len(list.Batches))
		}
		for _, q := range list.Quads()[:list.Batches[0].Count] {
			textured := q[0].U != q[2].U
			if textured && (q[0].X != float32(int(q[0].X)) || math.Abs(float64(q[2].U-q[0].U-(q[2].X-q[0].X))) > 0.01) {
				t.Fatalf("scale %v: texels do not land on pixels in %v", scale, q)
			}
		}

		d.RightClick("Inventory", "Gem 1")
		d.Click(tk.MenuWindow, "Give to")
		d.SavePicture(fmt.Sprint("menu", scale*100))
		d.Click(tk.MenuWindow, "Mira")
		g.asking = true
		d.Frame()
		d.Type("Aldric the")
		d.Press(tk.KeyLeft, tk.Ctrl|tk.Shift)
		d.SavePicture(fmt.Sprint("dialog", scale*100))
	}
}

// Ten windows, with all 400 icons of one in view.
func BenchmarkTenWindows(b *testing.B) {
	g := newGallery()
	g.pack.W, g.pack.H = 800, 860
	in := tk.Input{Width: 1920, Height: 1080}
	var out tk.Output
	g.Frame(in, g.build)
	for b.Loop() {
		out = g.Frame(in, g.build)
	}
	shown := g.Inspect()
	g.Frame(in, g.build)
	var windows, icons int
	for _, w := range shown.Widgets {
		if w.Name == "" {
			windows++
		} else if w.Window == "Inventory" && w.Rect.W == tk.SlotSize {
			icons++
		}
	}
	if windows != 10 || icons != 400 {
		b.Fatalf("%d windows and %d icons are in view", windows, icons)
	}
	b.ReportMetric(float64(len(out.DrawList.Batches)), "draws")
	b.ReportMetric(float64(out.DrawList.Count), "quads")
}

func TestATallWindowScrollsOnASmallScreen(t *testing.T) {
	g := newGallery()
	d := uitest.New(t, g.UI, g.options)
	d.Input.Scale = 2
	want(t, "height", d.Find("Options", "").Rect.H, 360)
	d.Scroll("Options", "Graphics", -10)
	d.Click("Options", "Run")
	want(t, "Run", g.on, false)
	d.SavePicture("small")
}

// The frame in which a grid first shows 400 icons, each resampled for the scale.
func BenchmarkFirstSightOf400Icons(b *testing.B) {
	g := newGallery()
	pixels := gem(0).Load()
	in := tk.Input{Width: 3840, Height: 2160, Scale: 1.5}
	for n := 0; b.Loop(); n += 400 {
		g.Frame(in, func() {
			g.Window(tk.Window{Name: "Pack", W: 800, H: 860}, func() {
				g.Grid("Pack", tk.Grid{Count: 400}, func(i int) {
					g.Slot(tk.Item{Icon: tk.Image{Key: n + i, Load: func() image.Image { return pixels }}})
				})
			})
		})
	}
}
