package appearance

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Model is a Setup with a Desc applied. It never changes, so entities can share it.
type Model struct {
	Setup *cache.Model
	Parts []Part
	// Colors is the palette Recolored after dyeing. It is nil if nothing is recoloured.
	Colors    []pixels.Color
	Recolored space.ID
}

// Part is one mesh of a Model.
type Part struct {
	Model space.ID
	Scale mgl32.Vec3
	Dyed  bool // all of its paletted textures use the Model's Colors, whatever their own palette
	swaps map[space.ID]space.ID
}

// Texture returns what the part shows on a surface whose own texture is the given one.
func (p *Part) Texture(original space.ID) space.ID { return cmp.Or(p.swaps[original], original) }

// Swaps returns the part's texture swaps as a text, which is equal for equal swaps.
func (p *Part) Swaps() string { return fmt.Sprint(p.swaps) }

// NewModel applies part swaps, then texture swaps, then sub-palettes. It returns nil if the cache lacks the Setup or
// that has no parts.
func NewModel(c *cache.Cache, setup space.ID, d Desc) (*Model, error) {
	baked, err := cache.Lookup[cache.Model](c, setup)
	if baked == nil || len(baked.Parts) == 0 {
		return nil, err
	}
	m := &Model{Setup: baked}
	for _, p := range baked.Parts {
		m.Parts = append(m.Parts, Part{Model: p.Model, Scale: p.Scale, swaps: map[space.ID]space.ID{}})
	}
	for _, s := range d.Parts {
		if s.Part >= 0 && s.Part < len(m.Parts) {
			m.Parts[s.Part].Model = s.Model
		}
	}
	for _, s := range d.Textures {
		if s.Part >= 0 && s.Part < len(m.Parts) && s.Old != 0 {
			m.Parts[s.Part].swaps[s.Old] = s.New
		}
	}
	m.Colors, err = recolor(c, d)
	if m.Colors == nil {
		return m, err
	}
	m.Recolored = d.Palette
	for i := range m.Parts {
		own, err := ownPalette(c, m.Parts[i].Model)
		if err != nil {
			return nil, err
		}
		m.Parts[i].Dyed = own == d.Palette
	}
	return m, nil
}

// ownPalette returns the palette of a mesh's first paletted surface, before any swap of textures, or 0.
func ownPalette(c *cache.Cache, mesh space.ID) (space.ID, error) {
	baked, err := c.BestMesh(mesh)
	if baked == nil {
		return 0, err
	}
	for _, id := range baked.Surfaces {
		surface, err := cache.Lookup[cache.Surface](c, id)
		if err != nil {
			return 0, err
		}
		if surface == nil {
			continue
		}
		image, err := c.SmallestImage(surface.Texture)
		if err != nil {
			return 0, err
		}
		if image != nil && image.Pixels.Format.Paletted() {
			return cmp.Or(surface.Palette, image.Palette), nil
		}
	}
	return 0, nil
}

// recolor returns nil if a palette is missing or a range does not fit, either of which cancels all of the change.
func recolor(c *cache.Cache, d Desc) ([]pixels.Color, error) {
	base, err := cache.Lookup[cache.Palette](c, d.Palette)
	if base == nil || len(d.SubPalettes) == 0 {
		return nil, err
	}
	for _, s := range d.SubPalettes {
		sub, err := cache.Lookup[cache.Palette](c, s.Palette)
		if sub == nil || s.First < 0 || s.Count < 0 || s.Count > min(paletteSize, len(base.Colors), len(sub.Colors))-s.First {
			return nil, err
		}
		copy(base.Colors[s.First:], sub.Colors[s.First:][:s.Count])
	}
	return base.Colors, nil
}

// Pose returns a copy of the parts' frames in one of the Setup's placements, or at rest if it lacks that.
func (m *Model) Pose(placement Placement) []space.Frame {
	pose := make([]space.Frame, len(m.Parts))
	for i, p := range m.Setup.Parts {
		pose[i] = p.Frame
	}
	if i := findPlacement(m.Setup, placement); i >= 0 {
		copy(pose, m.Setup.Poses[i].Frames)
	}
	return pose
}

func findPlacement(setup *cache.Model, placement Placement) int {
	return slices.IndexFunc(setup.Poses, func(p cache.Pose) bool { return Placement(p.Placement) == placement })
}
