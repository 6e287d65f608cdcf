package imageimport

import (
	"encoding/binary"
	"image"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// stored is an image that is in the dats.
type stored struct {
	*record.RenderSurface
	palette []record.Color // nil unless its format has one and that can be read
	picture *image.NRGBA   // nil if its pixels cannot be decoded
}

// readStored returns nil if there is no such image, or none that can be read.
func readStored(records *workset.Set, key catalog.Key) *stored {
	r, err := workset.Get[*record.RenderSurface](records, key)
	if err != nil {
		return nil
	}
	s := &stored{RenderSurface: r}
	if r.Format.Paletted() {
		if palette, err := workset.Get[*record.Palette](records, records.AssetKey(r.DefaultPaletteID)); err == nil {
			s.palette = palette.Colors
		}
	}
	s.picture, _ = r.Image(s.palette)
	return s
}

// matches reports whether a picture in a format can be compared with s pixel by pixel. S may be nil.
func (s *stored) matches(picture *image.NRGBA, format record.PixelFormat) bool {
	return s != nil && s.picture != nil && s.Format == format && s.picture.Rect == picture.Rect
}

// index returns a pixel of a paletted image.
func (s *stored) index(pixel int) int32 {
	if s.Format == record.FormatP8 {
		return int32(s.SourceData[pixel])
	}
	return int32(binary.LittleEndian.Uint16(s.SourceData[2*pixel:]))
}

// usage is what the dats say of how images are used.
type usage struct {
	// versions are, for each image of a SurfaceTexture, all the images of the textures that list it.
	versions map[space.ID][]space.ID
	// recolored are the images that some Surface draws with a palette of its own choice.
	recolored map[space.ID]space.ID
}

// readUsage passes over damaged records, which 'acdat verify' reports.
func readUsage(records *workset.Set) (*usage, error) {
	u := &usage{versions: map[space.ID][]space.ID{}, recolored: map[space.ID]space.ID{}}
	textures, err := records.IDs(dat.Portal, 0x05000000, 0x05FFFFFF)
	if err != nil {
		return nil, err
	}
	images := map[space.ID][]space.ID{}
	for _, id := range textures {
		if texture, err := workset.Get[*record.SurfaceTexture](records, catalog.Key{Dat: dat.Portal, ID: id}); err == nil {
			images[id] = texture.Textures
			for _, image := range texture.Textures {
				u.versions[image] = append(u.versions[image], texture.Textures...)
			}
		}
	}
	surfaces, err := records.IDs(dat.Portal, 0x08000000, 0x0800FFFF)
	for _, id := range surfaces {
		surface, err := workset.Get[*record.Surface](records, catalog.Key{Dat: dat.Portal, ID: id})
		if err == nil && surface.OrigPaletteID != 0 {
			for _, image := range images[surface.OrigTextureID] {
				u.recolored[image] = id
			}
		}
	}
	return u, err
}
