package figure

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/demo/effects"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// gestures adds the wave, the bow with which a player logs out, and death.
func (b motionBuilder) gestures() {
	var still shape.Vec
	rest := standing(0)
	hail := func(spread float32) pose {
		p := rest
		p.sides[1].arm, p.sides[1].elbow, p.sides[1].armSpread = 15, 25, spread
		return p
	}
	b.link(NonCombat, Ready, Wave, animate(48, still, keyframed(rest, hail(160), hail(125), hail(160), hail(125), hail(160), rest)))

	bowed := crouching(55, side{arm: 50, elbow: 70, across: 30})
	b.link(NonCombat, Ready, LogOut, animate(90, still, keyframed(rest, bowed, bowed, bowed, bowed, bowed, rest)))

	limp := side{armSpread: 40, elbow: 10, legSpread: 8, leg: 6, knee: 10}
	lying := pose{lift: 0.16 - hipHeight, topple: 90, sides: [2]side{limp, limp}}
	buckling := crouching(45, side{arm: 40, elbow: 30, armSpread: 25})
	buckling.lean, buckling.topple = 20, 15
	fall := animate(36, still, keyframed(rest, buckling, lying, lying))
	fall.PartFrames[1].Hooks = []record.Hook{effects.Sound(effects.Death)}
	b.link(NonCombat, Ready, Dead, fall)
	b.cycle(NonCombat, gait{Dead, 2, still, still, keyframed(lying, lying)})
}
