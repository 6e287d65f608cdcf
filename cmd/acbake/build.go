package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

func buildCommand(g *globals) *cobra.Command {
	var options bake.Options
	var area string
	var strict bool
	var patches patchfile.Flag
	var progress cli.Progress
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Bake the dats, or bring the cache up to date",
		Long: "Bake the dats, or bring the cache up to date. Only what depends on changed records is redone, and players\n" +
			"may keep running. A record that is missing or damaged costs that one thing and a warning.",
		Example: "  acbake build --dats ./dats --cache ./cache\n  acbake build --area A7B2-ACB7 --strict\n  acbake build --patch march.acpatch april.acpatch",
		Args:    patches.TakeArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Patches = patches.Paths()
			var errArea, errDats, errCache error
			options.Area, errArea = parseArea(area)
			options.Dats, errDats = install.Dats(g.dats)
			options.Cache, errCache = install.Cache(g.cache, options.Dats)
			if err := cmp.Or(errArea, errDats, errCache); err != nil {
				return err
			}
			if options.Jobs < 0 {
				return fmt.Errorf("--jobs %d is not a number of workers; give 1 or more, or leave it out", options.Jobs)
			}
			started := time.Now()
			options.Progress, options.Notes = progress.Update, progress.Notes(cmd)
			report, err := bake.Run(cmd.Context(), options)
			progress.Done()
			if errors.Is(err, context.Canceled) {
				return fmt.Errorf("interrupted; the cache in %s is as it was", options.Cache)
			} else if err != nil {
				return err
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				printReport(cmd, out, g.json, report, options.Cache, time.Since(started))
				if strict && len(report.Warnings) > 0 {
					return cli.ErrFinding
				}
				return nil
			})
		},
	}
	cmd.Flags().StringVar(&area, "area", "", "bake only these `landblocks`, such as A7B2-ACB7; the cache then holds no others")
	patches.Register(cmd.Flags(), "bake the dats as this .acpatch `file` changes them, without writing them; several go in their order")
	cmd.Flags().IntVar(&options.Jobs, "jobs", 0, "workers (default one per core)")
	cmd.Flags().BoolVar(&options.Full, "full", false, "bake everything anew")
	cmd.Flags().BoolVar(&options.NoRoutes, "no-routes", false, "leave the routes out; characters then walk in straight lines")
	cmd.Flags().BoolVar(&progress.AsLines, "progress", false, "write progress to stderr as JSON Lines, for a launcher")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 if there are warnings; the oddities of the game's own dats are none")
	return cmd
}

func printReport(cmd *cobra.Command, out *cli.Output, asJSON bool, r *bake.Report, dir string, took time.Duration) {
	const shown = 200
	for _, warning := range r.Warnings[:min(len(r.Warnings), shown)] {
		cli.Note(cmd, "warning: %v", warning)
	}
	if len(r.Warnings) > shown {
		cli.Note(cmd, "warning: and %d more, which --json lists", len(r.Warnings)-shown)
	}
	if len(r.Oddities) > 0 {
		others := ""
		if len(r.Oddities) > 1 {
			others = fmt.Sprintf("; and %s, which --json lists", plural.Count(len(r.Oddities)-1, "other flaw"))
		}
		cli.Note(cmd, "Known oddities, such as the game's own dats have: %v%s", r.Oddities[0], others)
	}
	if asJSON {
		out.JSON(r)
		return
	}
	out.Line("Baked %s in %.2f s, digest %s", dir, took.Seconds(), r.Digest)
	out.Line("%d added, %d updated, %d removed, %d kept", r.Added, r.Updated, r.Removed, r.Kept)
}

func verifyCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "verify",
		Short:   "Check that every entry is intact and, with --dats, that the cache is current",
		Example: "  acbake verify\n  acbake verify --dats ./dats",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := install.Cache(g.cache, g.dats)
			if err != nil {
				return err
			}
			progress := new(cli.Progress)
			options, verdict := bake.VerifyOptions{Cache: dir, Progress: progress.Update}, "intact"
			if g.dats != "" {
				options.Dats, verdict = install.Path(g.dats), "intact and current"
			}
			found := bake.Verify(cmd.Context(), options)
			progress.Done()
			if found != nil && !errors.Is(found, bake.ErrDamaged) && !errors.Is(found, bake.ErrStale) {
				return found
			}
			if warning := refresh.Warning(dir); found == nil && options.Dats == "" && warning != "" {
				cli.Note(cmd, "warning: %s", warning)
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				if g.json {
					out.JSON(map[string]bool{
						"ok": found == nil, "damaged": errors.Is(found, bake.ErrDamaged), "stale": errors.Is(found, bake.ErrStale),
					})
				} else if found == nil {
					out.Line("The cache in %s is %s.", dir, verdict)
				}
				if found != nil {
					return cli.Finding(found)
				}
				return nil
			})
		},
	}
}
