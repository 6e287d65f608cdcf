package practice

import (
	"cmp"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// visuals is the models, tables and colours that an ObjectCreate gives an object.
type visuals struct {
	setup, motions, sounds, scripts, icon space.ID
	scale                                 float32
	model                                 wire.ModelDesc
}

// setupVisuals returns a Setup's default visuals. Their setup is 0 if the cache lacks it.
func setupVisuals(c *cache.Cache, setup space.ID) (visuals, error) {
	model, err := cache.Lookup[cache.Model](c, setup)
	if model == nil {
		return visuals{}, err
	}
	return visuals{setup: setup, motions: model.Defaults.MotionTable, sounds: model.Defaults.SoundTable, scripts: model.Defaults.ScriptTable, scale: 1}, nil
}

// checkChoice keeps the first error. An empty list offers no choice, so any index will do for it.
func checkChoice[T any](list []T, index uint32, what string, err *error) {
	if len(list) > 0 && !inRange(list, index) && *err == nil {
		*err = fmt.Errorf("%w: %s %d", errNoSuchChoice, what, index)
	}
}

func characterVisuals(c *cache.Cache, g *cache.Gender, a wire.Appearance) (_ visuals, err error) {
	checkChoice(g.HairStyles, a.HairStyle, "hair style", &err)
	checkChoice(g.HairColors, a.HairColor, "hair colour", &err)
	checkChoice(g.EyeStrips, a.Eyes, "eyes", &err)
	checkChoice(g.EyeColors, a.EyeColor, "eye colour", &err)
	checkChoice(g.NoseStrips, a.Nose, "nose", &err)
	checkChoice(g.MouthStrips, a.Mouth, "mouth", &err)
	checkChoice(g.Pants, a.PantsStyle, "trousers", &err)
	checkChoice(g.Shirts, a.ShirtStyle, "shirt", &err)
	checkChoice(g.Footwear, a.FootwearStyle, "footwear", &err)
	if a.HeadgearStyle != wire.NoHeadgear {
		checkChoice(g.Headgears, a.HeadgearStyle, "headgear", &err)
	}
	if err != nil {
		return visuals{}, err
	}
	for _, shade := range []*float64{&a.SkinHue, &a.HairHue, &a.HeadgearHue, &a.ShirtHue, &a.PantsHue, &a.FootwearHue} {
		*shade = clampUnit(*shade)
	}
	setup, looks, err := appearance.Created(c, g, a)
	return visuals{
		setup: setup, motions: g.MotionTable, sounds: g.SoundTable, scripts: g.PhysicsTable, icon: g.IconID,
		scale: float32(cmp.Or(g.Scale, 100)) / 100, model: looks.Wire(),
	}, err
}

// clampUnit clamps a number to the range from 0 to 1. NaN becomes 0.
func clampUnit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
