//go:build cgo

package view

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/render"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
)

func shoot(ctx context.Context, c *client.Client, o Options) (picture *image.NRGBA, err error) {
	chosen := settings.Default()
	o.Width, o.Height = cmp.Or(o.Width, int(chosen.Width)), cmp.Or(o.Height, int(chosen.Height))
	o.override(&chosen)
	if o.Overhead > 0 {
		half := o.Overhead / 2 * max(1, float32(o.Height)/float32(o.Width))
		chosen.Distance = float64(min(MaxObjectRadius, int(half/space.BlockSize)+1))
		chosen.ObjectDistance = chosen.Distance
	}
	distances := distancesOf(&chosen)
	err = withWindow(c, nil, &chosen, func(_ *glfw.Window, r *render.Renderer) (err error) {
		eye := viewpoint.New(c.Scene())
		av, err := audiovisual.New(c, eye, audiovisual.Options{Recording: o.AudioOut, Radius: distances.Objects, Warn: o.Warn})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, av.Close()) }()
		if err := av.Run(ctx, o.Wait); err != nil {
			return err
		}
		if err := r.WaitLoaded(ctx, eye.Player().Cell.Landblock(), eye.EyeCell); err != nil {
			return err
		}
		scene := &render.Scene{Width: o.Width, Height: o.Height, Overhead: o.Overhead}
		setScene(scene, c.Scene(), eye, av, &chosen)
		picture, err = r.Capture(scene)
		return err
	})
	return picture, err
}
