//go:build cgo

package render

import (
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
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
	picture                      *picture
	palette                      *palette // if the picture is indices
	blend                        cache.Blend
	holes                        bool
	luminosity, diffuse, opacity float32
	plain                        run // untinted and in the sun, once it is uploaded
}

// dressing is how one use of a mesh differs from another.
type dressing struct {
	shell     bool             // the game leaves out the untextured polygons of buildings and rooms
	surfaces  []space.ID       // a room's
	part      *appearance.Part // a figure's, with its texture swaps
	recolored space.ID         // the palette that colors stands in for
	colors    *palette
}

// fullDetail is how many metres the game takes off a distance before it picks a level of detail.
const fullDetail = 50

func (a *assets) newKit(key meshKey, d *dressing) (k *kit, err error) {
	k = new(kit)
	if k.own, err = a.takeMesh(k, key); err != nil {
		return k, err
	}
	ladder := []cache.Level{{ID: key.id}}
	if k.own.degrade != 0 {
		table, err := cache.Lookup[cache.Degrade](a.cache, k.own.degrade)
		if err != nil || table != nil && isEditorMarker(table.Degrades) {
			return k, err
		} else if table != nil && len(table.Degrades) > 0 {
			ladder = table.Degrades
		}
	}
	k.bounds = k.own.bounds
	for _, rung := range ladder {
		l := level{until: rung.IdealDist + fullDetail, facing: facing(rung.DegradeMode)}
		if l.mesh, err = a.takeMesh(k, meshKey{rung.ID, key.shape}); err != nil {
			return k, err
		}
		if rung.ID != 0 && len(l.mesh.patches) == 0 {
			l.mesh = k.own // the bake has warned of a level that is missing
		}
		if l.batches, err = a.dress(k, l.mesh, d); err != nil {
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

func isEditorMarker(ladder []cache.Level) bool {
	return slices.ContainsFunc(ladder, func(l cache.Level) bool { return l.ID == 0 }) && ladder[0].MaxDist == 0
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
			s = &cache.Surface{Color: missingColor, Diffuse: 1}
		case d.shell && s.Texture == 0:
			continue
		case d.part != nil:
			s.Texture = d.part.Texture(s.Texture)
		}
		key := pictureKeyOf(s, d.part != nil)
		b := batch{patch: p, blend: s.Blend(), holes: key.holes, luminosity: s.Luminosity, diffuse: s.Diffuse, opacity: s.Opacity()}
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
		p, err := loadPicture(a.cache, key)
		a.decoded.Add(int64(len(p.chain.Levels[0])))
		return p, err
	})
}

func (a *assets) takePalette(k *kit, id space.ID, d *dressing) (*palette, error) {
	switch id {
	case 0:
		return nil, nil
	case d.recolored:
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

// levelAt returns the level for a distance, which has been divided by the part's scale.
func (k *kit) levelAt(distance float32) *level {
	i := 0
	for i < len(k.levels)-1 && !(distance < k.levels[i].until) {
		i++
	}
	return &k.levels[i]
}
