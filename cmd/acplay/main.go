// Command acplay plays Asheron's Call's world from the cache that acbake makes.
package main

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/cli"
	"github.com/derethkit/derethkit/internal/install"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/view"
)

// Windows belong to the main thread on macOS.
func init() { runtime.LockOSThread() }

func main() {
	args, password := fromLauncher(os.Args[1:])
	root := newRoot(password)
	root.SetArgs(args)
	os.Exit(cli.Run(root))
}

// globals are the flags of every command.
type globals struct {
	cache string
	json  bool
}

func newRoot(password string) *cobra.Command {
	g, scene := new(globals), new(sceneFlags)
	login := &loginFlags{Login: view.Login{Password: password}}
	var limit time.Duration
	root := &cobra.Command{
		Use:   "acplay",
		Short: "Play in a baked world, alone or on an ACE server",
		Long: "Play in a baked world, alone or on an ACE server.\n\n" +
			"W and S move, A and D turn, Z and C step sideways, Shift walks, Space charges a jump and F flies. Hold the right\n" +
			"mouse button to look around. F1 lists every key, F7 opens the settings and Shift+Esc leaves.\n\n" +
			"A launcher may pass -a ACCOUNT -v PASSWORD -h HOST:PORT -rodat on|off.",
		Example: "  acplay\n  acplay --at \"42.1N, 33.6E\" --time 0.75\n  acplay --server 127.0.0.1:9000 --account wren\n  acplay shot --out view.png --at A9B4",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := scene.options(cmd, g)
			if err != nil {
				return err
			}
			if options.Settings, err = install.Settings(options.Settings); err != nil {
				cli.Note(cmd, "warning: %v", err)
			}
			options.Login, options.Note = login.login(), func(text string) { cli.Note(cmd, "%s", text) }
			options.TraceTo, options.TraceJSON = cmd.OutOrStdout(), g.json
			ctx := cmd.Context()
			if limit > 0 {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, limit)
				defer cancel()
			}
			return absentIsAFinding(view.Play(ctx, options))
		},
	}
	root.PersistentFlags().StringVar(&g.cache, "cache", "", install.CacheUsage)
	root.PersistentFlags().String("dats", "", "accepted as in acdat and acbake, but unused: playing needs only the cache")
	root.PersistentFlags().BoolVar(&g.json, "json", false, "write JSON Lines")
	root.Flags().DurationVar(&limit, "for", 0, "leave after a `time` such as 30s")
	scene.view.RunSkill = root.Flags().Int("run-skill", view.DefaultSkill, "`level` of the skill that decides the running speed")
	scene.view.JumpSkill = root.Flags().Int("jump-skill", view.DefaultSkill, "`level` of the skill that decides the height of jumps")
	root.Flags().StringVar(&scene.view.Settings, "settings", "", "TOML `file` of settings and keys (default derethkit/acplay.toml in your config directory)")
	root.Flags().StringVar(&scene.view.Keys, "keys", "", "`preset` of keys for this run: default or retail")
	root.Flags().StringSliceVar(&scene.view.Trace, "trace", nil, "log these `systems` each tick: "+strings.Join(view.TraceSystems(), ", "))
	root.Flags().BoolVar(&scene.view.NoAudio, "no-audio", false, "leave the sound device alone")
	scene.register(root)
	login.register(root)
	root.AddCommand(shotCommand(g), queryCommand(g), benchCommand(g), pcapCommand(g), serveCommand(g))
	return root
}

func absentIsAFinding(err error) error {
	if errors.Is(err, client.ErrAbsent) {
		return cli.Finding(err)
	}
	return err
}
