//go:build cgo

package render

import (
	"context"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	xdraw "golang.org/x/image/draw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	maxLandImages    = 256 // textures, and as many masks, since a cell stores an index in a byte
	maxLandImageSide = 1024
	missingGrey      = 128
)

// meanColors holds the mean colour of each terrain texture.
type meanColors [maxLandImages][3]uint8

// landImages loads the terrain's masks and then its textures in the background, since that takes too long for the first
// frame. Until it has loaded, a mask shows nothing and a texture shows its mean colour. It implements streamer.
type landImages struct {
	staging         *staging
	textures, masks landArray
	means           *meanColors
	tiling          []float32
	// grounds is the uniform of that name: each texture's mean colour, and its tiling or 0 until it has arrived.
	grounds []mgl32.Vec4
	waiting int
	results chan landImage
	stop    context.CancelFunc
}

// landArray holds images that are all stretched to the size of the largest.
type landArray struct {
	texture       uint32
	ids           []space.ID
	side, arrived int
	missing       color.Color
}

type landImage struct {
	into   *landArray
	levels [][]uint8
	err    error
}

func newLandImages(w *world.World, s *staging) (*landImages, error) {
	l := &landImages{
		staging:  s,
		textures: landArray{missing: color.Gray{Y: missingGrey}}, means: new(meanColors), results: make(chan landImage, 2),
		masks: landArray{missing: color.White, ids: w.Land.Masks[:min(len(w.Land.Masks), maxLandImages)]},
	}
	for _, texture := range w.Land.Textures[:min(len(w.Land.Textures), maxLandImages)] {
		l.textures.ids, l.tiling = append(l.textures.ids, texture.Texture), append(l.tiling, float32(max(texture.Tiling, 1)))
	}
	swatches, err := cache.Lookup[cache.Swatches](w.Cache, cache.RegionID)
	if swatches == nil && err == nil {
		swatches, err = l.measure(w.Cache)
	}
	if err != nil {
		return nil, err
	}
	for i := range l.means {
		l.means[i] = [3]uint8{missingGrey, missingGrey, missingGrey}
		if i < len(swatches.Textures) && swatches.Textures[i].Mean != 0 {
			mean := swatches.Textures[i].Mean.NRGBA()
			l.means[i] = [3]uint8{mean.R, mean.G, mean.B}
		}
	}
	for _, mean := range l.means[:max(len(l.tiling), 1)] {
		l.grounds = append(l.grounds, mgl32.Vec4{float32(mean[0]), float32(mean[1]), float32(mean[2])}.Mul(1.0/255))
	}
	l.textures.allocate(swatches.Textures, gl.RGBA8, gl.REPEAT)
	l.masks.allocate(swatches.Masks, gl.R8, gl.CLAMP_TO_EDGE)

	l.waiting = len(l.masks.ids) + len(l.textures.ids)
	ctx, stop := context.WithCancel(context.Background())
	l.stop = stop
	go l.load(ctx, w.Cache)
	return l, nil
}

// measure finds the sizes of the images in a cache that has no swatches.
func (l *landImages) measure(c *cache.Cache) (*cache.Swatches, error) {
	var all []cache.Swatch
	for _, id := range slices.Concat(l.textures.ids, l.masks.ids) {
		stored, err := c.BestImage(id)
		if err != nil {
			return nil, err
		}
		all = append(all, cache.Swatch{})
		if stored != nil {
			all[len(all)-1].Side = uint32(max(stored.Pixels.Width, stored.Pixels.Height))
		}
	}
	return &cache.Swatches{Textures: all[:len(l.textures.ids)], Masks: all[len(l.textures.ids):]}, nil
}

func (a *landArray) allocate(swatches []cache.Swatch, format, wrap int32) {
	a.side = 1
	for _, s := range swatches {
		a.side = max(a.side, int(min(s.Side, maxLandImageSide)))
	}
	a.texture = newLandArray(format, a.side, max(len(a.ids), 1), a.levels(), wrap)
}

// bytes returns about how much the array takes on the GPU, with its smaller levels.
func (a *landArray) bytes(texelSize int) int { return len(a.ids) * a.side * a.side * texelSize * 4 / 3 }

func (a *landArray) levels() int { return bits.Len(uint(a.side)) }

func (l *landImages) load(ctx context.Context, c *cache.Cache) {
	defer close(l.results)
	for _, a := range []*landArray{&l.masks, &l.textures} {
		for i := 0; i < len(a.ids) && ctx.Err() == nil; i++ {
			img, err := c.GroundPicture(a.ids[i])
			l.results <- landImage{a, landMipmaps(a.stretch(img), a.side, a.levels()), err}
		}
	}
}

func (a *landArray) stretch(img *image.NRGBA) []uint8 {
	square := image.Rect(0, 0, a.side, a.side)
	if img != nil && img.Rect == square {
		return img.Pix
	}
	stretched := image.NewRGBA(square)
	if img == nil {
		xdraw.Draw(stretched, square, image.NewUniform(a.missing), image.Point{}, xdraw.Src)
	} else { // as RGBA, so that the channels are taken as they are
		xdraw.ApproxBiLinear.Scale(stretched, square, (*image.RGBA)(img), img.Rect, xdraw.Src, nil)
	}
	return stretched.Pix
}

func (l *landImages) accept(r landImage) error {
	index := r.into.arrived
	l.staging.fillLandArray(r.into.texture, int32(index), r.into.side, r.levels)
	if r.into == &l.textures {
		l.grounds[index][3] = l.tiling[index]
	}
	r.into.arrived++
	l.waiting--
	return r.err
}

func (l *landImages) SetCentre(space.Landblock) {}

func (l *landImages) Poll() (bool, error) {
	if len(l.results) == 0 {
		return false, nil
	}
	return true, l.accept(<-l.results)
}

func (l *landImages) WaitLoaded(ctx context.Context) error {
	for r := range l.results {
		if err := l.accept(r); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// Close waits for the read under way.
func (l *landImages) Close() {
	l.stop()
	for range l.results {
		l.waiting--
	}
}
