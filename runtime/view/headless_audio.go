package view

import (
	"cmp"
	"context"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/engine"
	"github.com/derethkit/derethkit/runtime/internal/present/senses"
)

// withAudioOut gives use a function to call after each step, which records what the player would hear.
func withAudioOut(ctx context.Context, c *client.Client, o Options, use func(stepped func() error) error) (err error) {
	if o.AudioOut == "" {
		return use(nil)
	}
	inside := engine.Of(c)
	seeking := func() bool { return inside.Deck != nil && inside.Deck.Seeking() }
	audio, err := senses.New(inside.Game, senses.Options{
		Recording: o.AudioOut, Radius: cmp.Or(o.ObjectRadius, DefaultObjectRadius), Warn: o.warn, Skipping: seeking,
	})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, audio.Close()) }()
	last := c.Time()
	return use(func() error {
		seconds := (c.Time() - last).Seconds()
		last = c.Time()
		if deck := inside.Deck; deck != nil && deck.Paused {
			seconds = 0
		} else if deck != nil {
			seconds *= deck.Speed
		}
		if inside.Session != nil {
			audio.Follow(inside.Session)
		}
		// A replay at full speed would otherwise pass a place before its sounds have loaded.
		if err := audio.Stage.WaitLoaded(ctx, inside.Game.Player.Cell.Landblock()); err != nil && ctx.Err() == nil {
			return err
		}
		return audio.Step(seconds)
	})
}
