//go:build cgo

package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/view/internal/render"
	"github.com/derethkit/derethkit/runtime/view/internal/speaker"
)

func describeGraphics() (text string, err error) {
	err = withContext(Options{}, false, func(*glfw.Window) error {
		if text = render.Driver() + ", OpenGL " + render.Version(); render.InSoftware() {
			text += "; it draws in software, which is slow"
		}
		_, err := render.NewBoard()
		return err
	})
	return text, err
}

func describeAudio() (string, error) {
	const patience = 5 * time.Second
	device := speaker.Open(strings.NewReader(""))
	defer device.Close()
	select {
	case <-device.Settled():
		return "the default device opens", device.Err()
	case <-time.After(patience):
		return "", fmt.Errorf("the sound device did not open within %v; play with --no-audio", patience)
	}
}
