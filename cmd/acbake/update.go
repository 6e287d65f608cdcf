package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

// currentCache returns the folder of the cache to read. If dats are named or found, it is first brought up to date.
func (g *globals) currentCache(cmd *cobra.Command) (string, error) {
	return refresh.Cache(cmd, g.cache, g.dats, updateInProcess)
}

func updateInProcess(ctx context.Context, cache, dats string, progress func(stage string, done, total int64), note func(text string)) error {
	return bake.Update(ctx, bake.UpdateOptions{Dats: dats, Cache: cache, Progress: progress, Notes: note})
}

func updateCommand(g *globals) *cobra.Command {
	var progress cli.Progress
	var options bake.UpdateOptions
	var recipe, base string
	var patches patchfile.Flag
	cmd := &cobra.Command{
		Use:   "update",
		Short: "Bring the cache up to date if the dats or this program have changed",
		Long: "Bring the cache up to date if the dats or this program have changed, as every command does before it reads\n" +
			"one. Unlike build, this returns at once if the dats' files are untouched, keeps the cache's area and patches,\n" +
			"and waits for another bake. With --base, the cache follows another cache, whose files it shares, and --patch.",
		Example: "  acbake update --dats ./dats\n  acbake update --dats ./dats --cache ./cache --progress\n" +
			"  acbake update --base ./cache --patch march.acpatch --cache ./march",
		Args: patches.TakeArguments,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if cmd.Flags().Changed("base") != cmd.Flags().Changed("patch") {
				return errors.New("--base and --patch go together here; to bake the dats with a patch, use 'acbake build --patch'")
			}
			if recipe != "" && recipe != refresh.Recipe {
				return refresh.OtherVersion(os.Args[0])
			}
			options.Progress, options.Notes = progress.Update, progress.Notes(cmd)
			if base == "" {
				err = g.update(cmd.Context(), &options)
			} else {
				err = g.updatePatched(cmd.Context(), &options, install.Path(base), patches.Paths())
			}
			progress.Done()
			if err != nil {
				return err
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				if g.json {
					out.JSON(map[string]string{"cache": options.Cache, "dats": options.Dats})
				} else {
					out.Line("The cache in %s is current for the dats in %s.", options.Cache, options.Dats)
				}
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&progress.AsLines, "progress", false, "write progress to stderr as JSON Lines, for a launcher")
	cmd.Flags().DurationVar(&options.Wait, "wait", bake.DefaultWait, "`time` for which to wait for another bake")
	cmd.Flags().StringVar(&base, "base", "", "`folder` of the cache that this one is to be a patched copy of")
	patches.Register(cmd.Flags(), ".acpatch `file` to lay over the --base; several go in their order")
	cmd.Flags().StringVar(&recipe, "recipe", "", "refuse unless the baking code has this fingerprint")
	cmd.Flags().Lookup("recipe").Hidden = true // it is for acplay
	return cmd
}

// update fills in the options' cache and dats, as updatePatched does.
func (g *globals) update(ctx context.Context, options *bake.UpdateOptions) (err error) {
	options.Cache, options.Dats, err = g.findBoth()
	if err != nil {
		return err
	}
	return bake.Update(ctx, *options)
}

// updatePatched does not take $AC_CACHE, which names the user's own cache.
func (g *globals) updatePatched(ctx context.Context, options *bake.UpdateOptions, base string, patches []string) error {
	if g.cache == "" || g.dats != "" {
		return errors.New("with --base, give the patched cache's folder with --cache, and no --dats: they are the base's")
	}
	source, _ := install.SourceOf(base) // the bake says if it has none
	options.Cache, options.Dats = install.Path(g.cache), source.Dats
	return bake.UpdatePatched(ctx, bake.PatchOptions{Base: base, Patches: patches, UpdateOptions: *options})
}

// findBoth returns a cache and its dats: those named, else those that it was baked from, else the usual ones.
func (g *globals) findBoth() (cache, dats string, err error) {
	target, err := refresh.Find(g.cache, g.dats)
	if err != nil || target.Dats != "" {
		return target.Cache, target.Dats, err
	}
	if source, known := install.SourceOf(target.Cache); known {
		return target.Cache, source.Dats, nil
	}
	if target.Fixed {
		return "", "", fmt.Errorf("no dats are known for the cache in %s; give their folder with --dats", target.Cache)
	}
	if dats, err = install.Dats(""); err != nil {
		return "", "", err
	}
	cache, err = install.CacheOf(dats)
	return cache, dats, err
}
