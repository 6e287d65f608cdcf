// Command acbake bakes Asheron's Call's dats into the cache that acplay plays from, and compares bakes.
package main

import (
	"errors"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acbake/internal/selfcheck"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(60) // Go's 100 would let a full bake pass 1 GiB
	}
	os.Exit(cli.Run(newRoot()))
}

// globals are the flags of every command.
type globals struct {
	dats, cache string
	json        bool
}

func newRoot() *cobra.Command { return newRootWith(selfcheck.Retail) }

// newRootWith lets tests give selfcheck the values of another world.
func newRootWith(known func() (*selfcheck.Table, error)) *cobra.Command {
	g := new(globals)
	root := &cobra.Command{
		Use:   "acbake",
		Short: "Bake Asheron's Call's dats into a cache, and see what an edit did to the world",
		Example: `  acbake build --dats "C:\Turbine\Asheron's Call"
  acbake show scenery A9B4
  acbake diff old-cache new-cache`,
	}
	root.PersistentFlags().StringVar(&g.dats, "dats", "", install.DatsUsage)
	root.PersistentFlags().StringVar(&g.cache, "cache", "", install.CacheUsage)
	root.PersistentFlags().BoolVar(&g.json, "json", false, "write JSON Lines")
	root.AddCommand(buildCommand(g), infoCommand(g), showCommand(g), verifyCommand(g), manifestCommand(g), diffCommand(g), checkCommand(g),
		whereCommand(g), mapCommand(g), exportCommand(g), updateCommand(g), cachesCommand(g), selfcheckCommand(g, known))
	return root
}

// withCache opens the cache, once it is current, and runs a function that prints. Something that is not in the cache
// is a finding.
func (g *globals) withCache(cmd *cobra.Command, use func(*cache.Cache, inspect.Printer) error) error {
	dir, err := g.currentCache(cmd)
	if err != nil {
		return err
	}
	c, err := cache.Open(dir)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // nothing was written
	err = cli.Print(cmd, func(out *cli.Output) error { return use(c, inspect.Printer{Out: out, JSON: g.json}) })
	if errors.Is(err, cache.ErrAbsent) {
		return cli.Finding(err)
	}
	return err
}

// parseLandblocks also takes areas and any other PLACE.
func parseLandblocks(args []string) ([]space.Landblock, error) {
	var blocks []space.Landblock
	for _, arg := range args {
		if area, err := space.ParseArea(arg); err == nil {
			blocks = slices.AppendSeq(blocks, area.Landblocks())
			continue
		}
		place, err := space.ParsePlace(arg)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, place.Cell.Landblock())
	}
	return blocks, nil
}

// parseArea returns nil for no area.
func parseArea(text string) (*space.Area, error) {
	if text == "" {
		return nil, nil
	}
	area, err := space.ParseArea(text)
	return &area, err
}
