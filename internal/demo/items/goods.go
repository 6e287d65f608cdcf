package items

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addGoods writes what only lies on the ground. Small things are larger than life, so that they can be seen.
func (b builder) addGoods() {
	origin, v := at(0, 0, 0), shape.V
	add := func(id space.ID, build func(m *model)) {
		m := new(model)
		build(m)
		b.pin(id, m, origin, origin)
	}
	add(demoids.SetupSack, func(m *model) {
		m.lathe(b.cloth, origin, 0, 0, 0.14, 0, 0.19, 0.1, 0.15, 0.23, 0.045, 0.31, 0.09, 0.39, 0, 0.36)
		m.lathe(b.leather, origin, 0.065, 0.29, 0.06, 0.325)
	})
	add(demoids.SetupCoins, func(m *model) {
		for _, pile := range []shape.Vec{{0, 0.05, 0.1}, {-0.07, -0.04, 0.06}, {0.06, -0.05, 0.035}, {0.15, 0.04, 0.012}} {
			m.lathe(b.gold, at(pile[0], pile[1], 0), 0.05, 0, 0.05, pile[2], 0.044, pile[2]+0.002, 0, pile[2]+0.002)
		}
	})
	add(demoids.SetupKey, func(m *model) {
		m.lathe(b.gold, at(-0.1, 0, 0), 0.06, 0, 0.06, 0.025, 0.035, 0.025, 0.035, 0)
		m.box(b.gold, v(-0.05, -0.012, 0), v(0.16, 0.012, 0.024))
		m.box(b.gold, v(0.09, -0.06, 0), v(0.15, -0.012, 0.02))
	})
	add(demoids.SetupGem, func(m *model) { m.lathe(b.blue, origin, 0, 0, 0.09, 0.1, 0.055, 0.15, 0, 0.15) })
	add(demoids.SetupBottle, func(m *model) {
		m.lathe(b.red, origin, 0, 0, 0.06, 0, 0.085, 0.07, 0.06, 0.14, 0.022, 0.17, 0.026, 0.23)
		m.lathe(b.cloth, origin, 0.026, 0.23, 0.022, 0.26, 0, 0.26)
	})
	add(demoids.SetupBook, func(m *model) {
		m.box(b.red, v(-0.12, -0.16, 0), v(0.12, 0.16, 0.012))
		m.box(b.paper, v(-0.11, -0.15, 0.012), v(0.11, 0.15, 0.058))
		m.box(b.red, v(-0.12, -0.16, 0.058), v(0.12, 0.16, 0.07))
		m.box(b.leather, v(-0.135, -0.16, 0), v(-0.12, 0.16, 0.07))
	})
	add(demoids.SetupScroll, func(m *model) {
		lying := rolled(at(0, 0, 0.044), 90)
		m.lathe(b.paper, lying, 0, -0.18, 0.04, -0.18, 0.04, 0.18, 0, 0.18)
		m.lathe(b.red, lying, 0.044, -0.02, 0.044, 0.02)
	})
	add(demoids.SetupApple, func(m *model) {
		m.lathe(b.red, origin, 0, 0, 0.04, 0, 0.075, 0.07, 0.055, 0.125, 0, 0.115)
		m.oval(b.green, origin, 2, 0, 0.11, 0.012, 0.145, 0, 0.175)
	})
	add(demoids.SetupBundle, func(m *model) {
		m.box(b.blue, v(-0.2, -0.15, 0), v(0.2, 0.15, 0.08))
		m.box(b.leather, v(-0.02, -0.155, 0), v(0.02, 0.155, 0.085))
	})
	add(demoids.SetupArmor, func(m *model) {
		m.oval(b.steel, origin, 0.68, 0, 0, 0.17, 0, 0.15, 0.1, 0.2, 0.3, 0.18, 0.42, 0.07, 0.46)
		m.oval(b.leather, origin, 0.68, 0.07, 0.46, 0, 0.44)
	})
	add(demoids.SetupHelm, func(m *model) {
		m.lathe(b.gold, origin, 0, 0, 0.135, 0, 0.13, 0.04)
		m.lathe(b.steel, origin, 0.13, 0.04, 0.115, 0.13, 0.06, 0.2, 0, 0.24)
	})
}
