package uitest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// PicturesVariable is the environment variable that names the folder for [Driver.SavePicture].
const PicturesVariable = "UITEST_PICTURES"

// Picture draws the screen over a plain ground.
func (d *Driver) Picture() *image.RGBA {
	d.Frame()
	picture := image.NewRGBA(image.Rect(0, 0, d.Input.Width, d.Input.Height))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{84, 110, 88, 255}), image.Point{}, draw.Src)
	Rasterise(picture, d.Output.DrawList)
	return picture
}

// SavePicture writes the screen as NAME.png, and at twice its scale as NAME-200.png,
// if the environment names a folder for pictures.
func (d *Driver) SavePicture(name string) {
	d.t.Helper()
	dir := os.Getenv(PicturesVariable)
	if dir == "" {
		return
	}
	d.writePicture(filepath.Join(dir, name+".png"))
	usual := d.Input
	d.Input.Width, d.Input.Height, d.Input.Scale = 2*usual.Width, 2*usual.Height, 2*usual.Scale
	d.Frame()
	d.writePicture(filepath.Join(dir, name+"-200.png"))
	d.Input.Width, d.Input.Height, d.Input.Scale = usual.Width, usual.Height, usual.Scale
	d.Frame()
}

func (d *Driver) writePicture(path string) {
	d.t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, d.Picture()); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		d.t.Fatal(err)
	}
}

// Rasterise blends a draw list over a picture, as the GPU does.
func Rasterise(onto *image.RGBA, list *toolkit.DrawList) {
	quads := list.Quads()
	for _, b := range list.Batches {
		for _, q := range quads[b.First : b.First+b.Count] {
			triangle(onto, b.Texture.Pixels, q[0], q[1], q[2])
			triangle(onto, b.Texture.Pixels, q[0], q[2], q[3])
		}
	}
}

// subpixels is the grid that corners are rounded to, so that a shared edge is tested exactly.
const subpixels = 256

type gridPoint struct{ x, y int64 }

func onGrid(v toolkit.Vertex) gridPoint {
	return gridPoint{int64(math.Round(float64(v.X) * subpixels)), int64(math.Round(float64(v.Y) * subpixels))}
}

// edge returns twice the area of a triangle, and whether p is on the inner side of the edge from a to b. A point on
// the edge belongs to just one of the two triangles that share it.
func edge(a, b, p gridPoint) (area int64, inside bool) {
	area = (b.x-a.x)*(p.y-a.y) - (b.y-a.y)*(p.x-a.x)
	return area, area > 0 || area == 0 && (b.y < a.y || b.y == a.y && b.x > a.x)
}

func triangle(onto, texture *image.RGBA, a, b, c toolkit.Vertex) {
	pa, pb, pc := onGrid(a), onGrid(b), onGrid(c)
	area, _ := edge(pa, pb, pc)
	if area == 0 {
		return
	}
	if area < 0 {
		b, c, pb, pc, area = c, b, pc, pb, -area
	}
	box := image.Rect(int(min(a.X, b.X, c.X)), int(min(a.Y, b.Y, c.Y)), int(max(a.X, b.X, c.X))+1, int(max(a.Y, b.Y, c.Y))+1)
	box = box.Intersect(onto.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := gridPoint{int64(x)*subpixels + subpixels/2, int64(y)*subpixels + subpixels/2}
			wa, inA := edge(pb, pc, p)
			wb, inB := edge(pc, pa, p)
			wc, inC := edge(pa, pb, p)
			if !inA || !inB || !inC {
				continue
			}
			mix := func(a, b, c float32) float64 {
				return (float64(a)*float64(wa) + float64(b)*float64(wb) + float64(c)*float64(wc)) / float64(area)
			}
			channel := func(a, b, c uint8) float64 { return mix(float32(a), float32(b), float32(c)) / 255 }
			alpha := channel(a.Color.A, b.Color.A, c.Color.A)
			tint := [4]float64{channel(a.Color.R, b.Color.R, c.Color.R), channel(a.Color.G, b.Color.G, c.Color.G), channel(a.Color.B, b.Color.B, c.Color.B), 1}
			texel := sample(texture, mix(a.U, b.U, c.U), mix(a.V, b.V, c.V))
			pixel := onto.Pix[onto.PixOffset(x, y):][:4]
			for i := range pixel {
				pixel[i] = uint8(min(texel[i]*tint[i]*alpha+float64(pixel[i])*(1-texel[3]/255*alpha)+0.5, 255))
			}
		}
	}
}

func sample(texture *image.RGBA, u, v float64) (texel [4]float64) {
	left, top := math.Floor(u-0.5), math.Floor(v-0.5)
	across, down := u-0.5-left, v-0.5-top
	for corner, weight := range [4]float64{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down} {
		x := max(0, min(int(left)+corner%2, texture.Rect.Dx()-1))
		y := max(0, min(int(top)+corner/2, texture.Rect.Dy()-1))
		for i, value := range texture.Pix[texture.PixOffset(x, y):][:4] {
			texel[i] += weight * float64(value)
		}
	}
	return texel
}
