package nature

import (
	"image"
	"math"

	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// billboardSize is the side of a billboard's picture, in texels.
const billboardSize = 64

// billboard returns an upright card with a picture of a mesh as it looks from the south.
func (b builder) billboard(m *shape.Mesh) *shape.Mesh {
	var half, bottom, top float32
	for _, f := range m.Faces {
		for _, c := range f.Corners {
			half, bottom, top = max(half, exact.Abs(c.At[0])), min(bottom, c.At[2]), max(top, c.At[2])
		}
	}
	p := &raster{}
	for i := range p.depths {
		p.depths[i] = math.MaxFloat32
	}
	for _, f := range m.Faces {
		corners := make([]shape.Corner, len(f.Corners))
		for i, c := range f.Corners {
			c.At = shape.V((c.At[0]+half)/(half+half)*billboardSize, c.At[1], (top-c.At[2])/(top-bottom)*billboardSize)
			corners[i] = c
		}
		for i := 2; i < len(corners); i++ {
			p.triangle(b.pictures[f.Surface], corners[0], corners[i-1], corners[i])
		}
	}
	picture := paint.Render(billboardSize, billboardSize, func(u, v float32) paint.Color {
		return p.colors[int(v*billboardSize)*billboardSize+int(u*billboardSize)]
	})
	// Holes take the colour of the crown, which filtering would otherwise darken at its edge.
	if last := picture.Pix[len(picture.Pix)-4:]; last[3] == 0 {
		copy(last[:3], picture.Pix[picture.PixOffset(billboardSize/2, billboardSize/4):])
	}

	var card shape.Mesh
	face := card.Panel(b.lib.Cutout(picture), shape.Upright(shape.V(-half, 0, 0), shape.V(half, 0, 0), bottom, top))
	for i, c := range face.Corners { // lit as a round mass is
		face.Corners[i].Normal = exact.Normalize(shape.V(c.At[0]/half*0.5, -0.8, 1.1-c.UV[1]))
	}
	return &card
}

// raster is a picture being drawn. Corners have their column as X, their depth as Y and their row as Z.
type raster struct {
	colors [billboardSize * billboardSize]paint.Color
	depths [billboardSize * billboardSize]float32
}

func (p *raster) triangle(texture *image.NRGBA, a, b, c shape.Corner) {
	area := func(p, q, r shape.Vec) float32 { return exact.Cross(q.Sub(p), r.Sub(p))[1] }
	whole := area(a.At, b.At, c.At)
	span := func(axis int) (int, int) {
		return max(0, int(min(a.At[axis], b.At[axis], c.At[axis]))), min(billboardSize-1, int(max(a.At[axis], b.At[axis], c.At[axis])))
	}
	left, right := span(0)
	top, bottom := span(2)
	for y := top; y <= bottom && whole != 0; y++ {
		for x := left; x <= right; x++ {
			at, texel := shape.V(float32(x)+0.5, 0, float32(y)+0.5), y*billboardSize+x
			weights := shape.V(area(at, b.At, c.At)/whole, area(a.At, at, c.At)/whole, area(a.At, b.At, at)/whole)
			depth := exact.Dot(weights, shape.V(a.At[1], b.At[1], c.At[1]))
			if min(weights[0], weights[1], weights[2]) < 0 || depth >= p.depths[texel] {
				continue
			}
			_, u := rng.Split(exact.Dot(weights, shape.V(a.UV[0], b.UV[0], c.UV[0])))
			_, v := rng.Split(exact.Dot(weights, shape.V(a.UV[1], b.UV[1], c.UV[1])))
			if color := texture.NRGBAAt(int(u*float32(texture.Rect.Dx())), int(v*float32(texture.Rect.Dy()))); color.A >= 128 {
				p.colors[texel], p.depths[texel] = paint.Color{R: float32(color.R), G: float32(color.G), B: float32(color.B), A: 255}, depth
			}
		}
	}
}
