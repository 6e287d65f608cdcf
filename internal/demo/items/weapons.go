package items

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// A hand holds a thing's Z axis 35 degrees short of square to the forearm, as suits a sword.
const squareToForearm = 35

func (b builder) addWeapons() {
	origin := at(0, 0, 0)
	b.pin(demoids.SetupGreatsword, b.sword(-0.24, 1.25, 0.014), rolled(at(-0.5, 0, 0.03), 90), origin, inRightHand)
	b.pin(demoids.SetupDagger, b.sword(-0.06, 0.36, 0.008), rolled(at(-0.14, 0, 0.03), 90), origin, inRightHand, inOffHand)
	b.pin(demoids.SetupWand, b.wand(), rolled(at(-0.17, 0, 0.045), 90), origin, inRightHand)
	b.pin(demoids.SetupShield, b.shield(), at(0, 0, 0.02), rolled(origin, -90), asShield)
	b.pin(demoids.SetupBow, b.bow(), rolled(at(0, 0.1, 0.03), 90), pitched(origin, squareToForearm), inLeftHand)
	b.pin(demoids.SetupCrossbow, b.crossbow(), at(0, 0, 0), pitched(origin, squareToForearm), inLeftHand)
	byTheNock := shape.Within(pitched(origin, squareToForearm), at(0, 0.34, 0))
	b.pin(demoids.SetupArrow, b.arrow(), at(0, 0, 0.03), byTheNock, inRightHand, inFlight)
	b.pin(demoids.SetupJavelin, b.javelin(), at(0, 0, 0.03), pitched(origin, squareToForearm-90), inRightHand, inFlight)
}

// sword has its grip at the origin, and points up.
func (b builder) sword(pommel, tip, thickness float32) *model {
	m, origin := new(model), at(0, 0, 0)
	m.lathe(b.leather, origin, 0.017, pommel, 0.017, 0.07)
	m.lathe(b.gold, at(0, 0, pommel), 0, -0.045, 0.028, -0.02, 0, 0.01)
	m.oval(b.gold, origin, thickness*600, 0, 0.055, 0.02, 0.065, 0.02, 0.085, 0, 0.09)
	m.oval(b.steel, origin, 3, thickness, 0.08, thickness, tip-0.12, 0, tip)
	return m
}

func (b builder) wand() *model {
	m, origin := new(model), at(0, 0, 0)
	m.lathe(b.wood, origin, 0, -0.1, 0.016, -0.09, 0.011, 0.36)
	m.lathe(b.gold, origin, 0.011, 0.33, 0.032, 0.39, 0, 0.39)
	m.lathe(b.blue, origin, 0, 0.37, 0.044, 0.43, 0, 0.52)
	return m
}

// shield faces up.
func (b builder) shield() *model {
	m, origin := new(model), at(0, 0, 0)
	m.lathe(b.wood, origin, 0, 0, 0.33, -0.015)
	m.lathe(b.iron, origin, 0.33, -0.015, 0.33, 0.015, 0.29, 0.025)
	m.lathe(b.blue, origin, 0.29, 0.025, 0.08, 0.05)
	m.lathe(b.gold, origin, 0.08, 0.05, 0.055, 0.09, 0, 0.105)
	return m
}

// bow is upright, and shoots along Y.
func (b builder) bow() *model {
	m, v := new(model), shape.V
	m.rod(b.wood, 0.028, v(0, -0.2, -0.66), v(0, -0.08, -0.42), v(0, 0, -0.12), v(0, 0, 0.12), v(0, -0.08, 0.42), v(0, -0.2, 0.66))
	m.lathe(b.red, at(0, 0, 0), 0.025, -0.08, 0.025, 0.08)
	m.lathe(b.paper, at(0, -0.2, 0), 0.005, -0.65, 0.005, 0.65)
	return m
}

func (b builder) crossbow() *model {
	m, v := new(model), shape.V
	m.box(b.wood, v(-0.025, -0.36, 0.01), v(0.025, 0.32, 0.07))
	m.rod(b.iron, 0.025, v(-0.34, 0.14, 0.06), v(-0.16, 0.26, 0.06), v(0.16, 0.26, 0.06), v(0.34, 0.14, 0.06))
	m.rod(b.paper, 0.008, v(-0.34, 0.14, 0.07), v(0, -0.06, 0.08), v(0.34, 0.14, 0.07))
	return m
}

// alongY is the frame in which a lathed piece points the way that missiles fly.
func alongY() space.Frame { return pitched(at(0, 0, 0), -90) }

func (b builder) arrow() *model {
	m := new(model)
	m.lathe(b.wood, alongY(), 0, -0.37, 0.008, -0.36, 0.008, 0.3)
	m.lathe(b.steel, alongY(), 0, 0.29, 0.022, 0.3, 0, 0.39)
	m.box(b.paper, shape.V(-0.03, -0.34, -0.002), shape.V(0.03, -0.22, 0.002))
	m.box(b.red, shape.V(-0.002, -0.34, -0.03), shape.V(0.002, -0.22, 0.03))
	return m
}

func (b builder) javelin() *model {
	m := new(model)
	m.lathe(b.wood, alongY(), 0, -0.66, 0.014, -0.65, 0.014, 0.55)
	m.lathe(b.red, alongY(), 0.02, -0.09, 0.02, 0.09)
	m.oval(b.steel, alongY(), 0.4, 0, 0.52, 0.038, 0.6, 0, 0.8)
	return m
}
