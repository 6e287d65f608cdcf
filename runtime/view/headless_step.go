package view

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
)

// withAfterStep gives use a function to call after each step of a headless client, for the traces and the recording of
// sound. There is a camera only if one of those needs it.
func withAfterStep(ctx context.Context, c *client.Client, o Options, use func(stepped func() error) error) (err error) {
	trace := newTracer(o)
	if o.AudioOut == "" && !slices.Contains(trace.systems, "camera") {
		return use(func() error {
			trace.write(c.Scene(), nil)
			return nil
		})
	}
	eye := viewpoint.New(c.Scene())
	var av *audiovisual.System
	if o.AudioOut != "" {
		av, err = audiovisual.New(c, eye, audiovisual.Options{Recording: o.AudioOut, Radius: cmp.Or(o.ObjectRadius, DefaultObjectRadius), Warn: o.warn})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, av.Close()) }()
	}
	last := c.Time()
	return use(func() error {
		seconds := (c.Time() - last).Seconds()
		last = c.Time()
		eye.Follow(c.Scene(), camera.Adjustment{}, seconds)
		trace.write(c.Scene(), eye)
		if av == nil {
			return nil
		}
		// A replay at full speed would otherwise pass a place before its sounds have loaded.
		if err := av.Effects.WaitLoaded(ctx, eye.Player().Cell.Landblock()); err != nil && ctx.Err() == nil {
			return err
		}
		return av.Step(seconds)
	})
}
