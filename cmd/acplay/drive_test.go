//go:build cgo && linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// window drives a running acplay with real key and mouse events. It reads the outcome from the title and the traces.
type window struct {
	t      *testing.T
	id     string
	cmd    *exec.Cmd
	mutex  sync.Mutex
	traces traces
}

// traces is the latest line of three systems.
type traces struct {
	physics, camera, motion trace
	ticks                   int
}

type trace struct {
	Trace, Kind, Stance string
	Pos                 mgl32.Vec3
	Heading, Distance   float64
	Grounded, Busy      bool
}

func openWindow(t *testing.T, args ...string) *window {
	t.Helper()
	screentest.Claim(t)
	usual := []string{"--size", "320x180", "--radius", "2", "--for", "120s", "--json", "--trace", "camera,motion,physics"}
	w := &window{t: t, cmd: program(t, nil, append(usual, args...)...)}
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("xdotool is not installed")
	}
	var warnings strings.Builder
	w.cmd.Stderr = &warnings
	out, err := w.cmd.StdoutPipe()
	if err = cmp.Or(err, w.cmd.Start()); err != nil {
		t.Fatal(err)
	}
	go w.read(out)
	t.Cleanup(func() {
		_ = w.cmd.Wait() // the test's context has ended it
		if t.Failed() {
			t.Logf("acplay said: %s", warnings.String())
		}
	})
	w.id = screentest.FindWindow(t, w.cmd.Process.Pid, `acplay.*\[`)
	w.xdotool("windowfocus", "--sync", w.id, "mousemove", "--window", w.id, "20", "20")
	return w
}

func (w *window) read(out io.Reader) {
	for decoder := json.NewDecoder(out); ; {
		var line trace
		if decoder.Decode(&line) != nil {
			return
		}
		w.mutex.Lock()
		switch line.Trace {
		case "camera":
			w.traces.camera = line
		case "motion":
			w.traces.motion = line
		default:
			w.traces.physics = line
			w.traces.ticks++
		}
		w.mutex.Unlock()
	}
}

func (w *window) latest() traces {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.traces
}

