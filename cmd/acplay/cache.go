package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/runtime/view"
)

// currentCache returns the folder of the cache to read. If dats are named or found, acbake first brings it up to date.
func (g *globals) currentCache(cmd *cobra.Command) (string, error) {
	return refresh.Cache(cmd, g.cache, g.dats, refresh.ByAcbake)
}

// prepare returns the cache to play, or "" if the player has left. Only a person at a window is asked anything.
func (f *playFlags) prepare(cmd *cobra.Command, g *globals, o view.Options) (string, error) {
	if f.headless || f.limit != 0 {
		return g.currentCache(cmd)
	}
	target, err := refresh.Find(g.cache, g.dats)
	if err != nil {
		return "", err
	}
	choose := !target.Fixed && target.Dats == "" && o.Login == nil
	cache, err := view.Prepare(cmd.Context(), view.PrepareOptions{
		Cache: target.Cache, Dats: target.Dats, Fixed: target.Fixed, Choose: choose, Warn: o.Warn,
	})
	if errors.Is(err, view.ErrNoWindow) {
		return g.currentCache(cmd)
	}
	return cache, err
}
