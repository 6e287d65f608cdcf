package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/view"
)

// currentCache returns the folder of the cache to read. If dats are named or found, acbake first brings it up to date.
func (g *globals) currentCache(cmd *cobra.Command) (string, error) {
	dir, err := refresh.Cache(cmd, g.cache, g.dats, refresh.ByAcbake)
	if err != nil || g.patches.Paths() == nil {
		return dir, err
	}
	progress := new(cli.Progress)
	defer progress.Done()
	patched := refresh.WithFiles(dir, g.patches.Paths())
	return patched.Cache, patched.Update(cmd.Context(), progress.Update, progress.Notes(cmd))
}

// prepare sets the cache to play, which stays "" if the player has left, and the login if one is picked on the start
// screen. Only a person at a window is asked anything.
func (f *playFlags) prepare(cmd *cobra.Command, g *globals, o *view.Options) (err error) {
	serversFile := servers.PathBeside(o.Settings)
	if o.Login != nil {
		if err := g.useServersDats(o.Login.Server, serversFile); err != nil {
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
		Cache: target.Cache, Dats: target.Dats, Fixed: target.Fixed, Warn: o.Warn, Servers: serversFile, Patches: g.patches.Paths(),
		Choose: !target.Fixed && target.Dats == "" && (o.Login == nil || len(install.Caches()) > 1),
		Start:  !target.Fixed && o.Login == nil && !saysWhatToPlay(cmd),
	})
	if errors.Is(err, view.ErrNoWindow) {
		cache, err = g.currentCache(cmd)
	}
	o.Cache, o.Login = cache, cmp.Or(login, o.Login)
	return err
}

// saysWhatToPlay reports whether the flags choose a game, so that the start screen is skipped. Preferences do not.
func saysWhatToPlay(cmd *cobra.Command) (says bool) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		says = says || !slices.Contains([]string{"settings", "keys", "no-audio", "plugins"}, flag.Name)
	})
	return says
}

// useServersDats sets --dats and --patch to what a server was last played with, unless a flag names the dats.
func (g *globals) useServersDats(server, serversFile string) error {
	if g.dats != "" || install.GivenCache(g.cache) != "" {
		return nil
	}
	list, err := servers.Load(serversFile)
	if err != nil {
		return err
	}
	own, given := list.DatsOf(server), install.GivenDats("")
	if own == "" {
		return nil
	}
	if given != "" && !install.SameFolder(own, given) {
		return fmt.Errorf("%s is played with the dats in %s, but $AC_DATS or this program's folder has those in %s; "+
			"give the right ones with --dats, or change them on the start screen", server, own, given)
	}
	g.dats = own
	g.patches.Default(list.Find(server).Patches)
	return nil
}
