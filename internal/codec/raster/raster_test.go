package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

var (
	red, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	// northwards sees 2 m by 2 m at a distance of 1 m.
	northwards = Camera{Target: mgl32.Vec3{0, 1, 0}, FieldOfView: 90}
	size       = image.Pt(32, 32)
)

func quad(centre, right, up mgl32.Vec3, m Material) Instance {
	var vertices []Vertex
	for _, c := range []mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		vertices = append(vertices, Vertex{Position: centre.Add(right.Mul(c[0])).Add(up.Mul(c[1])), UV: mgl32.Vec2{(c[0] + 1) / 2, (1 - c[1]) / 2}})
	}
	m.Luminosity = 1
	return Instance{Mesh: NewMesh(vertices, []Batch{{&m, []uint32{0, 1, 2, 0, 2, 3}}}), Transform: mgl32.Ident4()}
}

func board(distance, half float32, m Material) Instance {
	return quad(mgl32.Vec3{0, distance, 0}, mgl32.Vec3{half, 0, 0}, mgl32.Vec3{0, 0, half}, m)
}

func column(colors ...color.Color) *Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 8*len(colors)))
	for y := range picture.Rect.Dy() {
		picture.Set(0, y, colors[y/8])
	}
	return NewTexture(picture, false, 64).Clamped()
}

func draw(instances ...Instance) *image.RGBA {
	return new(Renderer).Draw(&Scene{Instances: instances, Sun: mgl32.Vec3{0, 0, 1}}, northwards, size)
}

func wantPixel(t *testing.T, picture *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	got := picture.RGBAAt(x, y)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 } // 8-bit blending rounds down
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
		t.Errorf("pixel %d, %d is %v, want %v", x, y, got, want)
	}
}

func TestTheNearestFrontFaceShows(t *testing.T) {
	near, far := board(2, 1, Material{Paint: ColorOf(red)}), board(4, 8, Material{Paint: ColorOf(blue)})
	back := quad(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{-9, 0, 0}, mgl32.Vec3{0, 0, 9}, Material{Paint: ColorOf(color.White)})
	behind := quad(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{-9, 0, 0}, mgl32.Vec3{0, 0, 9}, Material{Paint: ColorOf(color.White)})
	for _, picture := range []*image.RGBA{draw(near, far, back, behind), draw(behind, back, far, near)} {
		for i := range size.X * size.Y {
			want, at := blue, image.Pt(i%size.X, i/size.X)
			if at.In(image.Rect(8, 8, 24, 24)) {
				want = red
			}
			wantPixel(t, picture, at.X, at.Y, want)
		}
	}
	var r Renderer
	r.DrawPreview(&Scene{Instances: []Instance{near}}, northwards, size)
	if point, _ := r.PointAt(8, 23); !point.ApproxEqualThreshold(mgl32.Vec3{-0.9375, 2, -0.9375}, 1e-5) {
		t.Errorf("the board's lower left pixel shows %v", point)
	}
	if _, shows := r.PointAt(0, 0); shows {
		t.Error("the backdrop has a point")
	}
	near.DepthBias = 1.5
	wantPixel(t, draw(near, far), 16, 16, blue)
}

// The floor runs from 4 m behind the eye to 8 m ahead, so its halves meet 2 m ahead, which is row 24.
func TestAFloorThatPassesTheEyeIsTexturedInPerspective(t *testing.T) {
	picture := draw(quad(mgl32.Vec3{0, 2, -1}, mgl32.Vec3{50, 0, 0}, mgl32.Vec3{0, 6, 0}, Material{Paint: column(red, blue)}))
	wantPixel(t, picture, 16, 17, color.RGBA{})
	wantPixel(t, picture, 16, 21, red)
	wantPixel(t, picture, 16, 28, blue)
	wantPixel(t, picture, 0, 31, blue)
}

func TestEachBlend(t *testing.T) {
	wall := board(4, 8, Material{Paint: ColorOf(blue)})
	holed := draw(board(1, 1, Material{Paint: column(red, color.Transparent), Blend: Cutout}), wall)
	wantPixel(t, holed, 16, 4, red)
	wantPixel(t, holed, 16, 28, blue)
	glass := Material{Paint: ColorOf(red), Blend: Translucent, Opacity: 0.5}
	picture := draw(board(1, 1, glass), wall)
	for i := range size.X { // the diagonal that the two triangles share is blended once
		wantPixel(t, picture, i, size.Y-1-i, color.RGBA{127, 0, 127, 255})
	}
	wantPixel(t, draw(board(5, 9, glass), wall), 16, 16, blue)
	wantPixel(t, draw(board(1, 1, Material{Paint: ColorOf(red), Blend: Additive, Opacity: 1}), wall), 16, 16, color.RGBA{255, 0, 255, 255})
}

func TestAFarTextureShowsItsMean(t *testing.T) {
	if got := column(red, blue).Sample(0.5, 0.1, 16); got != ColorOf(color.RGBA{128, 0, 128, 255}) {
		t.Errorf("got %08X", got)
	}
}

func TestAPortraitFindsTheSideThatShows(t *testing.T) {
	for _, sides := range [][2]mgl32.Vec3{{{3, 0, 0}, {0, 0, 3}}, {{-3, 0, 0}, {0, 0, 3}}, {{3, 0, 0}, {0, -3, 0}}, {{0, 0, 3}, {0, 3, 0}}} {
		model := []Instance{quad(mgl32.Vec3{40, 0, 7}, sides[0], sides[1], Material{Paint: ColorOf(red)})}
		camera, ok := FitCamera(model)
		if !ok {
			t.Fatalf("%v has no portrait", sides)
		}
		picture := new(Renderer).Draw(ModelScene(model, camera), camera, size)
		wantPixel(t, picture, 16, 16, red)
		for i := range size.X {
			if picture.RGBAAt(0, i) == red || picture.RGBAAt(i, 0) == red {
				t.Fatalf("%v is cut off", sides)
			}
		}
	}
	if _, ok := FitCamera(nil); ok {
		t.Error("nothing has a portrait")
	}
}

func TestOddNumbersCostOnlyTheirTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []float32{float32(math.NaN()), float32(math.Inf(1)), -math.MaxFloat32, 1e-30, 0, 1, -1, 3}
	pick := func() float32 { return odd[random.IntN(len(odd))] }
	vector := func() mgl32.Vec3 { return mgl32.Vec3{pick(), pick(), pick()} }
	for range 300 {
		spoilt := board(2, 1, Material{Paint: column(blue, red), Blend: Blend(random.IntN(4)), Opacity: pick()})
		spoilt.Mesh.vertices[random.IntN(4)] = Vertex{vector(), vector(), mgl32.Vec2{pick(), pick()}}
		FitCamera([]Instance{spoilt})
		draw(spoilt)                                              // it may well cover everything, but must not panic
		spoilt.Mesh.vertices[0].Position[random.IntN(3)] = odd[0] // both triangles have this corner
		wantPixel(t, draw(spoilt, board(4, 8, Material{Paint: ColorOf(color.White)})), 16, 16, color.RGBA{255, 255, 255, 255})
	}
}
