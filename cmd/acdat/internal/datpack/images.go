package datpack

import (
	"context"
	"fmt"

	"github.com/derethkit/derethkit/cmd/acdat/internal/imageimport"
	"github.com/derethkit/derethkit/formats/record"
)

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

// finishImages stores the images, and then their twins, except those that an input changes or removes.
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
