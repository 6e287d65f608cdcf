package datpack

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/derethkit/derethkit/cmd/acdat/internal/imageimport"
	"github.com/derethkit/derethkit/cmd/acdat/internal/soundimport"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// imported is a picture, sound or model that has been read.
type imported struct {
	fileName
	key     catalog.Key
	content []byte
	warn    func(format string, args ...any)
}

func (p *Patch) readImport(path string, types ...record.Type) (in imported, err error) {
	if in.fileName, err = parseNameAs(path, types...); err != nil {
		return in, err
	}
	in.key = p.records.AssetKey(in.id)
	if in.dat != nil {
		in.key.Dat = *in.dat
	}
	in.warn = func(format string, args ...any) { p.options.Warn(path + ": " + fmt.Sprintf(format, args...)) }
	in.content, err = readFile(path)
	return in, err
}

// readFile reads a file that is no larger than a record may be.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, dat.MaxRecordSize+1))
	if len(data) > dat.MaxRecordSize {
		return nil, fmt.Errorf("%s is larger than the %d bytes that a record may have; make it smaller", path, dat.MaxRecordSize)
	}
	return data, err
}

// putRecord stores what an imported file has become.
func (p *Patch) putRecord(path string, key catalog.Key, r record.Record) error {
	r.Head().ID = key.ID
	data, err := record.Codec{}.Encode(r)
	if err == nil && len(data) > dat.MaxRecordSize {
		err = fmt.Errorf("it would take %d bytes, and a record may have %d", len(data), dat.MaxRecordSize)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; make it smaller", path, err)
	}
	return p.put(place{file: path}, key, data)
}

func (p *Patch) addSound(_ context.Context, path string) error {
	in, err := p.readImport(path, record.TypeWave)
	if err != nil {
		return err
	}
	old, _ := workset.Get[*record.Wave](p.records, in.key) // nil for a new id
	wave, err := soundimport.Convert(in.content, old, in.warn)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if wave == old {
		return nil
	}
	return p.putRecord(path, in.key, wave)
}

// pendingImages are put in only once all are read, so that each file is compared with the image that it was exported
// from, and not with one that its twin's file has just made.
type pendingImages struct {
	importer     *imageimport.Importer
	named, twins []pendingImage
}

type pendingImage struct {
	imageimport.Image
	path string
}

func (p *Patch) addImage(_ context.Context, path string) error {
	in, err := p.readImport(path, record.TypeRenderSurface)
	if err != nil {
		return err
	}
	if p.images.importer == nil {
		p.images.importer = imageimport.New(p.records)
	}
	images, err := p.images.importer.Import(in.content, in.key, in.format, in.warn)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(images) == 0 {
		return nil
	}
	p.images.named = append(p.images.named, pendingImage{images[0], path})
	for _, twin := range images[1:] {
		p.images.twins = append(p.images.twins, pendingImage{twin, path})
	}
	return nil
}

// finishImages lets a twin follow unless the inputs change or remove it themselves.
func (p *Patch) finishImages() error {
	for _, image := range p.images.named {
		if err := p.putRecord(image.path, image.Key(), image.RenderSurface); err != nil {
			return err
		}
	}
	var followers []pendingImage
	for _, twin := range p.images.twins {
		_, given := p.given[twin.Key()]
		data, err := p.records.Read(twin.Key())
		if err == nil && (!given || p.records.SourceHas(twin.Key(), data)) {
			delete(p.given, twin.Key())
			followers = append(followers, twin)
		}
	}
	for _, twin := range followers {
		if err := p.putRecord(twin.path, twin.Key(), twin.RenderSurface); err != nil {
			return err
		}
	}
	return nil
}
