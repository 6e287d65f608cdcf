package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

func infoCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "info",
		Short:   "Describe the cache: its digest, format and contents",
		Example: "  acbake info\n  acbake info --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := g.currentCache(cmd)
			if err != nil {
				return err
			}
			info, err := bake.ReadInfo(dir)
			if err != nil {
				return err
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				if g.json {
					out.JSON(info)
				} else {
					printInfo(out, dir, info)
				}
				return nil
			})
		},
	}
}

func printInfo(out *cli.Output, dir string, info *bake.Info) {
	out.Line("cache   %s (format %d, %.1f MB)", dir, info.Format, float64(info.Bytes)/1e6)
	out.Line("digest  %s", info.Digest)
	out.Line("area    %v", info.Area)
	for _, name := range slices.Sorted(maps.Keys(info.Iterations)) {
		out.Line("%-7s iteration %d", name, info.Iterations[name])
	}
	out.Line("")
	out.Line("%-13s %8s %13s %13s", "kind", "count", "bytes", "uncompressed")
	for _, kind := range cache.Kinds() {
		if t := info.Kinds[kind.String()]; t.Count > 0 {
			out.Line("%-13v %8d %13d %13d", kind, t.Count, t.Bytes, t.RawBytes)
		}
	}
}

func showCommand(g *globals) *cobra.Command {
	topics := append(inspect.Topics(), "sky")
	return &cobra.Command{
		Use:       "show " + strings.Join(topics, "|") + " [LANDBLOCK...]",
		Short:     "Print what was baked for some landblocks (all if none is named), or the sky",
		Example:   "  acbake show scenery A9B4\n  acbake show terrain A7B2-ACB7 --json\n  acbake show sky",
		ValidArgs: topics,
		Args:      cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			topic := strings.ToLower(args[0])
			if !slices.Contains(topics, topic) {
				return fmt.Errorf("%q cannot be shown; choose from %s", args[0], strings.Join(topics, ", "))
			}
			blocks, err := parseLandblocks(args[1:])
			if err != nil {
				return err
			}
			return g.withCache(cmd, func(c *cache.Cache, p inspect.Printer) error {
				if topic == "sky" {
					return inspect.ShowSky(c, p)
				}
				return inspect.Show(cmd.Context(), c, topic, blocks, p)
			})
		},
	}
}
