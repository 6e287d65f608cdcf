// Command acplay plays Asheron's Call's world from the cache that acbake makes.
package main

import (
	"context"
	"errors"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/cli"
	"github.com/derethkit/derethkit/internal/install"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/view"
)

// Windows belong to the main thread on macOS.
func init() { runtime.LockOSThread() }

func main() { os.Exit(cli.Run(newRoot())) }

// globals are the flags of every command.
type globals struct {
	cache string
	json  bool
}

func newRoot() *cobra.Command {
	g, scene := new(globals), new(sceneFlags)
	var limit time.Duration
	root := &cobra.Command{
		Use:   "acplay",
		Short: "Walk and fly through a baked world",
		Long: "Walk and fly through a baked world.\n\n" +
			"W and S move, A and D turn, Z and C step sideways, and Shift slows down. Hold Space to charge a jump, and let\n" +
			"go to jump. Hold the right mouse button to look around; the wheel zooms. F switches to flying, where Space rises\n" +
			"and Ctrl sinks. Esc leaves.",
		Example: "  acplay\n  acplay --at \"42.1N, 33.6E\" --time 0.75\n  acplay shot --out view.png --at A9B4",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := scene.options(cmd, g)
			if err != nil {
				return err
			}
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
	scene.register(root)
	root.AddCommand(shotCommand(g), queryCommand(g))
	return root
}

func absentIsAFinding(err error) error {
	if errors.Is(err, client.ErrAbsent) {
		return cli.Finding(err)
	}
	return err
}
