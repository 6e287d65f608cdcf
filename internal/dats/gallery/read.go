package gallery

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"sync"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/raster"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

const (
	thumbnailSide = 128 // pixels
	iconSide      = 64  // up to which an image keeps its exact pixels
)

// result is what the gallery needs of one record.
type result struct {
	item  catalog.Item
	uses  []space.ID
	names []name

	detail, problem string
	thumbnail       string // a data URL
	sound           []byte
	soundExtension  string
}

// reader turns records into results. It is safe for concurrent use.
type reader struct {
	in        *catalog.Install
	models    *models
	renderers sync.Pool
	png       png.Encoder
}

func newReader(in *catalog.Install) *reader {
	return &reader{
		in: in, models: newModels(in), renderers: sync.Pool{New: func() any { return new(raster.Renderer) }},
		png: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(pngBuffers)},
	}
}

func (rd *reader) read(item catalog.Item) result {
	out := result{item: item}
	r, err := rd.in.Read(item)
	if err != nil {
		out.problem = catalog.Reason(err)
		return out
	}
	out.uses, out.names = assetsUsedBy(item.ID, r), namesIn(r)
	switch r := r.(type) {
	case *record.RenderSurface:
		err = rd.image(&out, r)
	case *record.GfxObj:
		err = rd.model(&out, &record.Setup{Parts: []space.ID{item.ID}})
	case *record.Setup:
		err = rd.model(&out, r)
	case *record.Wave:
		err = rd.sound(&out, r)
	}
	if err != nil {
		out.problem = reasonOf(err)
	}
	return out
}

func reasonOf(err error) string {
	if e, ok := errors.AsType[*record.Error](err); ok {
		return e.Reason
	}
	return catalog.Reason(err)
}

func (rd *reader) image(out *result, r *record.RenderSurface) (err error) {
	out.detail = fmt.Sprintf("%dx%d %v", r.Width, r.Height, r.Format)
	picture, err := rd.in.Picture(r)
	if err != nil {
		return err
	}
	out.detail = fmt.Sprintf("%dx%d %v", picture.Rect.Dx(), picture.Rect.Dy(), r.Format) // a JPEG may not state its size
	if max(picture.Rect.Dx(), picture.Rect.Dy()) <= iconSide {
		out.thumbnail, err = rd.asPNG(picture)
		return err
	}
	small := raster.Shrink(picture, thumbnailSide)
	if small.Opaque() {
		out.thumbnail, err = asJPEG(small)
	} else {
		out.thumbnail, err = rd.asPNG(small)
	}
	return err
}

// model draws what can be drawn, and returns the first thing that was missing.
func (rd *reader) model(out *result, setup *record.Setup) error {
	m := rd.models.assemble(setup)
	out.detail = m.describe(out.item.Key().Type())
	camera, visible := raster.FitCamera(m.parts)
	if !visible {
		return m.missing
	}
	renderer := rd.renderers.Get().(*raster.Renderer)
	defer rd.renderers.Put(renderer)
	var err error
	out.thumbnail, err = asJPEG(renderer.Draw(raster.ModelScene(m.parts, camera), camera, image.Pt(thumbnailSide, thumbnailSide)))
	return cmp.Or(m.missing, err)
}

func asJPEG(picture image.Image) (string, error) {
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85})
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(file.Bytes()), err
}

func (rd *reader) asPNG(picture image.Image) (string, error) {
	var file bytes.Buffer
	err := rd.png.Encode(&file, picture)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()), err
}

// pngBuffers keeps the encoder's compressors, which take longer to make than an icon takes to compress.
type pngBuffers struct{ pool sync.Pool }

func (p *pngBuffers) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (p *pngBuffers) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }
