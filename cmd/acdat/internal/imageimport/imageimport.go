// Package imageimport turns PNG and JPEG files into RenderSurface records. Its arithmetic is in integers, so the same
// file gives the same bytes on every CPU.
package imageimport

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"sync"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// Importer converts files for one set of records. It adds new palettes to the set, and leaves the images to its caller.
type Importer struct {
	records *workset.Set
	usage   func() (*usage, error)
}

// New returns an Importer, which reads the set's textures when it first needs them.
func New(records *workset.Set) *Importer {
	return &Importer{records, sync.OnceValues(func() (*usage, error) { return readUsage(records) })}
}

// Image is a record and its dat.
type Image struct {
	Dat dat.Kind
	*record.RenderSurface
}

// Key returns the image's dat and id.
func (i Image) Key() catalog.Key { return catalog.Key{Dat: i.Dat, ID: i.ID} }

// conversion is the work on one file.
type conversion struct {
	records *workset.Set
	usage   *usage
	file    []byte
	picture *image.NRGBA
	warn    func(format string, args ...any)
	// indexed holds the picture under each palette that was met, so that twins stay on one palette.
	indexed map[paletteUse]paletted
}

// Import returns the image that a file becomes under a key, and then its twins: the same picture at the other levels of
// detail. It returns none if the record has this picture already. A format of 0 is that of the record replaced.
func (im *Importer) Import(file []byte, key catalog.Key, format record.PixelFormat, warn func(format string, args ...any)) ([]Image, error) {
	picture, err := Decode(file)
	if err != nil {
		return nil, err
	}
	old := readStored(im.records, key)
	if old != nil && cmp.Or(format, old.Format) == old.Format && im.shows(key, old, picture) {
		return nil, nil
	}
	usage, err := im.usage()
	if err != nil {
		return nil, err
	}
	c := conversion{records: im.records, usage: usage, file: file, picture: picture, warn: warn, indexed: map[paletteUse]paletted{}}
	targets := append([]target{{key: key, old: old}}, c.twinsOf(key)...)
	for i := range targets {
		targets[i].format = cmp.Or(format, record.FormatA8R8G8B8)
		if format == 0 && targets[i].old != nil {
			targets[i].format = targets[i].old.Format
		}
	}
	c.chooseSizes(targets)
	var images []Image
	for _, t := range targets {
		r, err := c.encode(t)
		if err != nil {
			return nil, err
		}
		images = append(images, Image{t.key.Dat, r})
	}
	return images, nil
}

// shows reports whether a record has this picture, now or under the palette that it was exported with.
func (im *Importer) shows(key catalog.Key, now *stored, picture *image.NRGBA) bool {
	if Same(picture, now.picture) {
		return true
	}
	exported := readStored(workset.New(im.records.Source()), key)
	return exported != nil && bytes.Equal(exported.SourceData, now.SourceData) && Same(picture, exported.picture)
}

func (c *conversion) encode(t target) (*record.RenderSurface, error) {
	f, known := formatOf(t.format)
	if !known {
		return nil, fmt.Errorf("%v has the pixel format %v, which cannot be written; name another, as in %08X.dxt5.png",
			t.key.ID, t.format, uint32(t.key.ID))
	}
	if use := AlphaOf(c.picture); use > f.alpha {
		loss := map[Alpha]string{Opaque: "has no transparency", Holes: "has holes but nothing half transparent"}[f.alpha]
		c.warn("%v is %s, which %s; to keep the picture's, name the file with a format, as in ID.dxt5.png", t.key.ID, f.name, loss)
	}
	r := &record.RenderSurface{Header: record.Header{ID: t.key.ID}, Width: int32(t.size.X), Height: int32(t.size.Y), Format: t.format}
	if t.old != nil {
		r.DataCategory = t.old.DataCategory
	}
	switch {
	case t.format.Paletted():
		p, err := c.index(t)
		if err != nil {
			return nil, err
		}
		r.DefaultPaletteID, r.SourceData = p.id, p.resized(t.size).bytes()
	case pixels.Format(t.format).Compressed():
		r.SourceData = encodeDXT(Resize(c.picture, t.size), t.format, t.old)
	case t.format == record.FormatJPEG && bytes.HasPrefix(c.file, []byte{0xFF, 0xD8}) && t.size == c.picture.Rect.Size():
		r.SourceData = c.file
	default:
		r.SourceData = Encode(Resize(c.picture, t.size), t.format)
	}
	if t.format == record.FormatJPEG && (t.old == nil || t.old.Width == 0) {
		r.Width, r.Height = 0, 0 // as in the game's own
	}
	return r, nil
}
