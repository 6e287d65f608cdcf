//go:build cgo && linux

package view

import (
	"cmp"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
)

func TestAFrameThatLoadsNothingAllocatesNothing(t *testing.T) {
	screentest.Claim(t)
	const rainy = 2
	o := Options{
		Cache: baked.World(t, worldtest.Village(t)), Width: 32, Height: 18, Radius: 1, DayGroup: new(rainy), NoAudio: true,
		Settings: filepath.Join(t.TempDir(), "acplay.toml"),
	}
	playAt := func(p *gameWindow, loc string) error {
		place, err := space.ParsePlace(loc)
		if err = cmp.Or(err, p.Client.Do(client.Teleport{Place: place}).Err(), p.av.Run(t.Context(), 0), p.renderer.WaitLoaded(t.Context(), place.Cell.Landblock(), place.Cell)); err != nil {
			return err
		}
		meet := func() { // a capture waits for all that the frame borrows
			_, failure := p.renderer.Capture(&p.scene)
			err = cmp.Or(err, failure)
		}
		for range 20 { // in steps shorter than a flash of lightning
			err = cmp.Or(err, p.av.Run(t.Context(), time.Second/5))
			p.compose()
			meet()
		}
		circle := func() {
			for range 15 {
				err = cmp.Or(err, p.frame(0.2))
			}
		}
		for range 2 {
			circle()
			meet()
		}
		p.Complain(errors.New("a message that is too wide for the window"))
		memtest.NoAllocations(t, circle)
		return err
	}
	err := withClient(&o, func(c *client.Client) error {
		return withGameWindow(c, o, func(p *gameWindow) error {
			seeded, err := audiovisual.New(p.Client, p.View, audiovisual.Options{Radius: o.Radius, Seed: 1}) // play seeds the weather by the clock
			if err != nil {
				return err
			}
			err, p.av = p.av.Close(), seeded
			p.Press("W")
			p.Press("D")
			return cmp.Or(err, playAt(p, "0xA9B40025 [96 96 48] 1 0 0 0"), playAt(p, "0xA9B40104 [79.5 108 45.08] 1 0 0 0"))
		})
	})
	if err != nil {
		t.Fatal(err)
	}
}
