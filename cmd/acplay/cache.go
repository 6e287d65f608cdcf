package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/view"
)

// currentCache returns the folder of the cache to read. If dats are named or found, acbake first brings it up to date.
func (g *globals) currentCache(cmd *cobra.Command) (string, error) {
	return refresh.Cache(cmd, g.cache, g.dats, refresh.ByAcbake)
}

// prepare sets the cache to play, which stays "" if the player has left, and the login if one is picked on the start
// screen. Only a person at a window is asked anything.
func (f *playFlags) prepare(cmd *cobra.Command, g *globals, o *view.Options) (err error) {
	serversFile := servers.PathBeside(o.Settings)
	if o.Login != nil {
		g.dats, err = g.datsFor(o.Login.Server, serversFile)
		if err != nil {
			return err
		}
	}
	if f.headless || f.limit != 0 {
		o.Cache, err = g.currentCache(cmd)
		return err
	}
	target, err := refresh.Find(g.cache, g.dats)
	if err != nil {
		return err
	}
	cache, login, err := view.Prepare(cmd.Context(), view.PrepareOptions{
		Cache: target.Cache, Dats: target.Dats, Fixed: target.Fixed, Warn: o.Warn, Servers: serversFile,
		Choose: !target.Fixed && target.Dats == "" && (o.Login == nil || len(install.Caches()) > 1),
		Start:  !target.Fixed && o.Login == nil && !saysWhatToPlay(cmd),
	})
	if errors.Is(err, view.ErrNoWindow) {
		cache, err = g.currentCache(cmd)
	}
	o.Cache, o.Login = cache, cmp.Or(login, o.Login)
	return err
}

// saysWhatToPlay reports whether a flag was given that a shortcut to the start screen would not have.
func saysWhatToPlay(cmd *cobra.Command) (says bool) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		says = says || !slices.Contains([]string{"settings", "keys", "no-audio", "plugins"}, flag.Name)
	})
	return says
}

// datsFor returns what stands for --dats on a server: the dats that it was last played with, unless a flag names some.
func (g *globals) datsFor(server, serversFile string) (string, error) {
	if g.dats != "" || install.GivenCache(g.cache) != "" {
		return g.dats, nil
	}
	list, err := servers.Load(serversFile)
	if err != nil {
		return "", err
	}
	own, given := list.DatsOf(server), install.GivenDats("")
	if own != "" && given != "" && !install.SameFolder(own, given) {
		return "", fmt.Errorf("%s is played with the dats in %s, but $AC_DATS or this program's folder has those in %s; "+
			"give the right ones with --dats, or change them on the start screen", server, own, given)
	}
	return own, nil
}
