package modelimport

import (
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"

	"github.com/derethkit/derethkit/cmd/acdat/internal/imageimport"
	"github.com/derethkit/derethkit/cmd/acdat/internal/scene"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

const (
	maxMaterials = 256
	// maxTextureSide is twice that of the game's largest textures.
	maxTextureSide = 2048
	// losslessPixels is the size up to which compressing a texture saves too little to be worth its damage.
	losslessPixels = 128 * 128
)

// surfaceName matches the name that export gives a material, and what Blender may add to it.
var surfaceName = regexp.MustCompile(`(?i)^(?:0x)?(0800[0-9a-f]{4})(\.\d+)?$`)

// surface returns the Surface for a material, which it adds unless the material names one.
func (im *importer) surface(m *scene.Material) (space.ID, error) {
	if id, done := im.surfaces[m]; done {
		return id, nil
	}
	if len(im.surfaces) == maxMaterials {
		return 0, fmt.Errorf("it has more than %d materials; merge some", maxMaterials)
	}
	var picture *image.NRGBA
	if m.Image != nil {
		var err error
		if picture, err = imageimport.Decode(m.Image); err != nil {
			return 0, fmt.Errorf("material %q, image %q: %w", m.Name, m.ImageName, err)
		}
	}
	named := im.namedSurface(m)
	if named != nil && im.shows(named, m, picture) {
		im.surfaces[m] = named.ID
		return named.ID, nil
	}
	id, err := im.addSurface(m, picture, named)
	im.surfaces[m] = id
	return id, err
}

// namedSurface returns the Surface whose id is a material's name, or nil. It prefers the one that was exported.
func (im *importer) namedSurface(m *scene.Material) *record.Surface {
	match := surfaceName.FindStringSubmatch(m.Name)
	if match == nil {
		return nil
	}
	id, _ := space.ParseID(match[1])
	for _, set := range []*workset.Set{im.source, im.records} {
		if surface, err := workset.Get[*record.Surface](set, set.AssetKey(id)); err == nil {
			return surface
		}
	}
	im.warn("material %q is named like a Surface, but these dats have none of that id", m.Name)
	return nil
}

// shows reports whether a material is a Surface as it was exported, or has no image and so just names a textured one.
func (im *importer) shows(surface *record.Surface, m *scene.Material, picture *image.NRGBA) bool {
	if !surface.Textured() {
		c := surface.ColorValue.NRGBA()
		return picture == nil && c.R == m.Color.R && c.G == m.Color.G && c.B == m.Color.B
	}
	if picture == nil {
		return true
	}
	exported, _, err := im.source.Source().SurfacePicture(surface)
	return err == nil && imageimport.Same(picture, exported) && !isTinted(m.Color)
}

func isTinted(c color.NRGBA) bool { return min(c.R, c.G, c.B) < 255 }

// addSurface makes one of the types of Surface that the game's own models have. What a file cannot say of an exported
// Surface is taken from that one, which may be nil.
func (im *importer) addSurface(m *scene.Material, picture *image.NRGBA, exported *record.Surface) (id space.ID, err error) {
	surface := &record.Surface{Type: record.SurfaceSolid, Luminosity: m.Luminosity, Diffuse: 1}
	if picture == nil {
		surface.ColorValue = 0xFF<<24 | record.Color(m.Color.R)<<16 | record.Color(m.Color.G)<<8 | record.Color(m.Color.B)
	} else {
		applyMaterial(picture, m)
		surface.Type = map[imageimport.Alpha]record.SurfaceType{
			imageimport.Opaque:  record.SurfaceImage,
			imageimport.Holes:   record.SurfaceClipMap,
			imageimport.Partial: record.SurfaceImage | record.SurfaceAlpha,
		}[imageimport.AlphaOf(picture)]
		if surface.OrigTextureID, err = im.addTexture(picture, m); err != nil {
			return 0, err
		}
	}
	if m.Color.A < 255 {
		surface.Type |= record.SurfaceTranslucent
		surface.Translucency = float32(255-m.Color.A) / 255
	}
	if exported != nil {
		surface.Type |= exported.Type & record.SurfaceAdditive
		surface.Luminosity = max(surface.Luminosity, exported.Luminosity)
	}
	return im.records.Add(surface)
}

// applyMaterial tints a picture, and leaves it the alpha that the material uses.
func applyMaterial(picture *image.NRGBA, m *scene.Material) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		for channel, tint := range [3]uint8{m.Color.R, m.Color.G, m.Color.B} {
			pixel[channel] = uint8((int(pixel[channel])*int(tint) + 127) / 255)
		}
		switch {
		case m.Blending == scene.Opaque, m.Blending == scene.Cutout && pixel[3] >= m.Cutoff:
			pixel[3] = 255
		case m.Blending == scene.Cutout:
			pixel[3] = 0
		}
	}
}

func (im *importer) addTexture(picture *image.NRGBA, m *scene.Material) (space.ID, error) {
	given := picture.Rect.Size()
	size := imageimport.PowersOfTwo(given)
	size = image.Pt(min(size.X, maxTextureSide), min(size.Y, maxTextureSide))
	if size != given {
		im.warn("material %q: its image of %dx%d becomes %dx%d, since a texture's sides are powers of two up to %d",
			m.Name, given.X, given.Y, size.X, size.Y, maxTextureSide)
	}
	format := record.FormatDXT5
	switch {
	case size.X*size.Y <= losslessPixels:
		format = record.FormatA8R8G8B8
	case picture.Opaque():
		format = record.FormatDXT1
	}
	stored, err := im.records.Add(&record.RenderSurface{
		Width: int32(size.X), Height: int32(size.Y), Format: format, SourceData: imageimport.Encode(imageimport.Resize(picture, size), format),
	})
	if err != nil {
		return 0, err
	}
	return im.records.Add(&record.SurfaceTexture{Type: record.Texture2D, Textures: []space.ID{stored}})
}
