//go:build cgo && linux

package render

import (
	"image"
	"math"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	landSide        = 256 // pixels
	grassland, snow = 1, 15
)

// landOf replaces the demo's landblocks with an area whose vertices come from their places in the world.
func landOf(t testing.TB, area space.Area, vertex func(x, y int) (uint8, space.Sample)) worldtest.World {
	w := worldtest.Demo(t)
	w[dat.Cell] = map[space.ID][]byte{}
	worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) { r.SceneInfo.SceneTypes = nil })
	for block := range area.Landblocks() {
		r := &record.LandBlock{Header: record.Header{ID: block.TerrainID()}}
		for i := range r.Heights {
			r.Heights[i], r.Terrain[i] = vertex(block.X()*space.BlockCells+i/blockSide, block.Y()*space.BlockCells+i%blockSide)
		}
		w.Put(t, dat.Cell, r)
	}
	return w
}

// landFixture draws a landscape alone, without fog, on magenta.
type landFixture struct {
	t testing.TB
	*landscape
	origin     space.Landblock
	projection mgl32.Mat4
	inView     frustum
	uniforms   uint32
}

func newLandFixture(t testing.TB, dir string, radius int) *landFixture {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Skip("no display; 'make test' runs this under Xvfb")
	}
	s := &landFixture{t: t}
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	s.must(glfw.Init())
	t.Cleanup(glfw.Terminate)
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1, glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.Visible: glfw.False,
	} {
		glfw.WindowHint(hint, value)
	}
	window, err := glfw.CreateWindow(16, 16, "test", nil, nil)
	s.must(err)
	window.MakeContextCurrent()
	s.must(gl.InitWithProcAddrFunc(glfw.GetProcAddress))

	var name uint32
	gl.GenFramebuffers(1, &name)
	gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	for attachment, format := range map[uint32]uint32{gl.COLOR_ATTACHMENT0: gl.RGBA8, gl.DEPTH_ATTACHMENT: gl.DEPTH_COMPONENT24} {
		gl.GenRenderbuffers(1, &name)
		gl.BindRenderbuffer(gl.RENDERBUFFER, name)
		gl.RenderbufferStorage(gl.RENDERBUFFER, format, landSide, landSide)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, name)
	}
	gl.GenBuffers(1, &name)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, name)
	s.uniforms = name

	w, err := world.Open(dir)
	s.must(err)
	t.Cleanup(func() { _ = w.Cache.Close() })
	s.landscape, err = newLandscape(w, newStaging(), radius)
	s.must(err)
	for _, l := range s.streamers() {
		t.Cleanup(l.Close)
	}
	return s
}

func (s *landFixture) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *landFixture) waitLoaded(origin space.Landblock) {
	s.origin = origin
	for _, l := range s.streamers() {
		l.SetCentre(origin)
		s.must(l.WaitLoaded(s.t.Context()))
	}
}

// aim fits so many metres around a point into the view, between the planes that the game uses.
func (s *landFixture) aim(eye, at mgl32.Vec3, metres float32) {
	fov := 2 * math.Atan(float64(metres/2/at.Sub(eye).Len()))
	s.projection = mgl32.Perspective(float32(fov), 1, 0.15, 1.5*float32(s.radius*space.BlockSize)+2000).Mul4(mgl32.LookAtV(eye, at, mgl32.Vec3{0, 0, 1}))
	s.inView = frustumOf(s.projection)
}

func (s *landFixture) look(eye, at mgl32.Vec3, metres float32) *image.NRGBA {
	s.aim(eye, at, metres)
	return s.readPixels(eye)
}

// readPixels has its bottom row first.
func (s *landFixture) readPixels(eye mgl32.Vec3) *image.NRGBA {
	s.t.Helper()
	fillBuffer(gl.UNIFORM_BUFFER, s.uniforms, []frameUniforms{{
		ViewProjection: s.projection, Eye: eye.Vec4(1), SunDirection: mgl32.Vec4{0.6, 0, 0.8},
		SunLight: mgl32.Vec4{0.6, 0.6, 0.6}, LandAmbient: mgl32.Vec4{0.4, 0.4, 0.4},
	}}, gl.STREAM_DRAW)
	gl.Viewport(0, 0, landSide, landSide)
	gl.ClearColor(1, 0, 1, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	s.inView = frustumOf(s.projection)
	s.prepare(s.origin, &s.inView)
	calls := s.draw()
	img := image.NewNRGBA(image.Rect(0, 0, landSide, landSide))
	gl.ReadPixels(0, 0, landSide, landSide, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix))
	if code := gl.GetError(); code != gl.NO_ERROR || calls > 3 {
		s.t.Fatalf("%d draw calls, and OpenGL's error is 0x%X", calls, code)
	}
	return img
}

// backgroundPixels counts the pixels of the background.
func backgroundPixels(img *image.NRGBA) (n int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if [3]uint8(img.Pix[i:]) == [3]uint8{255, 0, 255} {
			n++
		}
	}
	return n
}

func meanOf(img *image.NRGBA, part image.Rectangle) (mean mgl32.Vec3) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			c := img.NRGBAAt(x, y)
			mean = mean.Add(mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)})
		}
	}
	return mean.Mul(1 / float32(part.Dx()*part.Dy()))
}

// BenchmarkLandscape measures choosing the patches, standing still and in the frame that crosses a border.
func BenchmarkLandscape(b *testing.B) {
	dir := baked.World(b, landOf(b, space.Area{Min: 0x0000, Max: 0x3F3F}, rough))
	open := func(b *testing.B) *landFixture {
		s := newLandFixture(b, dir, 25)
		s.waitLoaded(0x2020)
		s.aim(mgl32.Vec3{96, 96, 150}, mgl32.Vec3{1096, 196, 100}, 2000)
		return s
	}
	b.Run("prepare", func(b *testing.B) {
		for s := open(b); b.Loop(); {
			s.prepare(s.origin, &s.inView)
		}
	})
	b.Run("cross", func(b *testing.B) {
		s := open(b)
		for i := 0; b.Loop(); i++ {
			s.origin = space.Landblock(0x1C+max(i%16-8, 8-i%16))<<8 | 0x20
			for _, l := range s.streamers() {
				l.SetCentre(s.origin)
			}
			s.prepare(s.origin, &s.inView)
			b.StopTimer()
			s.waitLoaded(s.origin)
			b.StartTimer()
		}
	})
}
