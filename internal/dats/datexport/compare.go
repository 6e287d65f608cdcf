package datexport

import (
	"bytes"
	"image"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// IsExportOf reports whether a file is just what a record is exported as.
func IsExportOf(in *catalog.Install, key catalog.Key, file []byte) bool {
	items, err := in.Lookup(key.ID, catalog.Filter{Dats: []dat.Kind{key.Dat}})
	if err != nil {
		return false
	}
	c := converter{in: in}
	exported, _, err := c.convert(items[0], Auto)
	return err == nil && bytes.Equal(exported, file)
}

// SurfacePicture returns the picture that a textured Surface has in an exported model.
func SurfacePicture(in *catalog.Install, surface *record.Surface) (*image.NRGBA, error) {
	c := converter{in: in}
	best, err := c.in.BestImage(surface.OrigTextureID)
	if err != nil {
		return nil, err
	}
	return c.in.Picture(best, 0, surface.Type&record.SurfaceClipMap != 0)
}
