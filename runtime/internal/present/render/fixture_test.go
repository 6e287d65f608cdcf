//go:build cgo && linux

package render

import (
	"image"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/senses"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// fixture is a game at the demo's crossroads, facing north, and a renderer for it.
type fixture struct {
	t *testing.T
	*game.Game
	*Renderer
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

	w, err := world.Open(dir)
	must(err)
	t.Cleanup(func() { _ = w.Cache.Close() })
	at, err := space.ParsePlace("0xA9B40025 [96 96 48] 1 0 0 0")
	must(err)
	s := &fixture{t: t}
	s.Game, err = game.New(w, game.Options{At: &at, Time: 0.42, Abilities: movement.Abilities{RunSkill: 200, JumpSkill: 200}})
	must(err)
	t.Cleanup(s.Game.Close)
	s.Renderer, err = New(w, Options{Distances: Distances{1, 1}})
	must(err)
	t.Cleanup(s.Renderer.Close)
	must(s.WaitLoaded(t.Context(), at.Cell.Landblock(), at.Cell))
	return s
}

// play holds an input for so many sixtieths of a second. What acts on a press acts once.
func (s *fixture) play(in game.Input, frames int) {
	s.t.Helper()
	for range frames {
		if err := s.Step(in, 1.0/60); err != nil {
			s.t.Fatal(err)
		}
		in.ToggleCombat, in.Attack, in.NextOutfit = false, false, false
	}
}

// startEffects starts the effects, and lets the game run for some seconds.
func (s *fixture) startEffects(seconds float64) *senses.Senses {
	s.t.Helper()
	started, err := senses.New(s.Game, senses.Options{Radius: s.distances.Objects})
	if err == nil {
		s.t.Cleanup(func() { _ = started.Close() })
		err = started.Wait(s.t.Context(), seconds)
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
		Group: s.Group, Sky: &s.Sky, Seconds: s.Clock.Ticks,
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
