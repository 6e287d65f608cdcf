//go:build cgo

package view

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/runtime/internal/game"
	"github.com/derethkit/derethkit/runtime/view/internal/render"
	"github.com/derethkit/derethkit/runtime/view/internal/session"
)

const (
	// uploadBudget is the time in each frame that goes to landblocks that have loaded.
	uploadBudget = 3 * time.Millisecond
	titleEvery   = 200 * time.Millisecond
	hiddenFrame  = 0.05 // seconds between frames while there is nothing to draw on
)

// player is the game in a window.
type player struct {
	*session.Session
	options  Options
	window   *glfw.Window
	renderer *render.Renderer
	titled   time.Time
}

func play(ctx context.Context, g *game.Game, o Options) error {
	s, err := session.New(g, session.Options{SettingsFile: o.Settings, Keys: o.Keys, Distance: o.Radius, Warn: o.Warn})
	if err != nil {
		return err
	}
	defer s.Save()
	o.Radius = int(s.Settings.Distance)
	return withWindow(g, o, true, func(window *glfw.Window, r *render.Renderer) (err error) {
		glfw.SwapInterval(1)
		listen(window, s)
		p := &player{Session: s, options: o, window: window, renderer: r}
		for last := time.Now(); !window.ShouldClose() && ctx.Err() == nil && err == nil; {
			glfw.PollEvents()
			now := time.Now()
			err, last = p.frame(now.Sub(last).Seconds()), now
		}
		return err
	})
}

func (p *player) frame(dt float64) error {
	requests, err := p.Frame(dt)
	p.renderer.SetRadius(int(p.Settings.Distance))
	if err = cmp.Or(err, p.renderer.Stream(p.Game.Player.Cell.Landblock(), uploadBudget)); err != nil {
		return err
	}
	if requests.Quit {
		p.window.SetShouldClose(true)
	}
	if requests.Copy != "" {
		glfw.SetClipboardString(requests.Copy)
	}
	if at := p.Game.Player; time.Since(p.titled) >= titleEvery {
		p.titled = time.Now()
		p.window.SetTitle(strings.Join(strings.Fields(fmt.Sprint("acplay ", at.MapCoordinates(), " ", at)), " "))
	}
	width, height := p.window.GetFramebufferSize()
	if min(width, height) == 0 || p.window.GetAttrib(glfw.Iconified) == glfw.True {
		glfw.WaitEventsTimeout(hiddenFrame)
		return nil
	}
	scale, _ := p.window.GetContentScale()
	if err := p.Draw(width, height, scale); err != nil {
		return err
	}
	scene := sceneOf(p.Game, p.options, width, height)
	if scene.Lines, scene.Canvas = p.Lines, &p.Canvas; requests.Screenshot {
		p.Complain(p.screenshot(scene))
	}
	p.renderer.Draw(scene)
	p.Streaming = session.Streaming(p.renderer.Figures())
	p.window.SwapBuffers()
	return nil
}

// screenshot saves the frame in a folder beside the settings, or with none beneath the current one.
func (p *player) screenshot(scene render.Scene) error {
	picture, err := p.renderer.Capture(scene)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	path := filepath.Join(filepath.Dir(p.options.Settings), "screenshots", time.Now().Format("2006-01-02_15-04-05.000")+".png")
	err = cmp.Or((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture), os.MkdirAll(filepath.Dir(path), 0o777))
	if err = cmp.Or(err, os.WriteFile(path, file.Bytes(), 0o666)); err != nil {
		return fmt.Errorf("the screenshot cannot be saved (%w); check the folder and the disk", err)
	}
	p.Toast("Saved %s", path)
	return nil
}
