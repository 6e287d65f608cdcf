//go:build cgo

package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/present/render"
	"github.com/derethkit/derethkit/runtime/internal/present/speaker"
)

func describeGraphics() (text string, err error) {
	err = withContext(nil, func(*glfw.Window) error {
		limits := render.QueryLimits()
		text = render.Driver() + ", OpenGL " + render.Version()
		if render.InSoftware() {
			text += "; it draws in software, which is slow"
		}
		text += "; limits: " + limits.String()
		problem := limits.Check()
		if problem == nil {
			problem = render.LinkShaders()
		}
		if problem != nil {
			return fmt.Errorf("%w. This is %s", problem, text)
		}
		text += "; every shader links"
		return nil
	})
	return text, err
}

func describeAudio() (string, error) {
	const patience = 5 * time.Second
	device := speaker.Open(strings.NewReader(""))
	defer device.Close()
	select {
	case <-device.Ready():
		return "the default device opens", device.Err()
	case <-time.After(patience):
		return "", fmt.Errorf("the sound device did not open within %v; play with --no-audio", patience)
	}
}
