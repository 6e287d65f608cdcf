//go:build cgo

package render

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// kit is all that it takes to draw one GfxObj or room. One that is never drawn has no levels.
type kit struct {
	own    *mesh // the one that was asked for, which need not be among the levels
	levels []level
	bounds sphere // at every level, however it is turned

	uploaded bool
	meshes   []meshKey // these were taken from the pools
	pictures []pictureKey
	palettes []space.ID
}

// level is a mesh with its surfaces, at one level of detail.
type level struct {
	mesh    *mesh
	batches []batch
	until   float32 // the distance from which the next level is drawn
	facing  facing
}

// batch is a patch with its surface.
type batch struct {
	patch
	picture             *picture
	palette             *palette // if the picture is indices
	blend               cache.Blend
	holes, unfogged     bool
	detail              detail
	luminosity, opacity float32
	plain               run // untinted and in the sun, once it is uploaded
}

// dressing is how one use of a mesh differs from another.
type dressing struct {
	shell    bool             // the game leaves out the untextured polygons of buildings and rooms
	distant  bool             // it stands beyond nearRadius
	surfaces []space.ID       // a room's
	part     *appearance.Part // a figure's, with its texture swaps
	colors   *palette         // for all of the part's paletted textures; nil if each keeps its own
}

// detail returns the detail texture for a surface. Only the opaque walls of buildings and rooms have one.
func (d *dressing) detail(blend cache.Blend) detail {
	switch {
	case !d.shell || !blend.Opaque():
		return noDetail
	case d.surfaces != nil:
		return roomDetail
	}
	return buildingDetail
}

func (a *assets) newKit(key meshKey, d *dressing) (k *kit, err error) {
	k = new(kit)
	k.own, err = a.takeMesh(k, key)
	if err != nil {
		return k, err
	}
	levels, err := a.cache.Levels(key.id, k.own.degrade)
	if len(levels) == 0 {
		return k, err
	}
	k.bounds = k.own.bounds
	for _, baked := range levels {
		l := level{until: baked.MaxDist + cache.FullDetail, facing: facing(baked.DegradeMode)}
		l.mesh, err = a.takeMesh(k, meshKey{baked.ID, key.shape})
		if err != nil {
			return k, err
		}
		if baked.ID != 0 && len(l.mesh.patches) == 0 {
			l.mesh = k.own // the bake has warned of a level that is missing
		}
		l.batches, err = a.dress(k, l.mesh, d)
		if err != nil {
			return k, err
		}
		reach := l.mesh.bounds
		if l.facing.turns() {
			reach = sphere{radius: reach.centre.Len() + reach.radius}
		}
		k.levels, k.bounds = append(k.levels, l), k.bounds.including(reach)
	}
	k.levels[len(k.levels)-1].until = math.MaxFloat32
	return k, nil
}

func (a *assets) takeMesh(k *kit, key meshKey) (*mesh, error) {
	k.meshes = append(k.meshes, key)
	return a.meshes.take(key, func() (*mesh, error) { return loadMesh(a.cache, key) })
}

func (a *assets) dress(k *kit, m *mesh, d *dressing) (batches []batch, err error) {
	surfaces := m.surfaces
	if d.surfaces != nil {
		surfaces = d.surfaces
	}
	for _, p := range m.patches {
		if p.surface >= len(surfaces) {
			continue
		}
		s, err := cache.Lookup[cache.Surface](a.cache, surfaces[p.surface])
		switch {
		case err != nil:
			return nil, err
		case s == nil:
			s = &cache.Surface{Color: missingColor}
		case d.shell && s.Texture == 0:
			continue
		case d.part != nil:
			s.Texture = d.part.Texture(s.Texture)
		}
		key := pictureKeyOf(s, d)
		b := batch{
			patch: p, blend: s.Blend(), holes: key.holes, unfogged: !s.Fogged(), detail: d.detail(s.Blend()),
			luminosity: s.Luminosity, opacity: s.Opacity(),
		}
		k.pictures = append(k.pictures, key)
		if b.picture, err = a.takePicture(key); err != nil {
			return nil, err
		}
		if b.palette, err = a.takePalette(k, b.picture.palette, d); err != nil {
			return nil, err
		}
		batches = append(batches, b)
	}
	return batches, nil
}

func (a *assets) takePicture(key pictureKey) (*picture, error) {
	return a.pictures.take(key, func() (*picture, error) {
		p, err := a.loadPicture(key)
		a.decoded.Add(int64(len(p.chain.Levels[0])))
		return p, err
	})
}

func (a *assets) takePalette(k *kit, id space.ID, d *dressing) (*palette, error) {
	switch {
	case id == 0:
		return nil, nil
	case d.colors != nil:
		return d.colors, nil
	}
	k.palettes = append(k.palettes, id)
	return a.palettes.take(id, func() (*palette, error) {
		stored, err := cache.Get[cache.Palette](a.cache, id)
		if err != nil {
			return new(palette), err
		}
		return newPalette(stored.Colors), nil
	})
}

// vanishes returns the distance, at a scale of 1, from which nothing is drawn.
func (k *kit) vanishes() (distance float32) {
	for _, l := range k.levels {
		if len(l.batches) > 0 {
			distance = max(distance, l.until)
		}
	}
	return distance
}

// hasDoorsAt reports whether a building can be looked into from a distance. Its far levels are closed, or are nothing.
func (k *kit) hasDoorsAt(distance float32) bool {
	if len(k.levels) == 0 {
		return true
	}
	l := k.levelAt(distance)
	return l == &k.levels[0] || len(l.mesh.openings) > 0
}

// levelAt returns the level for a distance, which has been divided by the part's scale.
func (k *kit) levelAt(distance float32) *level {
	i := 0
	for i < len(k.levels)-1 && !(distance < k.levels[i].until) {
		i++
	}
	return &k.levels[i]
}
