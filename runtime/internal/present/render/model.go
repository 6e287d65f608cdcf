//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// model is the meshes, textures and levels of detail of one GfxObj or room. One that is never drawn has no levels.
type model struct {
	baseMesh   *mesh // the mesh of the model's own id, which need not be among the levels
	lods       []lod
	sortCentre mgl32.Vec3 // of the first level
	bounds     sphere     // around every level, whichever way a billboard faces

	uploaded bool
	meshes   []meshKey // the references to release with the model
	textures []textureKey
	palettes []space.ID
}

// lod is one level of detail: a mesh and its surfaces.
type lod struct {
	mesh        *mesh
	primitives  []primitive
	maxDistance float32 // the distance from which the next level is drawn
	billboard   billboardMode
	queuedIn    uint32 // a frame of recentModels; it changes while loaders read the rest, so they must not copy a lod
}

// primitive is a submesh with its material.
type primitive struct {
	defaultRun entryRun // for an instance in sunlight with no overrides; set on upload
	dyed       bool     // it takes its palette from the instance
	submesh
	texture             *texture
	palette             *palette // nil unless the texture is indexed, and is not dyed
	blend               cache.Blend
	holes, unfogged     bool
	detail              detail
	luminosity, opacity float32
}

// modelOptions is what can differ between two models of the same mesh.
type modelOptions struct {
	shell    bool             // it is a building or a room, whose untextured polygons the game leaves out
	distant  bool             // it stands beyond nearRadius
	surfaces []space.ID       // for a room
	part     *appearance.Part // for a part of an entity, with its texture swaps
}

// detail returns the detail texture for a surface. Only the opaque walls of buildings and rooms have one.
func (d *modelOptions) detail(blend cache.Blend) detail {
	switch {
	case !d.shell || !blend.Opaque():
		return noDetail
	case d.surfaces != nil:
		return roomDetail
	}
	return buildingDetail
}

func (a *assets) newModel(key meshKey, d *modelOptions) (mdl *model, err error) {
	mdl = new(model)
	mdl.baseMesh, err = a.acquireMesh(mdl, key)
	if err != nil {
		return mdl, err
	}
	levels, err := a.cache.Levels(key.id, mdl.baseMesh.degrade)
	if len(levels) == 0 {
		return mdl, err
	}
	mdl.bounds = mdl.baseMesh.bounds
	for _, baked := range levels {
		l := lod{maxDistance: baked.MaxDist + cache.FullDetail, billboard: billboardMode(baked.DegradeMode)}
		l.mesh, err = a.acquireMesh(mdl, meshKey{baked.ID, key.shape})
		if err != nil {
			return mdl, err
		}
		if baked.ID != 0 && len(l.mesh.submeshes) == 0 {
			l.mesh = mdl.baseMesh // the bake has warned of a level that is missing
		}
		l.primitives, err = a.loadPrimitives(mdl, l.mesh, d)
		if err != nil {
			return mdl, err
		}
		reach := l.mesh.bounds
		if l.billboard.isBillboard() {
			reach = sphere{radius: reach.centre.Len() + reach.radius}
		}
		mdl.lods, mdl.bounds = append(mdl.lods, l), mdl.bounds.expanded(reach)
	}
	mdl.lods[len(mdl.lods)-1].maxDistance = math.MaxFloat32
	mdl.sortCentre = mdl.lods[0].mesh.sortCentre
	return mdl, nil
}

func (a *assets) acquireMesh(mdl *model, key meshKey) (*mesh, error) {
	mdl.meshes = append(mdl.meshes, key)
	return a.meshes.acquire(key, func() (*mesh, error) { return loadMesh(a.cache, key) })
}

func (a *assets) loadPrimitives(mdl *model, m *mesh, d *modelOptions) (primitives []primitive, err error) {
	surfaces := m.surfaces
	if d.surfaces != nil {
		surfaces = d.surfaces
	}
	for _, p := range m.submeshes {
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
		key := textureKeyOf(s, d)
		prim := primitive{
			submesh: p, blend: s.Blend(), holes: key.holes, unfogged: !s.Fogged(), detail: d.detail(s.Blend()),
			luminosity: s.Luminosity, opacity: s.Opacity(),
		}
		mdl.textures = append(mdl.textures, key)
		if prim.texture, err = a.acquireTexture(key); err != nil {
			return nil, err
		}
		if prim.texture.palette != 0 && d.part != nil && d.part.Dyed {
			prim.dyed = true
		} else if prim.palette, err = a.acquirePalette(mdl, prim.texture.palette); err != nil {
			return nil, err
		}
		primitives = append(primitives, prim)
	}
	return primitives, nil
}

func (a *assets) acquireTexture(key textureKey) (*texture, error) {
	return a.textures.acquire(key, func() (*texture, error) {
		tex, err := a.loadTexture(key)
		a.decoded.Add(int64(len(tex.chain.Levels[0])))
		return tex, err
	})
}

func (a *assets) acquirePalette(mdl *model, id space.ID) (*palette, error) {
	if id == 0 {
		return nil, nil
	}
	mdl.palettes = append(mdl.palettes, id)
	return a.palettes.acquire(id, func() (*palette, error) {
		stored, err := cache.Get[cache.Palette](a.cache, id)
		if err != nil {
			return new(palette), err
		}
		return newPalette(stored.Colors), nil
	})
}

// drawDistance returns the distance beyond which the model draws nothing, at a scale of 1.
func (mdl *model) drawDistance() (distance float32) {
	for i := range mdl.lods {
		if l := &mdl.lods[i]; len(l.primitives) > 0 {
			distance = max(distance, l.maxDistance)
		}
	}
	return distance
}

// hasDoorsAt reports whether a building can be looked into from a distance. Its far levels have no portals.
func (mdl *model) hasDoorsAt(distance float32) bool {
	if len(mdl.lods) == 0 {
		return true
	}
	l := mdl.lodAt(distance)
	return l == &mdl.lods[0] || len(l.mesh.portals) > 0
}

// lodAt returns the level for a distance, which has been divided by the part's scale.
func (mdl *model) lodAt(distance float32) *lod {
	i := 0
	for i < len(mdl.lods)-1 && !(distance < mdl.lods[i].maxDistance) {
		i++
	}
	return &mdl.lods[i]
}
