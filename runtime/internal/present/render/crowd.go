//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
)

// instance is one kit in one place.
type instance struct {
	bounds     sphere
	reach      float32    // the distance from which it is too small to see, or its kit has nothing to show
	cellCentre mgl32.Vec3 // of the land cell that its object stands in
	kit        *kit
	transform  transform
}

// newInstance takes the transform of a part, and the origin of its object.
func newInstance(k *kit, t transform, origin mgl32.Vec3) instance {
	const radiiAway = 4000 // at which something covers half a pixel of a screen that is 1000 high
	bounds := t.around(k.bounds)
	reach := min(radiiAway*bounds.radius+space.CellSize, k.vanishes()*t.axis(2).Len())
	return instance{bounds, reach, landCellCentre(origin), k, t}
}

// crowd is instances that load and leave together, such as a landblock's scenery and buildings.
type crowd struct {
	assets    *assets
	instances []instance
	bounds    sphere
	distant   bool                      // its textures are small
	weight    int64                     // in its stream's backlog
	kits      map[kitKey]*kit           // each taken from the pool once
	taken     []*kit                    // the same in order, so that their pictures always come to the same pages
	setups    map[space.ID]*cache.Model // while it loads
}

func newCrowd(a *assets) *crowd {
	return &crowd{assets: a, kits: map[kitKey]*kit{}, setups: map[space.ID]*cache.Model{}}
}

func (c *crowd) take(key kitKey, surfaces []space.ID) (k *kit, err error) {
	if k = c.kits[key]; k == nil {
		k, err = c.assets.take(key, surfaces)
		c.kits[key], c.taken = k, append(c.taken, k)
	}
	return k, err
}

// setup returns a model that has parts, even for a GfxObj or for an id that the cache lacks.
func (c *crowd) setup(id space.ID) (model *cache.Model, err error) {
	if model = c.setups[id]; model != nil {
		return model, nil
	}
	if !cache.IsMesh(id) {
		model, err = cache.Lookup[cache.Model](c.assets.cache, id)
	}
	if model == nil && err == nil {
		model = new(cache.Model)
		model.Parts, err = c.assets.cache.Parts(id)
	}
	c.setups[id] = model
	return model, err
}

// place adds every part of a model, unless it moves, which is for package effects.
func (c *crowd) place(p cache.Placed, scale float32, building bool) error {
	model, err := c.setup(p.Model)
	if err != nil || !building && effects.IsAnimated(model) {
		return err
	}
	whole := transformOf(p.Frame, unscaled().Mul(scale))
	for _, part := range model.Parts {
		k, err := c.take(kitKey{meshKey: meshKey{id: part.Model}, shell: building, distant: c.distant}, nil)
		if err != nil {
			return err
		}
		if len(k.levels) == 0 {
			continue
		}
		in := newInstance(k, whole.after(transformOf(part.Frame, part.Scale)), p.Origin)
		if !exact.Finite(in.bounds.radius, in.bounds.centre.Len()) {
			continue
		}
		if len(c.instances) == 0 {
			c.bounds.centre = mgl32.Vec3{space.BlockSize / 2, space.BlockSize / 2, p.Origin[2]}
		}
		c.instances, c.bounds = append(c.instances, in), c.bounds.including(in.bounds)
		c.bounds = c.bounds.including(sphere{centre: in.cellCentre})
	}
	return nil
}

// placeBuilding adds a shell, which in a landblock without textures is an object like any other.
func (c *crowd) placeBuilding(block space.Landblock, p cache.Placed) error {
	hidesPlain, err := c.assets.cache.HidesPlainPolygons(block, p.Model)
	if err != nil {
		return err
	}
	return c.place(p, 1, hidesPlain)
}

func (c *crowd) upload() {
	for _, k := range c.taken {
		c.assets.upload(k)
	}
	c.taken, c.setups = nil, nil
}

func (c *crowd) giveBack() {
	for key := range c.kits {
		c.assets.giveBack(key)
	}
}

// outdoorLoader streams a crowd of all that stands on each landblock, with what is seen from farthest first.
type outdoorLoader struct {
	assets  *assets
	backlog *backlog
	distant bool
}

func (l outdoorLoader) Load(block space.Landblock) (*crowd, error) {
	return l.backlog.fill(l.assets, func(c *crowd) error {
		c.distant = l.distant
		outdoors, err := l.assets.cache.Outdoors(block)
		if outdoors == nil {
			return err
		}
		buildings := len(outdoors.Objects.Buildings) // which come first
		for placed, scale := range outdoors.Standing {
			buildings--
			if buildings >= 0 {
				err = c.placeBuilding(block, placed)
			} else {
				err = c.place(placed, scale, false)
			}
			if err != nil {
				return err
			}
		}
		slices.SortStableFunc(c.instances, func(a, b instance) int { return cmp.Compare(b.reach, a.reach) })
		return nil
	})
}

func (l outdoorLoader) Activate(_ space.Landblock, c *crowd) {
	c.upload()
	l.backlog.release(c)
}

func (l outdoorLoader) Unload(_ space.Landblock, c *crowd) {
	c.giveBack()
	l.backlog.release(c)
}
