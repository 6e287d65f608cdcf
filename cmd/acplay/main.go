// Command acplay plays Asheron's Call's world from the cache that acbake makes.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/view"
)

// Windows belong to the main thread on macOS.
func init() { runtime.LockOSThread() }

func main() {
	args, password := fromLauncher(os.Args[1:])
	hideArguments(password)
	root := newRoot(password)
	root.SetArgs(args)
	os.Exit(cli.Run(root))
}

// globals are the flags of every command.
type globals struct {
	dats, cache string
	patches     patchfile.Flag
	json        bool
}

// checkArguments explains what to do with a file that was dropped on the program.
func (g *globals) checkArguments(cmd *cobra.Command, args []string) error {
	err := g.patches.TakeArguments(cmd, args)
	if err == nil || len(g.patches.Paths()) > 0 {
		return err
	}
	if _, missing := os.Stat(args[0]); missing != nil {
		return err
	}
	return fmt.Errorf("%s is not a command; start acplay, and drag dats, a patch or a list of servers onto its window, "+
		"or play a recording with 'acplay replay FILE'", args[0])
}

func newRoot(password string) *cobra.Command {
	g, play := new(globals), new(playFlags)
	login := &loginFlags{Login: client.Login{Password: password}}
	root := &cobra.Command{
		Use:   "acplay",
		Short: "Play in a baked world, alone or on an ACE server",
		Long: "Play in a baked world, alone or on an ACE server.\n\n" +
			"W and S move, A and D turn, Z and C step sideways, Shift walks, Space charges a jump and F flies. Hold the right\n" +
			"mouse button to look around. F1 lists every key, F7 opens the settings and Shift+Esc leaves.\n\n" +
			"A launcher may pass -a ACCOUNT -v PASSWORD -h HOST:PORT -rodat on|off.",
		Example: "  acplay\n  acplay --at \"42.1N, 33.6E\" --time 0.75\n  acplay --server 127.0.0.1:9000 --account wren\n" +
			"  acplay --headless --server 127.0.0.1:9000 --account wren --plugin follower.lua\n  acplay shot --out view.png --at A9B4",
		Args: g.checkArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o, err := play.options(cmd, g)
			if err != nil {
				return err
			}
			if o.Login, err = login.login(cmd, play.headless); err != nil {
				return err
			}
			addPluginFolders(&o)
			err = play.prepare(cmd, g, &o)
			if err != nil || o.Cache == "" {
				return err
			}
			return play.play(cmd, o)
		},
	}
	root.PersistentFlags().StringVar(&g.cache, "cache", "", install.CacheUsage)
	root.PersistentFlags().StringVar(&g.dats, "dats", "", "`folder` of the dats whose cache to play, which is first baked or updated if need be (default $AC_DATS)")
	g.patches.Register(root.PersistentFlags(), "play the dats as this .acpatch `file` changes them, from a cache of its own; may be repeated")
	root.PersistentFlags().BoolVar(&g.json, "json", false, "write JSON Lines")
	flags, o := root.Flags(), &play.view
	o.RunSkill = flags.Int("run-skill", view.DefaultSkill, "`level` of the skill that decides the running speed")
	o.JumpSkill = flags.Int("jump-skill", view.DefaultSkill, "`level` of the skill that decides the height of jumps")
	flags.StringSliceVar(&o.Trace, "trace", nil, "log these `systems` each tick: "+strings.Join(view.TraceSystems(), ", "))
	flags.StringVar(&o.ScriptFolder, "plugins", "", "`folder` of Lua files to load (default plugins, beside the settings)")
	flags.StringVar(&o.VTankFolder, "vtank", "", "`folder` of Virindi Tank's .nav and .utl files (default vtank, beside the settings)")
	flags.StringVar(&o.Record, "record", "", "write the traffic to a new pcap `file`, with the password blanked")
	play.registerPlace(root)
	play.register(root)
	login.register(root)
	root.AddCommand(shotCommand(g), queryCommand(g), benchCommand(g), pcapCommand(g), replayCommand(g), doctorCommand(g), serveCommand(g), apiCommand(g))
	return root
}

// markFinding gives the exit code 1, not 2, to a place that the cache lacks and to a plugin that failed.
func markFinding(err error) error {
	if errors.Is(err, client.ErrAbsent) || errors.Is(err, view.ErrPluginFailed) {
		return cli.Finding(err)
	}
	return err
}

// refuseWith returns a check that a flag is given with none of some others. Cobra's own check cannot give a reason.
func refuseWith(flag, reason string, others ...string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		for _, other := range others {
			if cmd.Flags().Changed(flag) && cmd.Flags().Changed(other) {
				return fmt.Errorf("--%s does not go with --%s, since %s; leave one of them out", flag, other, reason)
			}
		}
		return nil
	}
}
