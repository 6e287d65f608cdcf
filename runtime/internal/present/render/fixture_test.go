//go:build cgo && linux

package render

import (
	"image"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// fixture is a game at the demo's crossroads, facing north, and a renderer for it.
type fixture struct {
	t *testing.T
	*Renderer
	rig    *clienttest.Rig
	client *client.Client
	*viewpoint.Viewpoint

	// The rest is as of the latest action or step.
	World  *world.World
	Player space.Position
	Group  *cache.DayGroup
	Sky    sky.State
}

func needDisplay(t *testing.T) {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Skip("no display; 'make test' runs this under Xvfb")
	}
}

func newFixture(t *testing.T, dats worldtest.World) *fixture {
	t.Helper()
	needDisplay(t)
	return fixtureOfCache(t, baked.World(t, dats))
}

func fixtureOfCache(t *testing.T, dir string) *fixture {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	must(glfw.Init())
	t.Cleanup(glfw.Terminate)
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1, glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.Visible: glfw.False,
	} {
		glfw.WindowHint(hint, value)
	}
	window, err := glfw.CreateWindow(16, 16, "test", nil, nil)
	must(err)
	window.MakeContextCurrent()
	must(gl.InitWithProcAddrFunc(glfw.GetProcAddress))

	at, err := space.ParsePlace("0xA9B40025 [96 96 48] 1 0 0 0")
	must(err)
	s := &fixture{t: t, rig: clienttest.New(t, dir)}
	s.startAt(at, false)
	s.Renderer, err = New(s.World, Options{Distances: Distances{1, 1}})
	must(err)
	t.Cleanup(s.Close)
	must(s.WaitLoaded(t.Context(), at.Cell.Landblock(), at.Cell))
	return s
}

// startAt takes a new player, whose animation has only just begun.
func (s *fixture) startAt(place space.Place, fly bool) {
	s.client = s.rig.Offline(client.Options{At: &place, Fly: fly})
	s.Viewpoint = viewpoint.New(s.client.Scene())
	s.follow(0)
}

func (s *fixture) follow(seconds float64) {
	now := s.client.Scene()
	s.Follow(now, camera.Adjustment{}, seconds)
	s.World, s.Player, s.Group, s.Sky = now.World, now.Player.At, now.Weather.Group, now.Weather.State
	s.Figure() // which poses it
}

// Figure returns the player as it is drawn, which later steps change.
func (s *fixture) Figure() *appearance.PosedModel { return s.client.Scene().Objects.Player().Figure() }

// teleport lands at a place, or flies there if there is no room to stand.
func (s *fixture) teleport(place space.Place) error {
	err := s.client.Do(client.Teleport{Place: place}).Err()
	s.client.Do(client.Fly{On: false})
	s.follow(0)
	return err
}

// play lets go of the keys, does some actions, and plays so many sixtieths of a second.
func (s *fixture) play(frames int, actions ...client.Action) {
	s.t.Helper()
	s.client.Do(client.Controls{})
	for _, action := range actions {
		s.client.Do(action)
	}
	for range frames {
		if err := s.client.Step((time.Second + 59) / 60); err != nil {
			s.t.Fatal(err)
		}
		s.follow(1.0 / 60)
	}
}

// startEffects starts the effects, and lets the game run for some seconds.
func (s *fixture) startEffects(seconds float64) *audiovisual.System {
	s.t.Helper()
	started, err := audiovisual.New(s.client, s.Viewpoint, audiovisual.Options{Radius: s.distances.Objects})
	if err == nil {
		s.t.Cleanup(func() { _ = started.Close() })
		err = started.Run(s.t.Context(), time.Duration(seconds*float64(time.Second)))
		s.follow(0)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return started
}

// portrait looks at the player from ahead and to its right.
func (s *fixture) portrait(width, height int) *Scene {
	eye := s.Player.Apply(mgl32.Vec3{2.3, 1.3, 1.7})
	return &Scene{
		Width: width, Height: height, Player: s.Player, Entities: []Entity{{PosedModel: s.Figure(), At: s.Player, Scale: 1}}, EyeCell: s.Player.Cell,
		View:  camera.View{Eye: eye, Forward: s.Player.Apply(mgl32.Vec3{0, 0.15, 1.1}).Sub(eye).Normalize()},
		Group: s.Group, Sky: &s.Sky, Seconds: s.client.Scene().Weather.Clock.Ticks,
	}
}

func (s *fixture) capture(scene *Scene) *image.NRGBA {
	s.t.Helper()
	img, err := s.Capture(scene)
	if err != nil {
		s.t.Fatal(err)
	}
	return img
}

// differing counts the pixels in which some channel is further apart than the given amount.
func differing(a, b *image.NRGBA, by int) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		apart := func(c int) int { return max(int(a.Pix[i+c])-int(b.Pix[i+c]), int(b.Pix[i+c])-int(a.Pix[i+c])) }
		if max(apart(0), apart(1), apart(2)) > by {
			n++
		}
	}
	return n
}

// used returns how many Ts the arena holds.
func (a *arena[T]) used() uint32 {
	used := a.size
	for _, gap := range a.freeSpans {
		used -= gap.Count
	}
	return used
}
