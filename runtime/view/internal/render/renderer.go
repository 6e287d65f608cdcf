//go:build cgo

package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
	"github.com/derethkit/derethkit/runtime/internal/camera"
	"github.com/derethkit/derethkit/runtime/internal/sky"
	"github.com/derethkit/derethkit/runtime/internal/stream"
	"github.com/derethkit/derethkit/runtime/internal/survey"
	"github.com/derethkit/derethkit/runtime/internal/world"
	"github.com/derethkit/derethkit/runtime/view/internal/ui"
)

// Samples is the multisampling of windows and shots.
const Samples = 4

const (
	objectRadius   = 6
	interiorRadius = 1
)

// Scene is what one frame shows. The view is in the frame of the player's landblock.
type Scene struct {
	Width, Height int
	Player        space.Position
	ShowPlayer    bool
	PlayerOpacity float32            // 1 for opaque
	Figure        *appearance.Figure // the player; nil for a stand-in
	View          camera.View
	EyeCell       space.CellID
	Overhead      float32 // metres across a map view; 0 for the ordinary one
	Group         *cache.DayGroup
	Sky           *sky.State
	Seconds       float64
	Lines         []survey.Line
	Canvas        *ui.Canvas // may be nil
}

// layer is a stream, whatever it carries.
type layer interface {
	Follow(space.Landblock)
	Take() (bool, error)
	Settle(context.Context) error
	Close()
}

// Renderer belongs to the goroutine that has the GL context, and its GL objects go with that context.
type Renderer struct {
	radius             int
	frameBuffer        uint32 // of uniforms
	landscape          *landscape
	objects            *objectPass
	overlay            *overlayPass
	figures            *figurePass
	assets             *assets
	outdoors, interior *stream.Stream[*crowd]
	layers             []layer
	player             *crowd
	skyModels          map[space.ID]*crowd
}

// New sets up drawing for a world. Terrain reaches so many landblocks, and objects too if allObjects is set.
func New(w *world.World, radius int, allObjects bool) (*Renderer, error) {
	r := &Renderer{radius: radius, assets: newAssets(w.Cache)}
	var errTerrain, errObjects, errPlayer, errSky error
	r.landscape, errTerrain = newLandscape(w, radius)
	r.objects, errObjects = newObjectPass()
	r.figures, errPlayer = newFigurePass(w.Cache)
	r.player = newStandIn()
	r.skyModels, errSky = r.assets.loadSky(w.Sky)
	if err := cmp.Or(errTerrain, errObjects, errPlayer, errSky); err != nil {
		return nil, err
	}
	var err error
	if r.overlay, err = newOverlayPass(); err != nil {
		return nil, err
	}
	gl.GenBuffers(1, &r.frameBuffer)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.frameBuffer)

	if !allObjects {
		radius = min(radius, objectRadius)
	}
	r.outdoors = stream.New(crowdLoader{r.assets, r.assets.gatherOutdoors}, radius)
	r.interior = stream.New(crowdLoader{r.assets, r.assets.gatherInterior}, interiorRadius)
	r.layers = append(r.landscape.layers(), r.interior, r.outdoors)
	return r, nil
}

// SetRadius changes how many landblocks the terrain reaches.
func (r *Renderer) SetRadius(radius int) {
	if radius != r.radius {
		r.radius = radius
		r.landscape.setRadius(radius)
		r.outdoors.SetRadius(min(radius, objectRadius))
	}
}

// Figures is what the renderer holds, and what the last frame took.
type Figures struct{ Terrains, Crowds, Waiting, Meshes, DrawCalls int }

// Figures returns the current figures.
func (r *Renderer) Figures() Figures {
	terrains, waitingTerrains := r.landscape.counts()
	crowds, waitingCrowds := r.outdoors.Counts()
	return Figures{terrains, crowds, waitingTerrains + waitingCrowds, r.objects.drawn, r.objects.calls + r.figures.calls}
}

// Close stops the background work.
func (r *Renderer) Close() {
	for _, l := range r.layers {
		l.Close()
	}
}

// Stream follows the player and uploads what has loaded, until the budget is spent.
func (r *Renderer) Stream(centre space.Landblock, budget time.Duration) error {
	deadline := time.Now().Add(budget)
	for busy := true; busy && time.Now().Before(deadline); {
		busy = false
		for _, l := range r.layers {
			l.Follow(centre)
			took, err := l.Take()
			if err != nil {
				return err
			}
			busy = busy || took
		}
	}
	return r.figures.err
}

