package gallery

import (
	"cmp"
	"fmt"
	"image/color"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/raster"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

const (
	textureSide       = 64 // pixels, which is enough for a thumbnail
	maxCachedMeshes   = 4096
	maxCachedSurfaces = 8192
)

// models reads models for the rasteriser, and keeps the meshes and materials that they share. It is safe for concurrent
// use.
type models struct {
	in        *catalog.Install
	meshes    *lru.Cache[space.ID, func() mesh]
	materials *lru.Cache[space.ID, func() (raster.Material, error)]
}

// mesh is a GfxObj, as far as it can be drawn.
type mesh struct {
	*raster.Mesh // nil if it cannot be read
	polygons     int
	missing      error // the first thing that it lacks
}

// model is the parts of a Setup in its resting pose.
type model struct {
	parts    []raster.Instance
	polygons int
	missing  error
}

func newModels(in *catalog.Install) *models {
	m := &models{in: in}
	m.meshes, _ = lru.New[space.ID, func() mesh](maxCachedMeshes) // only a size of 0 fails
	m.materials, _ = lru.New[space.ID, func() (raster.Material, error)](maxCachedSurfaces)
	return m
}

// getOrAdd returns the loader that a cache has for an id, or else the given one, which it then keeps.
func getOrAdd[F any](cache *lru.Cache[space.ID, F], id space.ID, load F) F {
	if known, found := cache.Get(id); found {
		return known
	}
	cache.Add(id, load)
	return load
}

func (ms *models) assemble(setup *record.Setup) (m model) {
	for i, id := range setup.Parts {
		part := getOrAdd(ms.meshes, id, sync.OnceValue(func() mesh { return ms.readMesh(id) }))()
		m.polygons, m.missing = m.polygons+part.polygons, cmp.Or(m.missing, part.missing)
		if part.Mesh != nil {
			frame := setup.RestingFrame(i)
			m.parts = append(m.parts, raster.Instance{Mesh: part.Mesh, Transform: raster.Transform(frame.Origin, frame.Orientation, setup.PartScale(i))})
		}
	}
	return m
}

func (m model) describe(t record.Type) string {
	if t == record.TypeSetup {
		return plural.Count(len(m.parts), "part") + ", " + plural.Count(m.polygons, "polygon")
	}
	return plural.Count(m.polygons, "polygon")
}

func (ms *models) readMesh(id space.ID) mesh {
	r, err := catalog.Asset[*record.GfxObj](ms.in, id)
	if err != nil {
		return mesh{missing: fmt.Errorf("part %v is left out: %s", id, reasonOf(err))}
	}
	out, cut := mesh{polygons: len(r.Polygons)}, record.Triangulate(r.VertexArray, r.Polygons)
	if cut.Skipped > 0 {
		out.missing = fmt.Errorf("GfxObj %v loses %s with a missing vertex", id, plural.Count(cut.Skipped, "polygon"))
	}
	vertices := make([]raster.Vertex, len(cut.Vertices))
	for i, v := range cut.Vertices {
		vertices[i] = raster.Vertex(v)
	}
	var batches []raster.Batch
	for _, group := range cut.Groups {
		if group.Surface < 0 || group.Surface >= len(r.Surfaces) {
			out.missing = cmp.Or(out.missing, fmt.Errorf("GfxObj %v has polygons on surface %d of its %d", id, group.Surface, len(r.Surfaces)))
			continue
		}
		surface := r.Surfaces[group.Surface]
		material, err := getOrAdd(ms.materials, surface, sync.OnceValues(func() (raster.Material, error) { return ms.readMaterial(surface) }))()
		if err != nil {
			material = raster.Material{Paint: raster.ColorOf(color.Gray{144})}
			out.missing = cmp.Or(out.missing, fmt.Errorf("its Surface %v is left grey: %s", surface, reasonOf(err)))
		}
		if texture, textured := material.Paint.(*raster.Texture); textured && !group.Repeats {
			material.Paint = texture.Clamped()
		}
		batches = append(batches, raster.Batch{Material: &material, Indices: group.Indices})
	}
	out.Mesh = raster.NewMesh(vertices, batches)
	return out
}

func (ms *models) readMaterial(id space.ID) (m raster.Material, err error) {
	surface, err := catalog.Asset[*record.Surface](ms.in, id)
	if err != nil {
		return m, err
	}
	m = raster.Material{Paint: raster.ColorOf((surface.ColorValue | 0xFF<<24).NRGBA()), Blend: blendOf(surface.Type), Opacity: 1, Luminosity: surface.Luminosity}
	if surface.Type&record.SurfaceTranslucent != 0 {
		m.Opacity -= surface.Translucency
	}
	if !surface.Textured() {
		return m, nil
	}
	picture, _, err := ms.in.SurfacePicture(surface)
	if err != nil {
		return m, err
	}
	m.Paint = raster.NewTexture(picture, m.Blend == raster.Opaque, textureSide)
	return m, nil
}

func blendOf(t record.SurfaceType) raster.Blend {
	switch {
	case t&record.SurfaceAdditive != 0:
		return raster.Additive
	case t&record.SurfaceClipMap != 0 && t&record.SurfaceTranslucent == 0:
		return raster.Cutout
	case t&(record.SurfaceTranslucent|record.SurfaceAlpha|record.SurfaceInvAlpha) != 0:
		return raster.Translucent
	}
	return raster.Opaque
}
