package icons

import "github.com/derethkit/derethkit/internal/demo/demoids"

func sparkle(c *canvas, rgb uint32, x, y, reach int) {
	w := max(2, reach/4)
	c.Polygon(rgb, x, y-reach, x+w, y-w, x+reach, y, x+w, y+w, x, y+reach, x-w, y+w, x-reach, y, x-w, y-w)
}

func cross(c *canvas, rgb uint32, x, y, reach int) {
	w, r := reach/3, reach
	c.Polygon(rgb, x-w, y-r, x+w, y-r, x+w, y-w, x+r, y-w, x+r, y+w, x+w, y+w, x+w, y+r, x-w, y+r, x-w, y+w, x-r, y+w, x-r, y-w, x-w, y-w)
}

func coins(c *canvas) {
	for _, pile := range [][3]int{{40, 42, 5}, {21, 50, 3}} {
		for i := range pile[2] {
			c.Oval(0xA87818, pile[0], pile[1]-6*i+2, 15, 7)
			c.Oval(gold, pile[0], pile[1]-6*i-1, 15, 6)
		}
		c.Ring(0xC89020, pile[0], pile[1]-6*pile[2]+5, 9, 4, 2)
	}
}

func sack(c *canvas, rgb uint32) {
	c.Mirrored(rgb, 32, 11, 20, 7, 27, 22)
	c.Mirrored(rgb, 27, 20, 15, 31, 10, 45, 15, 55, 32, 58)
	c.Line(gold, 4, 25, 21, 39, 21, 45, 29)
}

func bottle(liquid uint32) func(*canvas) {
	return func(c *canvas) {
		c.Box(wood, 27, 5, 37, 14)
		c.Box(0xB8D0D8, 26, 12, 38, 28)
		c.Disc(0xB8D0D8, 32, 41, 18)
		c.Oval(liquid, 32, 43, 15, 13)
		c.Line(ivory, 3, 22, 40, 25, 34)
	}
}

func key(c *canvas) {
	c.Tilted = true
	c.Polygon(gold, 32, 44, 45, 44, 45, 49, 39, 49, 39, 53, 45, 53, 45, 59, 32, 59)
	c.Line(gold, 6, 32, 24, 32, 61)
	c.Ring(gold, 32, 13, 13, 12, 6)
}

func book(c *canvas) {
	c.Box(0x702428, 13, 12, 53, 58)
	c.Box(parchment, 16, 12, 51, 55)
	c.Box(0xA83438, 11, 6, 49, 50)
	c.Box(0x702428, 11, 6, 17, 56)
	c.Ring(gold, 33, 27, 10, 10, 3)
	c.Disc(gold, 33, 27, 3)
}

func hammer(c *canvas) {
	c.Tilted = true
	c.Line(wood, 6, 32, 12, 32, 64)
	c.Polygon(steel, 17, 13, 39, 13, 51, 24, 39, 26, 17, 26)
	c.Box(iron, 15, 11, 23, 28)
}

func gem(c *canvas) {
	c.Mirrored(red, 19, 13, 8, 27, 32, 56)
	c.Mirrored(0xF87870, 25, 13, 21, 27, 32, 27)
	c.Mirrored(0xE84848, 21, 27, 32, 56)
	sparkle(c, ivory, 20, 19, 7)
}

func apple(c *canvas) {
	c.Line(leather, 3, 32, 22, 30, 8)
	c.Mirrored(red, 32, 22, 22, 17, 13, 22, 9, 34, 13, 48, 23, 58, 32, 55)
	c.Polygon(green, 32, 16, 38, 7, 50, 6, 44, 16)
	c.Line(0xFCB0A0, 3, 17, 34, 20, 26)
}

