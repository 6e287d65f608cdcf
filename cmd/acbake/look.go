package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/internal/report/atlas"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

func whereCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "where ID",
		Short:   "List the landblocks in which a model, surface or texture appears",
		Example: "  acbake where 0x02000014\n  acbake where 5000112 --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := space.ParseID(args[0])
			if err != nil {
				return err
			}
			return g.withCache(cmd, func(c *cache.Cache, p inspect.Printer) error {
				found, err := inspect.Where(cmd.Context(), c, id, p)
				if err == nil && found == 0 {
					cli.Note(cmd, "%v is baked, but appears in no landblock", id)
				}
				return err
			})
		},
	}
}

func mapCommand(g *globals) *cobra.Command {
	var path, areaText string
	var scale int
	var withRoutes bool
	to := userfile.Output{Earlier: cli.IsPicture}
	cmd := &cobra.Command{
		Use:     "map --out FILE.png",
		Short:   "Draw the world from above",
		Example: "  acbake map --out world.png\n  acbake map --out village.png --area A8B3-AAB5",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			area, err := parseArea(areaText)
			if err = cmp.Or(err, cli.CheckPictureName(path)); err != nil {
				return err
			}
			return g.withCache(cmd, func(c *cache.Cache, _ inspect.Printer) error {
				picture, err := atlas.Map(cmd.Context(), c, area, scale, withRoutes)
				if err != nil {
					return err
				}
				to.Inputs = []string{c.Dir()}
				return cli.SavePicture(cmd, to, path, picture, g.json)
			})
		},
	}
	cmd.Flags().StringVar(&path, "out", "", "PNG `file` to write")
	cli.OverwriteFlag(cmd, &to)
	cmd.Flags().StringVar(&areaText, "area", "", "`landblocks` to draw, such as A7B2-ACB7 (default all that have terrain)")
	cmd.Flags().BoolVar(&withRoutes, "routes", false, "tint the places that connect on foot alike, and darken where nobody can stand")
	cmd.Flags().IntVar(&scale, "scale", 0, "`pixels` along a 24 m cell (default to suit the area)")
	return cmd
}

func exportCommand(g *globals) *cobra.Command {
	var dir string
	var to userfile.Output
	cmd := &cobra.Command{
		Use:     "export LANDBLOCK... --out DIR",
		Short:   "Write landblocks with their scenery, buildings and interiors as GLB files",
		Example: "  acbake export A9B4 --out models\n  acbake export A8B3-AAB5 --out models",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			blocks, err := parseLandblocks(args)
			if err = cmp.Or(err, needFolder(dir)); err != nil {
				return err
			}
			return g.withCache(cmd, func(c *cache.Cache, p inspect.Printer) error {
				return inspect.Export(cmd.Context(), c, blocks, dir, to, p)
			})
		},
	}
	cmd.Flags().StringVar(&dir, "out", "", "`folder` to write to")
	cli.OverwriteFlag(cmd, &to)
	return cmd
}

func needFolder(dir string) error {
	if dir == "" {
		return errors.New("there is nowhere to write; add --out DIR")
	}
	return nil
}