func (w *window) xdotool(args ...string) string {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.t.Context(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "xdotool", args...).Output()
	if err != nil {
		w.t.Fatalf("xdotool %v: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func (w *window) position() space.Position {
	w.t.Helper()
	_, loc, _ := strings.Cut(w.xdotool("getwindowname", w.id), "0x")
	place, err := space.ParsePlace("0x" + loc)
	if err != nil {
		w.t.Fatal(err)
	}
	return place.Position
}

// await waits for something to come true. The limit is only there so that a failure does not hang.
func (w *window) await(what string, done func() bool) {
	w.t.Helper()
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); {
		if done() {
			return
		}
		time.Sleep(15 * time.Millisecond)
	}
	w.t.Fatalf("%s did not happen; the player is at %v, and the traces are %+v", what, w.position(), w.latest())
}

// hold keeps a key down until the player gets somewhere.
func (w *window) hold(key string, arrived func(space.Position) bool) {
	w.t.Helper()
	w.xdotool("keydown", key)
	defer w.xdotool("keyup", key)
	w.await("arriving with "+key, func() bool { return arrived(w.position()) })
}

// ticks waits for the game to play on for a while.
func (w *window) ticks(n int) traces {
	w.t.Helper()
	until := w.latest().ticks + n
	w.await("a tick", func() bool { return w.latest().ticks >= until })
	return w.latest()
}

func TestRealKeysWalkTurnAndFly(t *testing.T) {
	w := openWindow(t, "--cache", baked.World(t, worldtest.Demo(t)))
	start := w.position()
	if start.Cell.Landblock() != 0xA9B4 {
		t.Fatalf("the game starts at %v, not in the village", start)
	}
	w.hold("w", func(p space.Position) bool { return p.Origin[1] > start.Origin[1]+3 })
	w.hold("d", func(p space.Position) bool { return p.Heading() > 10 && p.Heading() < 180 })
	w.xdotool("key", "f")
	w.hold("space", func(p space.Position) bool { return p.Origin[2] > start.Origin[2]+50 })
	w.hold("w", func(p space.Position) bool { // far enough for the village to be evicted
		return space.Offset(0xA9B4, p.Cell.Landblock()).Len() >= 5*space.BlockSize
	})
}

func TestRealKeysJumpAndEnterAHouse(t *testing.T) {
	const innDoorstep = "0xA9B4001D [91 109 48] 0.707107 0 0 0.707107"
	w := openWindow(t, "--cache", baked.World(t, worldtest.Village(t)), "--at", innDoorstep, "--jump-skill", "5000")
	w.xdotool("keydown", "space", "sleep", "1", "keyup", "space")
	w.hold("shift", func(p space.Position) bool { return p.Origin[2] > 52 }) // higher than the default skill jumps
	w.hold("w", func(p space.Position) bool { return p.Cell == 0xA9B40101 })
}

func TestEachTurnAndOrbitGoesTheRightWayOnTheCompass(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	for preset, moves := range map[string][]struct {
		down, up   string
		body, view float64 // the sign of each one's turn, with clockwise positive
	}{
		"default": {
			{"keydown d", "keyup d", 1, 1}, {"keydown a", "keyup a", -1, -1}, {"keydown Right", "keyup Right", 1, 1}, {"keydown Left", "keyup Left", -1, -1},
			{"keydown period", "keyup period", 0, 1}, {"keydown comma", "keyup comma", 0, -1},
			{"mousedown 3 sleep 0.3 mousemove_relative 60 0 sleep 0.1 mousemove_relative 60 0", "mouseup 3", 0, 1},
		},
		"retail": {
			{"keydown KP_Right", "keyup KP_Right", 0, 1}, {"keydown KP_Left", "keyup KP_Left", 0, -1},
			{"mousedown 2 sleep 0.3 mousemove_relative -- -60 0 sleep 0.1 mousemove_relative -- -60 0", "mouseup 2", 0, -1},
		},
	} {
		t.Run(preset, func(t *testing.T) {
			w := openWindow(t, "--cache", dir, "--keys", preset)
			before := w.ticks(2)
			if before.physics.Heading != 0 || before.camera.Heading != 0 || !before.physics.Grounded {
				t.Fatalf("the game does not start facing north: %+v", before)
			}
			for _, m := range moves {
				w.xdotool(strings.Fields(m.down)...)
				w.await(m.down, func() bool { return math.Abs(math.Remainder(w.latest().camera.Heading-before.camera.Heading, 360)) > 4 })
				early := w.latest()
				w.xdotool(strings.Fields(m.up)...)
				after := w.ticks(30)
				body := math.Remainder(early.physics.Heading-before.physics.Heading, 360)
				view := math.Remainder(early.camera.Heading-before.camera.Heading, 360)
				stayed := math.Remainder(after.camera.Heading-before.camera.Heading, 360)
				if view*m.view <= 0 || math.Abs(stayed) < 3 || float64(cmp.Compare(math.Round(body), 0)) != m.body {
					t.Errorf("%s turned the body by %.0f and the view by %.0f, which settled at %.0f", m.down, body, view, stayed)
				}
				before = after
			}
		})
	}
}

func TestRealKeysDrawAttackAndSheathe(t *testing.T) {
	const peace, sword = "0x8000003D", "0x8000003E"
	w := openWindow(t, "--cache", baked.World(t, worldtest.Village(t)))
	press := func(key, stance string) {
		w.xdotool("key", key)
		w.await(key, func() bool { return w.latest().motion.Busy })
		w.await("the end of "+key, func() bool { return !w.latest().motion.Busy && w.latest().motion.Stance == stance })
	}
	w.ticks(2)
	press("grave", sword)
	press("e", sword)
	press("grave", peace)
}

func TestLostFocusATinyWindowAndAHiddenOneDoNoHarm(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	other := openWindow(t, "--cache", dir)
	w := openWindow(t, "--cache", dir)
	start := w.ticks(1).physics.Pos
	w.xdotool("key", "F1", "F2", "F4", "F5", "F6", "keydown", "w")
	defer w.xdotool("keyup", "w")
	w.await("running", func() bool { return w.latest().physics.Pos[1] > start[1]+1 })
	other.xdotool("windowfocus", "--sync", other.id)
	if stopped, later := w.ticks(30).physics.Pos, w.ticks(10).physics.Pos; later.Sub(stopped).Len() > 0.01 {
		t.Errorf("without the focus the player ran on from %v to %v", stopped, later)
	}
	w.xdotool("windowsize", w.id, "1", "1")
	w.ticks(5)
	w.xdotool("windowunmap", "--sync", w.id)
	w.ticks(5)
	w.xdotool("keyup", "w", "windowmap", "--sync", w.id, "windowsize", w.id, "320", "180", "windowfocus", "--sync", w.id)
	w.hold("s", func(p space.Position) bool { return p.Origin[1] < start[1] })
}

func TestKeysAndTheWheelActAndSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "acplay.toml")
	w := openWindow(t, "--cache", baked.World(t, worldtest.Village(t)), "--settings", path, "--size", "400x500", "--keys", "retail")
	w.xdotool("key", "F2")
	w.await("the next camera", func() bool { return w.latest().camera.Kind == "follow" })
	w.xdotool("key", "Return", "type", "/tele a8b3\r")
	w.await("going there", func() bool { return w.position().Cell.Landblock() == 0xA8B3 })
	if heading := w.ticks(3).physics.Heading; heading != 0 {
		t.Errorf("typing an A turned the player to %v", heading)
	}
	w.xdotool("click", "--repeat", "3", "5", "key", "KP_Multiply", "ctrl+F9")
	w.await("zooming out", func() bool { return w.latest().camera.Distance > 4 })
	w.ticks(3)
	w.xdotool("key", "shift+Escape")
	if err := w.cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	for _, want := range []string{`kind = "follow"`, "chase = 0.18", `preset = "default"`, "distance = 25"} { // flags are not saved
		if !bytes.Contains(saved, []byte(want)) {
			t.Errorf("the file lacks %s (%v):\n%s", want, err, saved)
		}
	}
	if shots, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "screenshots", "*.png")); len(shots) != 1 || conformance.Picture(t, shots[0]).Bounds().Dx() != 400 {
		t.Errorf("the screenshots are %v", shots)
	}
}
