//go:build cgo && linux

package view

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// realWindow works a window through the X server, and finds its widgets by name.
type realWindow struct {
	*gameWindow
	t  *testing.T
	id string
}

func (w *realWindow) xdotool(format string, args ...any) {
	w.t.Helper()
	err := exec.CommandContext(w.t.Context(), "xdotool", strings.Fields(fmt.Sprintf(format, args...))...).Run()
	if err != nil {
		w.t.Fatalf("xdotool %s: %v", format, err)
	}
}

// await runs frames until something is so. The limit is only there so that a failure does not hang.
func (w *realWindow) await(what string, done func() bool) {
	w.t.Helper()
	for limit := time.Now().Add(time.Minute); !done(); {
		glfw.PollEvents()
		if err := w.frame(0.05); err != nil {
			w.t.Fatal(err)
		}
		if time.Now().After(limit) {
			w.t.Fatalf("%s did not happen; the screen shows %v", what, w.Inspect().Texts)
		}
	}
}

func (w *realWindow) find(window, name string) (box toolkit.Rect) {
	w.t.Helper()
	w.await("the widget "+window+"/"+name, func() bool {
		for _, widget := range w.Inspect().Widgets {
			if widget.Window == window && widget.Name == name {
				box = widget.Rect
			}
		}
		return !box.Empty()
	})
	return box
}

func (w *realWindow) moveTo(at toolkit.Point) string {
	pixel := at.Mul(w.Scale())
	return fmt.Sprintf("mousemove --window %s %.0f %.0f", w.id, pixel[0], pixel[1])
}

func (w *realWindow) click(window, name string) {
	w.t.Helper()
	w.xdotool("%s click 1", w.moveTo(w.find(window, name).Centre()))
}

func TestARealMouseAndKeyboardClickDragAndType(t *testing.T) {
	screentest.Claim(t)
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("xdotool is not installed")
	}
	o := Options{Cache: baked.World(t, worldtest.Village(t)), Width: 640, Height: 400, Radius: 1, NoAudio: true, Settings: filepath.Join(t.TempDir(), "acplay.toml")}
	if err := os.WriteFile(o.Settings, []byte("[overlay]\nscale = 0.75\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := withClient(&o, func(c *client.Client) error {
		return withGameWindow(c, o, func(p *gameWindow) error {
			clickDragAndType(&realWindow{gameWindow: p, t: t})
			return nil
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	if layout, err := os.ReadFile(strings.Replace(o.Settings, ".toml", ".layout.json", 1)); !strings.Contains(string(layout), `"Options"`) {
		t.Errorf("the layout is %q, %v", layout, err)
	}
}

func clickDragAndType(w *realWindow) {
	w.id = screentest.FindWindow(w.t, os.Getpid(), "acplay")
	w.xdotool("windowfocus --sync %s key F7", w.id)
	before := w.find("Options", "")
	title := toolkit.Point{before.Centre()[0], before.Y + 14}
	w.xdotool("%s mousedown 1 %s mouseup 1", w.moveTo(title), w.moveTo(title.Sub(toolkit.Point{80, 20})))
	w.await("the drag", func() bool { return before.X-w.find("Options", "").X > 78 && !w.IsPressed() })

	w.click("Options", "World")
	w.click("Options", "Go to")
	w.xdotool("type a8xb3")
	w.xdotool("key Left Left BackSpace ctrl+a ctrl+x ctrl+v KP_Enter")
	w.await("going there", func() bool { return w.Client.Player().Position.Cell.Landblock() == 0xA8B3 })
	if copied := glfw.GetClipboardString(); copied != "a8b3" {
		w.t.Errorf("the clipboard holds %q", copied)
	}
	if heading := w.Client.Player().Position.Heading(); heading != 0 {
		w.t.Errorf("typing an A turned the player to %v", heading)
	}
	w.click("Options", "Close")
	w.await("closing", func() bool { return !w.IsOpen("Options") })
}