func goods() drawings {
	return drawings{
		demoids.IconCoins: coins, demoids.IconKey: key, demoids.IconBook: book, demoids.IconGem: gem, demoids.IconApple: apple,
		demoids.IconPotion: bottle(red), demoids.IconSalvageTool: hammer,
		demoids.IconPouch: func(c *canvas) { sack(c, wood) },
		demoids.IconSalvage: func(c *canvas) {
			sack(c, 0xB0A078)
			c.Mirrored(iron, 24, 37, 19, 49)
		},
		demoids.IconToken: func(c *canvas) {
			c.Disc(bronze, 32, 32, 22)
			c.Ring(leather, 32, 32, 17, 17, 2)
			sparkle(c, parchment, 32, 32, 13)
		},
		demoids.IconPack: func(c *canvas) {
			c.Ring(leather, 32, 15, 10, 10, 4)
			c.Line(leather, 10, 11, 38, 11, 50)
			c.Line(leather, 10, 53, 38, 53, 50)
			c.Mirrored(wood, 18, 14, 13, 22, 13, 54, 18, 58)
			c.Mirrored(bronze, 18, 13, 12, 20, 14, 34, 32, 39)
			c.Box(leather, 29, 26, 35, 50)
			c.Ring(gold, 32, 39, 6, 6, 3)
		},
		demoids.IconChest: func(c *canvas) {
			c.Box(leather, 6, 30, 58, 54)
			c.Mirrored(wood, 15, 12, 8, 18, 6, 31)
			c.Box(iron, 14, 12, 20, 54)
			c.Box(iron, 44, 12, 50, 54)
			c.Box(gold, 26, 26, 38, 40)
			c.Line(ink, 3, 32, 31, 32, 35)
		},
		demoids.IconGoblet: func(c *canvas) {
			c.Mirrored(gold, 15, 11, 17, 26, 29, 36, 29, 48, 18, 54, 18, 58)
			c.Oval(0x986810, 32, 11, 17, 5)
			c.Disc(green, 32, 25, 4)
		},
		demoids.IconPelt: func(c *canvas) {
			c.Mirrored(0x989088, 32, 5, 25, 9, 23, 16, 8, 13, 10, 22, 18, 27, 17, 38, 7, 47, 11, 53, 27, 47, 32, 61)
			c.Oval(0x686058, 32, 31, 6, 17)
		},
		demoids.IconBread: func(c *canvas) {
			c.Tilted = true
			c.Oval(0xD09848, 32, 32, 15, 29)
			for y := 19; y < 50; y += 12 {
				c.Line(parchment, 3, 24, y+2, 37, y-1)
			}
		},
		demoids.IconHealingKit: func(c *canvas) {
			c.Ring(leather, 32, 19, 12, 11, 4)
			c.Mirrored(parchment, 10, 18, 7, 22, 7, 52, 10, 55)
			for _, x := range []int{22, 42} {
				c.Polygon(green, 32, 47, x, 42, x+(x-32)/2, 29, (x+32)/2, 33)
			}
			c.Mirrored(green, 32, 22, 27, 33, 32, 51)
		},
		demoids.IconManaStone: func(c *canvas) {
			c.Mirrored(blue, 32, 4, 17, 19, 17, 45, 32, 60)
			c.Mirrored(sky, 32, 12, 25, 22, 25, 42, 32, 52)
			sparkle(c, ivory, 27, 22, 8)
		},
		demoids.IconScroll: func(c *canvas) {
			c.Box(parchment, 14, 12, 50, 52)
			c.Line(0xC8B078, 9, 13, 11, 51, 11)
			c.Line(0xC8B078, 9, 13, 53, 51, 53)
			for i, end := range []int{43, 43, 31} {
				c.Line(leather, 2, 21, 23+8*i, end, 23+8*i)
			}
			c.Disc(red, 41, 42, 5)
		},
		demoids.IconShafts: func(c *canvas) {
			c.Tilted = true
			for i := -2; i <= 2; i++ {
				c.Line(0xC89858, 3, 32+5*i, 2+i*i, 32+3*i, 62-i*i)
			}
			c.Line(red, 5, 23, 34, 41, 34)
		},
		demoids.IconArrowheads: func(c *canvas) {
			for _, at := range [][2]int{{32, 5}, {18, 30}, {46, 30}} {
				x, y := at[0], at[1]
				c.Polygon(steel, x, y, x+11, y+23, x+3, y+20, x+3, y+28, x-3, y+28, x-3, y+20, x-11, y+23)
			}
		},
		demoids.IconFocus: func(c *canvas) {
			c.Mirrored(gold, 24, 42, 15, 58)
			c.Disc(purple, 32, 27, 20)
			sparkle(c, ivory, 27, 22, 10)
		},
	}
}

func person(c *canvas) {
	c.Mirrored(blue, 26, 37, 13, 43, 9, 58)
	c.Oval(leather, 32, 20, 14, 14)
	c.Oval(skin, 32, 27, 11, 13)
	c.Disc(ink, 27, 25, 2)
	c.Disc(ink, 37, 25, 2)
}

func wolf(c *canvas) {
	c.Mirrored(0x989088, 32, 16, 24, 17, 12, 5, 11, 26, 6, 38, 21, 47, 27, 58)
	c.Mirrored(ivory, 29, 34, 24, 47, 28, 58)
	c.Line(yellow, 4, 19, 30, 25, 33)
	c.Line(yellow, 4, 45, 30, 39, 33)
	c.Oval(ink, 32, 51, 5, 4)
}

func skull(c *canvas) {
	c.Box(ivory, 21, 38, 43, 56)
	c.Oval(ivory, 32, 27, 21, 19)
	c.Disc(ink, 23, 30, 6)
	c.Disc(ink, 41, 30, 6)
	c.Mirrored(ink, 32, 36, 29, 43)
	c.Line(ink, 2, 28, 49, 28, 55)
	c.Line(ink, 2, 36, 49, 36, 55)
}

func portal(c *canvas) {
	c.Oval(purple, 32, 32, 21, 27)
	c.Line(0xE0B8FF, 4, 33, 33, 29, 29, 34, 23, 41, 29, 40, 40, 31, 45, 22, 38, 20, 26, 26, 15, 36, 12)
}

func lifestone(c *canvas) {
	c.Mirrored(iron, 20, 47, 14, 59)
	c.Mirrored(blue, 32, 4, 19, 25, 32, 47)
	c.Polygon(sky, 32, 4, 19, 25, 32, 29)
}

// scenery is what can be selected but not carried.
func scenery() drawings {
	return drawings{
		demoids.IconPerson: person, demoids.IconWolf: wolf, demoids.IconCorpse: skull, demoids.IconPortal: portal, demoids.IconLifestone: lifestone,
		demoids.IconDoor: func(c *canvas) {
			c.Mirrored(wood, 32, 5, 21, 8, 14, 18, 14, 59)
			c.Line(leather, 2, 26, 9, 26, 57)
			c.Line(leather, 2, 38, 9, 38, 57)
			c.Box(iron, 14, 20, 50, 24)
			c.Box(iron, 14, 46, 50, 50)
			c.Disc(gold, 43, 35, 3)
		},
	}
}
