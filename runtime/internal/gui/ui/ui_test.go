package ui

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func newForm(t *testing.T, scale float32) *Form {
	t.Helper()
	f, err := NewFont(scale)
	if err != nil {
		t.Fatal(err)
	}
	return &Form{Canvas: &Canvas{Font: f}}
}

func TestTextLandsOnWholePixelsAtAnyScale(t *testing.T) {
	for _, scale := range []float32{0.75, 1, 1.25, 1.5, 3} {
		f := newForm(t, scale)
		f.Centred(33.3, 7.7, "Hóltburg\x1b\u4e16", Colors().Text)
		for corners := range slices.Chunk(f.Vertices, 6) {
			from, to := corners[0], corners[2]
			if from.At[0] != float32(int(from.At[0])) || from.At[1] != float32(int(from.At[1])) ||
				to.At.Sub(from.At) != to.UV.Sub(from.UV) || to.At == from.At {
				t.Errorf("scale %v: a glyph goes from %v to %v", scale, from, to)
			}
		}
		if width := f.Width("The quick brown fox"); len(f.Vertices) != 6*10 || width < 115 || width > 140 {
			t.Errorf("scale %v: %d vertices, and a width of %v points", scale, len(f.Vertices), width)
		}
	}
}

func TestWidgets(t *testing.T) {
	f := newForm(t, 1)
	var flag, entered bool
	var text string
	number, chosen := 0.45, 0
	frame := func(in Input) {
		f.Input, f.Row = in, Rect{W: 100}
		f.Checkbox("flag", &flag)
		chosen = f.Choice("choice", []string{"a", "b", "c"}, chosen)
		f.Slider("number", &number, 0.05, 1, 0.01)
		entered = f.TextField("text", "", &text)
	}
	click := func(x float32, row int, held bool) {
		at := mgl32.Vec2{x, float32(row*RowHeight + 5)}
		frame(Input{Mouse: at, ClickedAt: at, Clicked: true, Down: held})
	}
	click(70, 0, false)
	click(50, 1, false)
	click(74, 2, true)
	if !flag || chosen != 2 || math.Abs(number-0.525) > 0.0051 {
		t.Errorf("got %v, %v, %v", flag, chosen, number)
	}
	frame(Input{Mouse: mgl32.Vec2{500, 0}})
	frame(Input{Mouse: mgl32.Vec2{60, 57}, Typed: "ignored"})
	click(70, 3, false)
	frame(Input{Typed: "\bA9é\bB4\n"})
	if number != 1 || text != "A9B4" || !entered {
		t.Errorf("a drag past the end gave %v, and typing %q", number, text)
	}
}
