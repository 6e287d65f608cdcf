package toolkit

import (
	"image"

	"golang.org/x/image/draw"
)

const (
	largestIcon     = 256 // pixels; a larger one is drawn as a picture
	pictureLifetime = 120 // frames that an unused picture is kept
)

// Image is an icon or a picture. The zero value is none.
type Image struct {
	// Key tells images apart, and must be comparable. Give each kind of image a key type of its own.
	Key any
	// Load is called when the pixels are needed and not cached. It returns nil if they are missing or not ready, and
	// is then asked again in the next frame.
	Load func() image.Image
	// Version is changed to have the image loaded again.
	Version int
}

func (m Image) load() image.Image {
	pixels := m.Load()
	if pixels == nil || pixels.Bounds().Empty() {
		return nil
	}
	return pixels
}

type iconKey struct {
	key           any
	width, height int32
}

type icon struct {
	sprite
	version  int
	failedIn int // the frame in which Load gave nothing
}

// Icon draws a small image, resampled for exactly this size and batched with the text. A plain stand-in shows while the
// image is missing. The tint multiplies the image; White leaves it as it is.
func (p *Painter) Icon(r Rect, m Image, tint Color) {
	x, y, w, h := p.px(r.X), p.px(r.Y), p.px(r.W), p.px(r.H)
	if m.Load == nil || w < 1 || h < 1 || !p.visible(r) {
		return
	}
	if w > largestIcon || h > largestIcon {
		p.Picture(r, m, tint)
		return
	}
	a, key := p.ui.atlas, iconKey{m.Key, int32(w), int32(h)}
	cached, found := a.icons[key]
	if !found || cached.version != m.Version || cached.failedIn != 0 && cached.failedIn != p.ui.frame {
		cached = icon{version: m.Version, failedIn: p.ui.frame}
		if pixels := m.load(); pixels != nil {
			scaled := resample(pixels, int(w), int(h))
			cached = icon{sprite: a.add(scaled, scaled.Rect), version: m.Version}
		}
		a.icons[key] = cached
	}
	if cached.w == 0 {
		p.ui.KeepRefreshing()
		p.Rounded(r.Inset(r.W/6, r.H/6), cornerSize, colorRaisedTop, colorRaisedBase)
		return
	}
	p.quad(x, y, x+w, y+h, cached.sprite, tint, tint)
}

// resample enlarges by a whole factor first, which keeps the edges of pixel art sharp.
func resample(source image.Image, width, height int) *image.RGBA {
	size := source.Bounds().Size()
	factor := (width + size.X - 1) / size.X
	enlarged := image.NewRGBA(image.Rectangle{Max: size.Mul(factor)})
	draw.NearestNeighbor.Scale(enlarged, enlarged.Rect, source, source.Bounds(), draw.Src, nil)
	if enlarged.Rect.Max == image.Pt(width, height) {
		return enlarged
	}
	scaled := image.NewRGBA(image.Rect(0, 0, width, height))
	// The cheap filter reads four texels, which is enough until the image shrinks by more than half.
	filter := draw.ApproxBiLinear
	if enlarged.Rect.Dx() > 2*width || enlarged.Rect.Dy() > 2*height {
		filter = draw.BiLinear
	}
	filter.Scale(scaled, scaled.Rect, enlarged, enlarged.Rect, draw.Src, nil)
	return scaled
}

type picture struct {
	texture          *Texture // nil until it has loaded
	version          int
	usedIn, loadedIn int // frames
}

// Picture stretches a large image over a box, and reports whether it has loaded. It has a texture of its own, so it
// costs a draw call, and may change size freely.
func (p *Painter) Picture(r Rect, m Image, tint Color) bool {
	if m.Load == nil || !p.visible(r) {
		return false
	}
	texture := p.ui.pictureTexture(m)
	if texture == nil || p.ui.pictures[m.Key].version != m.Version {
		p.ui.KeepRefreshing()
	}
	if texture == nil {
		return false
	}
	size := texture.Pixels.Rect.Size()
	p.use(texture)
	p.quad(p.px(r.X), p.px(r.Y), p.px(r.Right()), p.px(r.Bottom()), sprite{0, 0, float32(size.X), float32(size.Y)}, tint, tint)
	p.use(p.ui.atlas.Texture)
	return true
}

func (u *UI) pictureTexture(m Image) *Texture {
	cached := u.pictures[m.Key]
	if cached == nil {
		cached = new(picture)
		u.pictures[m.Key] = cached
	}
	cached.usedIn = u.frame
	if cached.loadedIn == u.frame || cached.texture != nil && cached.version == m.Version {
		return cached.texture
	}
	cached.loadedIn = u.frame
	pixels := m.load()
	if pixels == nil {
		return cached.texture
	}
	box := image.Rectangle{Max: pixels.Bounds().Size()}
	if cached.texture == nil || cached.texture.Pixels.Rect != box {
		cached.texture = &Texture{Pixels: image.NewRGBA(box)}
	}
	draw.Draw(cached.texture.Pixels, box, pixels, pixels.Bounds().Min, draw.Src)
	cached.texture.markChanged(box)
	cached.version = m.Version
	return cached.texture
}