// Settle waits until everything around a landblock is ready to draw.
func (r *Renderer) Settle(ctx context.Context, centre space.Landblock) error {
	for _, l := range r.layers {
		l.Follow(centre)
		if err := l.Settle(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Draw draws a frame.
func (r *Renderer) Draw(s Scene) {
	r.objects.drawn, r.objects.calls, r.figures.calls = 0, 0, 0
	r.drawWorld(s)
	r.overlay.draw(s)
}

func (r *Renderer) drawWorld(s Scene) {
	frame := newFrame(s, float32(r.radius*space.BlockSize))
	origin, sealed := s.Player.Cell.Landblock(), r.isSealed(s.EyeCell)
	if sealed {
		frame.darken()
	}
	gl.BindBuffer(gl.UNIFORM_BUFFER, r.frameBuffer)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(frame)), unsafe.Pointer(&frame), gl.STREAM_DRAW)
	gl.Viewport(0, 0, int32(s.Width), int32(s.Height))
	gl.ClearColor(frame.FogColor[0], frame.FogColor[1], frame.FogColor[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	if !sealed && s.Overhead == 0 {
		r.drawSky(s)
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)

	inView := frustumOf(frame.ViewProjection)
	if !sealed {
		r.landscape.prepare(origin, &inView)
		r.landscape.draw()
		r.cutTerrain(s, &inView)
		for block, c := range r.outdoors.Resident {
			r.objects.add(c.open, c.bounds, space.Offset(origin, block), &inView)
			r.objects.addMovers(c, false, s.Seconds, space.Offset(origin, block), &inView)
		}
	}
	for block, c := range r.interior.Resident {
		if !sealed || block == origin {
			r.objects.add(c.open, c.bounds, space.Offset(origin, block), &inView)
			r.objects.addMovers(c, false, s.Seconds, space.Offset(origin, block), &inView)
		}
		if block == origin && (s.Player.Cell.Indoors() || s.EyeCell.Indoors()) {
			r.objects.add(c.sealed, c.bounds, mgl32.Vec3{}, &inView)
			r.objects.addMovers(c, true, s.Seconds, mgl32.Vec3{}, &inView)
		}
	}
	r.drawWithPlayer(&s)
}

// cutTerrain wipes the ground from wherever the rooms around the eye will be drawn. The terrain has no holes, so it
// would close the stairs to a cellar.
func (r *Renderer) cutTerrain(s Scene, inView *frustum) {
	for block, c := range r.interior.Resident {
		if suite := c.suites[s.EyeCell]; suite != nil && s.Overhead == 0 {
			offset := space.Offset(s.Player.Cell.Landblock(), block)
			r.objects.add(*suite, c.bounds, offset, inView)
			gl.DepthFunc(gl.ALWAYS)
			gl.DepthRange(1, 1)
			r.objects.flush(worldShading())
			gl.DepthRange(0, 1)
			gl.DepthFunc(gl.LESS)
		}
	}
}

// isSealed reports whether the open air cannot be seen from a cell.
func (r *Renderer) isSealed(cell space.CellID) bool {
	for block, c := range r.interior.Resident {
		if block == cell.Landblock() {
			return c.sealedCells[cell]
		}
	}
	return false
}

// Capture draws a frame off screen and returns it.
func (r *Renderer) Capture(s Scene) (*image.NRGBA, error) {
	width, height := int32(s.Width), int32(s.Height)
	var targets [2]uint32 // multisampled, then resolved
	var storage [3]uint32
	gl.GenFramebuffers(2, &targets[0])
	gl.GenRenderbuffers(3, &storage[0])
	defer gl.DeleteFramebuffers(2, &targets[0])
	defer gl.DeleteRenderbuffers(3, &storage[0])
	attach := func(target, buffer, attachment, format uint32, samples int32) {
		gl.BindFramebuffer(gl.FRAMEBUFFER, target)
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
	attach(targets[1], storage[0], gl.COLOR_ATTACHMENT0, gl.RGBA8, 0)
	attach(targets[0], storage[1], gl.COLOR_ATTACHMENT0, gl.RGBA8, Samples)
	attach(targets[0], storage[2], gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, Samples)
	r.Draw(s)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, targets[1])
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, targets[1])

	picture := image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height))
	for y := range height { // GL's first row is the bottom one
		gl.ReadPixels(0, height-1-y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[int(y)*picture.Stride]))
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	if code := gl.GetError(); code != gl.NO_ERROR {
		return nil, fmt.Errorf("OpenGL failed with error 0x%X while drawing %dx%d; try a smaller size or radius", code, width, height)
	}
	return picture, r.figures.err
}
