//go:build cgo

package view

import (
	"cmp"
	"context"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
	"github.com/derethkit/derethkit/runtime/internal/present/senses"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

func shoot(ctx context.Context, g *game.Game, o Options) (picture *image.NRGBA, err error) {
	chosen := settings.Default()
	o.Width, o.Height = cmp.Or(o.Width, int(chosen.Width)), cmp.Or(o.Height, int(chosen.Height))
	o.override(&chosen)
	if o.Overhead > 0 {
		half := o.Overhead / 2 * max(1, float32(o.Height)/float32(o.Width))
		chosen.Distance = float64(min(MaxObjectRadius, int(half/space.BlockSize)+1))
		chosen.ObjectDistance = chosen.Distance
	}
	distances := distancesOf(&chosen)
	err = withWindow(g, nil, &chosen, func(_ *glfw.Window, r *render.Renderer) (err error) {
		from, err := senses.New(g, senses.Options{Recording: o.AudioOut, Radius: distances.Objects, Warn: o.Warn})
		if err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, from.Close()) }()
		if err := cmp.Or(from.Wait(ctx, o.Wait.Seconds()), r.WaitLoaded(ctx, g.Player.Cell.Landblock(), g.EyeCell)); err != nil {
			return err
		}
		scene := &render.Scene{Width: o.Width, Height: o.Height, Overhead: o.Overhead}
		setScene(scene, g, from, &chosen)
		picture, err = r.Capture(scene)
		return err
	})
	return picture, err
}
