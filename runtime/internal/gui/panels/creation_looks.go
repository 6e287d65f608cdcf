package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var looksColumns = toolkit.Widths{100, toolkit.Flex(1), 70}

// looksForm is rows of choices, and whether one has changed.
type looksForm struct {
	*Env
	changed bool
}

// number adds a slider, unless there is nothing to choose from.
func (f *looksForm) number(label, name string, value *int, count int) {
	if count < 2 {
		return
	}
	f.Label(label)
	f.changed = f.IntSlider(name, value, 1, count).Changed || f.changed
	f.StyledLabel(fmt.Sprintf("%d of %d", *value, count), muted)
}

func (f *looksForm) shade(label, name string, value *float64) {
	f.Label(label)
	f.changed = f.Slider(name, value, toolkit.Range{Max: 1, Step: 0.02}).Changed || f.changed
	f.Space(0)
}

func (c *creation) drawFace(e *Env) {
	form, face, offered := looksForm{Env: e}, &c.draft.Looks.Face, c.plan.Wardrobe
	e.Row(looksColumns, func() {
		number := func(label string, value *int, count int) { form.number(label, label, value, count) }
		form.shade("Skin", "Skin", &face.SkinShade)
		number("Hair style", &face.HairStyle, offered.HairStyles)
		number("Hair colour", &face.HairColor, offered.HairColors)
		form.shade("Hair shade", "Hair shade", &face.HairShade)
		number("Eyes", &face.Eyes, offered.Eyes)
		number("Eye colour", &face.EyeColor, offered.EyeColors)
		number("Nose", &face.Nose, offered.Noses)
		number("Mouth", &face.Mouth, offered.Mouths)
	})
	if e.Button("Random face").Clicked {
		*face, form.changed = c.randomLooks(e).Face, true
	}
	if form.changed {
		c.replanLooks(e)
	}
}

func (c *creation) drawClothes(e *Env) {
	form, looks, offered := looksForm{Env: e}, c.draft.Looks, c.plan.Wardrobe
	form.garment("Headgear", &looks.Headgear, offered.Headgear, "None")
	form.garment("Shirt", &looks.Shirt, offered.Shirts)
	form.garment("Trousers", &looks.Trousers, offered.Trousers)
	form.garment("Footwear", &looks.Footwear, offered.Footwear)
	if e.Button("Random clothes").Clicked {
		face := looks.Face
		*looks = *c.randomLooks(e)
		looks.Face, form.changed = face, true
	}
	if form.changed {
		c.replanLooks(e)
	}
}

// garment adds the rows for one piece of clothing. Styles count from 1; if it can be left off, names has the name for 0.
func (f *looksForm) garment(label string, g *client.Garment, styles []client.GarmentStyle, names ...string) {
	if len(styles) == 0 {
		return
	}
	first := 1 - len(names)
	for _, style := range styles {
		names = append(names, style.Name)
	}
	f.Row(looksColumns, func() {
		chosen := g.Style - first
		f.StyledLabel(label, boldAccent)
		if f.Choice(label, &chosen, names...).Changed {
			g.Style, g.Color, f.changed = chosen+first, 1, true
		}
		f.Space(0)
		if g.Style > 0 {
			f.number("Colour", label+" colour", &g.Color, styles[g.Style-1].Colors)
			f.shade("Shade", label+" shade", &g.Shade)
		}
	})
	f.Separator()
}
