package icons

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
)

// The icons of spells.
const (
	Strength space.ID = 0x06008100 + iota
	Weakness
	Heal
	Run
	Armor
	KeenEdge
	Flame
	Recall
	Vitae
)

// Component returns the icon of a spell component.
func Component(id uint32) space.ID { return 0x06008200 + space.ID(id) }

func arm(c *canvas, rgb uint32) {
	c.Line(rgb, 14, 13, 48, 46, 48)
	c.Oval(rgb, 25, 41, 13, 11)
	c.Line(rgb, 12, 48, 47, 47, 20)
	c.Oval(rgb, 42, 15, 11, 8)
}

func flame(c *canvas) {
	c.Polygon(orange, 35, 4, 44, 22, 49, 16, 53, 38, 47, 53, 32, 59, 17, 53, 11, 38, 18, 20, 24, 28)
	c.Polygon(yellow, 33, 26, 43, 43, 39, 54, 26, 54, 22, 44)
}

func heart(c *canvas, rgb uint32) {
	c.Mirrored(rgb, 32, 20, 25, 12, 15, 12, 8, 20, 8, 31, 16, 43, 32, 57)
}

func wing(c *canvas) {
	c.Polygon(ivory, 8, 52, 16, 28, 34, 14, 59, 8, 53, 21, 42, 25, 51, 27, 43, 37, 32, 37, 39, 42, 28, 49)
	c.Line(sky, 3, 13, 47, 21, 32, 38, 20)
}

func spells() drawings {
	return drawings{
		Run: wing, Armor: shield, Flame: flame, Recall: lifestone, Vitae: skull,
		Strength: func(c *canvas) { arm(c, skin) },
		Weakness: func(c *canvas) {
			arm(c, 0x90A088)
			c.Polygon(red, 11, 5, 21, 5, 21, 16, 28, 16, 16, 29, 4, 16, 11, 16)
		},
		Heal: func(c *canvas) {
			heart(c, red)
			cross(c, ivory, 32, 33, 10)
		},
		KeenEdge: func(c *canvas) {
			blade(-3, 46, 61, 4, 10)(c)
			c.Tilted = false
			sparkle(c, yellow, 20, 17, 12)
			sparkle(c, yellow, 49, 43, 9)
		},
	}
}

func scarab(rgb uint32) func(*canvas) {
	return func(c *canvas) {
		c.Line(iron, 3, 12, 16, 18, 26, 46, 26, 52, 16)
		c.Line(iron, 3, 8, 38, 56, 38)
		c.Line(iron, 3, 12, 56, 18, 46, 46, 46, 52, 56)
		c.Oval(rgb, 32, 17, 9, 9)
		c.Oval(rgb, 32, 38, 16, 19)
		c.Line(ink, 1, 19, 30, 45, 30)
		c.Line(ink, 1, 32, 30, 32, 56)
	}
}

func herb(leaves, flower uint32) func(*canvas) {
	return func(c *canvas) {
		c.Line(leaves, 3, 32, 58, 32, 16)
		for _, y := range []int{36, 52} {
			c.Polygon(leaves, 32, y, 18, y-2, 10, y-15, 25, y-12)
			c.Polygon(leaves, 32, y, 46, y-2, 54, y-15, 39, y-12)
		}
		c.Oval(flower, 32, 14, 7, 9)
	}
}

func powder(rgb uint32) func(*canvas) {
	return func(c *canvas) {
		c.Mirrored(rgb, 32, 14, 27, 17, 12, 40)
		c.Mirrored(wood, 6, 38, 12, 49, 22, 54)
	}
}

func charm(rgb uint32) func(*canvas) {
	return func(c *canvas) {
		c.Ring(leather, 32, 15, 9, 10, 3)
		c.Mirrored(wood, 23, 19, 15, 34, 19, 50, 32, 59)
		c.Disc(rgb, 32, 38, 9)
	}
}

// taper is a candle in bands of colour.
func taper(bands ...uint32) func(*canvas) {
	return func(c *canvas) {
		for i, rgb := range bands {
			c.Box(rgb, 25, 24+34*i/len(bands), 39, 24+34*(i+1)/len(bands))
		}
		c.Mirrored(orange, 32, 4, 26, 17, 32, 24)
		c.Oval(yellow, 32, 17, 3, 4)
	}
}

func components() drawings {
	all := drawings{
		Component(demoids.ComponentTinScarab): scarab(steel), Component(demoids.ComponentBronzeScarab): scarab(bronze),
		Component(demoids.ComponentMint): herb(green, 0x88D860), Component(demoids.ComponentThistle): herb(0x689878, purple),
		Component(demoids.ComponentChalk): powder(ivory), Component(demoids.ComponentOchre): powder(orange),
		Component(demoids.ComponentOil): bottle(gold), Component(demoids.ComponentBrine): bottle(0x38A8A0),
		Component(demoids.ComponentSelfCharm): charm(yellow), Component(demoids.ComponentOtherCharm): charm(green),
		Component(demoids.ComponentWarCharm): charm(red), Component(demoids.ComponentItemCharm): charm(steel),
		Component(demoids.ComponentPortalCharm): charm(purple), Component(demoids.ComponentPrismatic): taper(red, yellow, green, blue),
	}
	for i, rgb := range []uint32{red, 0xF898B8, orange, yellow, green, 0x38C8C0, blue, 0x4840A8, purple, leather, ivory, iron} {
		all[Component(demoids.ComponentFirstTaper+uint32(i))] = taper(rgb)
	}
	return all
}
