package icons

import (
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/paint"
)

// blade draws a sword from its tip to its pommel.
func blade(tip, guard, pommel, halfWidth, halfGuard int) func(*canvas) {
	return func(c *canvas) {
		c.Tilted = true
		c.Mirrored(steel, 32, tip, 32-halfWidth, tip+9, 32-halfWidth, guard)
		c.Line(iron, 1, 32, tip+10, 32, guard)
		c.Line(leather, 5, 32, guard, 32, pommel)
		c.Line(gold, 5, 32-halfGuard, guard, 32+halfGuard, guard)
		c.Disc(gold, 32, pommel, 4)
	}
}

// shaft draws an arrow from its tip to its end.
func shaft(tip, end int, feathers uint32) func(*canvas) {
	return func(c *canvas) {
		c.Tilted = true
		c.Mirrored(feathers, 32, end-20, 25, end-12, 25, end, 32, end-6)
		c.Line(wood, 3, 32, tip+8, 32, end-3)
		c.Mirrored(steel, 32, tip, 25, tip+16, 32, tip+13)
	}
}

func shield(c *canvas) {
	c.Mirrored(iron, 32, 5, 10, 10, 10, 32, 17, 48, 32, 60)
	c.Mirrored(blue, 32, 10, 14, 14, 14, 32, 20, 45, 32, 55)
	c.Mirrored(gold, 32, 20, 15, 35, 18, 42, 32, 30)
}

func bow(c *canvas) {
	c.Tilted = true
	c.Line(ivory, 2, 37, 4, 37, 60)
	c.Line(wood, 5, 37, 3, 31, 7, 24, 15, 20, 26, 20, 38, 24, 49, 31, 57, 37, 61)
	c.Line(red, 7, 20, 28, 20, 36)
}

func wand(c *canvas) {
	c.Tilted = true
	c.Line(wood, 5, 32, 18, 32, 64)
	c.Mirrored(gold, 24, 14, 29, 26)
	c.Disc(sky, 32, 9, 9)
	c.Disc(ivory, 28, 9, 3)
	c.Line(gold, 6, 32, 58, 32, 64)
}

func weapons() drawings {
	return drawings{
		demoids.IconSword: blade(-3, 46, 61, 4, 10), demoids.IconGreatsword: blade(-8, 44, 67, 6, 15), demoids.IconDagger: blade(8, 38, 53, 5, 7),
		demoids.IconArrow: shaft(-5, 66, ivory), demoids.IconQuarrel: shaft(4, 58, red),
		demoids.IconShield: shield, demoids.IconBow: bow, demoids.IconWand: wand,
		demoids.IconCrossbow: func(c *canvas) {
			c.Tilted = true
			c.Line(ivory, 2, 7, 24, 32, 38, 57, 24)
			c.Mirrored(wood, 29, 4, 29, 44, 27, 64)
			c.Line(iron, 5, 7, 24, 18, 15, 32, 12, 46, 15, 57, 24)
			c.Disc(gold, 32, 39, 3)
		},
		demoids.IconJavelin: func(c *canvas) {
			c.Tilted = true
			c.Line(wood, 4, 32, 14, 32, 68)
			c.Mirrored(steel, 32, -8, 26, 10, 30, 19)
			c.Line(red, 6, 32, 36, 32, 44)
		},
	}
}

func boots(c *canvas) {
	c.Polygon(leather, 30, 7, 47, 7, 46, 34, 59, 41, 59, 48, 30, 48)
	c.Polygon(wood, 11, 14, 30, 14, 29, 41, 44, 48, 45, 56, 10, 56)
	c.Box(iron, 9, 12, 32, 20)
	c.Box(ink, 10, 54, 45, 58)
}

func legs(c *canvas, rgb uint32) {
	c.Mirrored(rgb, 18, 8, 14, 30, 14, 58, 27, 58, 32, 26)
	c.Box(leather, 17, 6, 47, 13)
	c.Box(gold, 29, 6, 35, 13)
}

func gauntlet(c *canvas, rgb uint32) {
	for i, top := range []int{13, 8, 9, 16} {
		c.Line(rgb, 7, 23+7*i, top, 24+6*i, 30)
	}
	c.Line(rgb, 8, 12, 28, 23, 39)
	c.Polygon(rgb, 20, 25, 47, 25, 43, 45, 23, 45)
	c.Polygon(iron, 22, 44, 44, 44, 48, 58, 18, 58)
}

func clothes() drawings {
	return drawings{
		demoids.IconBoots:     boots,
		demoids.IconGauntlets: func(c *canvas) { gauntlet(c, steel) },
		demoids.IconTrousers:  func(c *canvas) { legs(c, 0x6870A0) },
		demoids.IconLeggings: func(c *canvas) {
			legs(c, steel)
			c.Disc(iron, 21, 37, 6)
			c.Disc(iron, 43, 37, 6)
		},
		demoids.IconHelm: func(c *canvas) {
			c.Mirrored(steel, 32, 6, 21, 10, 14, 20, 12, 34, 13, 52, 27, 58, 32, 52)
			c.Mirrored(ink, 32, 31, 17, 28, 18, 35, 28, 38, 28, 57, 32, 52)
			c.Line(gold, 5, 32, 7, 32, 38)
		},
		demoids.IconBreastplate: func(c *canvas) {
			c.Mirrored(steel, 32, 16, 24, 9, 14, 12, 15, 32, 20, 46, 16, 56, 32, 59)
			c.Line(iron, 2, 32, 18, 32, 44)
			c.Oval(iron, 12, 18, 8, 9)
			c.Oval(iron, 52, 18, 8, 9)
			c.Box(leather, 19, 43, 45, 49)
			c.Box(gold, 29, 43, 35, 49)
		},
		demoids.IconShirt: func(c *canvas) {
			c.Mirrored(blue, 32, 18, 25, 9, 14, 13, 4, 30, 13, 35, 18, 27, 17, 56)
			c.Line(parchment, 3, 25, 10, 32, 19, 39, 10)
			c.Box(leather, 17, 42, 47, 47)
		},
		demoids.IconHat: func(c *canvas) {
			c.Oval(green, 32, 42, 28, 10)
			c.Mirrored(green, 32, 14, 23, 16, 18, 40, 32, 44)
			c.Line(leather, 5, 20, 37, 32, 40, 44, 37)
			c.Polygon(ivory, 41, 36, 45, 20, 56, 10, 53, 26)
		},
		demoids.IconRing: func(c *canvas) {
			c.Ring(gold, 32, 38, 18, 18, 6)
			c.Mirrored(red, 26, 8, 21, 16, 32, 28)
			c.Disc(ivory, 29, 13, 2)
		},
		demoids.IconNecklace: func(c *canvas) {
			c.Ring(gold, 32, 23, 20, 17, 3)
			c.Box(paint.Hole, 27, 4, 37, 11)
			c.Mirrored(gold, 32, 34, 21, 47, 32, 60)
			c.Mirrored(green, 32, 39, 25, 47, 32, 55)
		},
	}
}
