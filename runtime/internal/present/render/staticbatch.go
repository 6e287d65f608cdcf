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

// instance is a model with a transform.
type instance struct {
	bounds       sphere
	drawDistance float32 // beyond this it is too small to see, or its level of detail is empty
	cellCentre   vector  // of the land cell that contains its object's origin
	model        *model
	transform    transform
}

// newInstance takes the transform of a part, and the origin of its object.
func newInstance(mdl *model, t transform, origin mgl32.Vec3) instance {
	const radiiPerHalfPixel = 4000 // at this many radii away, an object covers half a pixel of a screen 1000 pixels high
	bounds := t.applySphere(mdl.bounds)
	reach := min(radiiPerHalfPixel*bounds.radius+space.CellSize, mdl.drawDistance()*exact.Sqrt(t.column(2).lenSqr()))
	return instance{bounds, reach, landCellCentre(vectorOf(&origin)), mdl, t}
}

// staticBatch is a set of instances that are loaded and unloaded together, such as a landblock's scenery and buildings.
type staticBatch struct {
	assets       *assets
	instances    []instance
	bounds       sphere
	drawDistance float32                   // the greatest among the instances
	distant      bool                      // it uses small textures
	backlogBytes int64                     // its part of the stream's backlog
	models       map[modelKey]*model       // each holds one reference
	toUpload     []*model                  // the same models in a fixed order, so that their textures always land in the same arrays
	setups       map[space.ID]*cache.Model // only while loading
}

func newStaticBatch(a *assets) *staticBatch {
	return &staticBatch{assets: a, models: map[modelKey]*model{}, setups: map[space.ID]*cache.Model{}}
}

func (batch *staticBatch) acquire(key modelKey, surfaces []space.ID) (mdl *model, err error) {
	if mdl = batch.models[key]; mdl == nil {
		mdl, err = batch.assets.acquire(key, surfaces)
		batch.models[key], batch.toUpload = mdl, append(batch.toUpload, mdl)
	}
	return mdl, err
}

// setup returns the Setup of an id. For a GfxObj, or an id that the cache lacks, it makes one from Cache.Parts.
func (batch *staticBatch) setup(id space.ID) (setup *cache.Model, err error) {
	if setup = batch.setups[id]; setup != nil {
		return setup, nil
	}
	if !cache.IsMesh(id) {
		setup, err = cache.Lookup[cache.Model](batch.assets.cache, id)
	}
	if setup == nil && err == nil {
		setup = new(cache.Model)
		setup.Parts, err = batch.assets.cache.Parts(id)
	}
	batch.setups[id] = setup
	return setup, err
}

// addObject adds an instance for each part of a Setup. It skips animated objects, which package effects draws.
func (batch *staticBatch) addObject(p cache.Placed, scale float32, building bool) error {
	setup, err := batch.setup(p.Model)
	if err != nil || !building && effects.IsAnimated(setup) {
		return err
	}
	root := transformOf(p.Frame, unitScale().Mul(scale))
	for _, part := range setup.Parts {
		mdl, err := batch.acquire(modelKey{meshKey: meshKey{id: part.Model}, shell: building, distant: batch.distant}, nil)
		if err != nil {
			return err
		}
		if len(mdl.lods) == 0 {
			continue
		}
		in := newInstance(mdl, root.mul(transformOf(part.Frame, part.Scale)), p.Origin)
		if !exact.Finite(in.bounds.radius, in.bounds.centre.Len()) {
			continue
		}
		if len(batch.instances) == 0 {
			batch.bounds.centre = mgl32.Vec3{space.BlockSize / 2, space.BlockSize / 2, p.Origin[2]}
		}
		batch.instances, batch.bounds = append(batch.instances, in), batch.bounds.expanded(in.bounds)
		batch.drawDistance = max(batch.drawDistance, in.drawDistance)
		batch.bounds = batch.bounds.expanded(sphere{centre: in.cellCentre.array()})
	}
	return nil
}

// addBuilding adds a building's shell. In a landblock without textures, its untextured polygons are drawn too.
func (batch *staticBatch) addBuilding(block space.Landblock, p cache.Placed) error {
	hidesPlain, err := batch.assets.cache.HidesPlainPolygons(block, p.Model)
	if err != nil {
		return err
	}
	return batch.addObject(p, 1, hidesPlain)
}

func (batch *staticBatch) upload() {
	for _, mdl := range batch.toUpload {
		batch.assets.upload(mdl)
	}
	batch.toUpload, batch.setups = nil, nil
}

func (batch *staticBatch) release() {
	for key := range batch.models {
		batch.assets.release(key)
	}
}

// outdoorLoader loads a static batch of each landblock's outdoor objects, sorted by falling draw distance.
type outdoorLoader struct {
	assets  *assets
	backlog *backlog
	distant bool
}

func (l outdoorLoader) Load(block space.Landblock) (*staticBatch, error) {
	return l.backlog.load(l.assets, func(batch *staticBatch) error {
		batch.distant = l.distant
		outdoors, err := l.assets.cache.Outdoors(block)
		if outdoors == nil {
			return err
		}
		buildings := len(outdoors.Objects.Buildings) // Standing yields the buildings first
		for placed, scale := range outdoors.Standing {
			buildings--
			if buildings >= 0 {
				err = batch.addBuilding(block, placed)
			} else {
				err = batch.addObject(placed, scale, false)
			}
			if err != nil {
				return err
			}
		}
		slices.SortStableFunc(batch.instances, func(a, b instance) int { return cmp.Compare(b.drawDistance, a.drawDistance) })
		return nil
	})
}

func (l outdoorLoader) Activate(_ space.Landblock, batch *staticBatch) {
	batch.upload()
	l.backlog.release(batch)
}

func (l outdoorLoader) Unload(_ space.Landblock, batch *staticBatch) {
	batch.release()
	l.backlog.release(batch)
}
