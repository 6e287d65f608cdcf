package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/internal/report/inspect"
	"github.com/derethkit/derethkit/internal/report/manifest"
	"github.com/derethkit/derethkit/internal/report/worlddiff"
)

func diffCommand(g *globals) *cobra.Command {
	var options bake.DiffOptions
	var format, path string
	var spawnFiles spawnFlags
	to := userfile.Output{Earlier: worlddiff.IsReport, Unedited: userfile.IsSealed}
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed in the world between two bakes, where and why",
		Long: "Say what changed in the world between two bakes, where and why. Either side is a cache or a manifest; with a\n" +
			"manifest, only the kinds and ids are known. Markdown and HTML add before and after pictures, and the findings of\n" +
			"'acbake check'. The exit code is 1 if anything differs.",
		Example: "  acbake diff old-cache new-cache\n  acbake diff world.manifest ./cache --format markdown\n" +
			"  acbake diff old-cache new-cache --only terrain,scenery --tolerance 0.1 --format html --out diff.html",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(spawnFiles.now) > 0 {
				return cobra.MinimumNArgs(2)(cmd, args)
			}
			return cobra.ExactArgs(2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			options.Old, options.New = install.Path(args[0]), install.Path(args[1])
			if options.Spawns, options.OldSpawns, err = spawnFiles.paths(args[2:]); err != nil {
				return err
			}
			if g.json && !cmd.Flags().Changed("format") {
				format = string(bake.DiffJSON)
			}
			to.Inputs = []string{options.Old, options.New}
			if options.Tolerance > 0 && slices.ContainsFunc(to.Inputs, isFile) {
				cli.Note(cmd, "warning: a manifest holds no positions, so --tolerance ignores nothing; give two caches")
			}
			to.Inputs = slices.Concat(to.Inputs, options.Spawns, options.OldSpawns)
			options.Notes = func(text string) { cli.Note(cmd, "%s", text) }
			var changes []bake.Change
			chosen := bake.DiffFormat(strings.ToLower(format))
			err = cli.Print(cmd, func(out *cli.Output) (err error) {
				if path == "" {
					changes, err = bake.WriteDiff(cmd.Context(), out, chosen, options)
				} else {
					changes, err = saveDiff(cmd.Context(), to, path, chosen, options)
				}
				return err
			})
			if len(changes) > 0 && (err == nil || cli.ClosedPipe(err)) {
				return cli.ErrFinding
			}
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", string(bake.DiffText), "`text`, json, markdown or html")
	cmd.Flags().StringVar(&path, "out", "", "write to this `file` instead of stdout; Markdown then gets pictures, in a folder beside it")
	cli.OverwriteFlag(cmd, &to)
	cmd.Flags().StringSliceVar(&options.Only, "only", nil, "compare only these `kinds`, as 'acbake info' names them, or record")
	cmd.Flags().StringSliceVar(&options.Ignore, "ignore", nil, "leave these `kinds` out")
	spawnFiles.register(cmd, "SQL `files` or folders with spawns for Markdown and HTML to check")
	cmd.Flags().Float32Var(&options.Tolerance, "tolerance", 0, "ignore movements of up to so many `metres` (needs two caches)")
	return cmd
}

// saveDiff writes a report to a file. Markdown's pictures go in a folder beside it, unless it is a pipe or a device.
func saveDiff(ctx context.Context, to userfile.Output, path string, format bake.DiffFormat, options bake.DiffOptions) ([]bake.Change, error) {
	page, err := to.NewPage(path, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"-pictures")
	if err != nil {
		return nil, err
	}
	if page.IsFile() {
		options.SavePicture = page.Attach
	}
	var report bytes.Buffer
	changes, err := bake.WriteDiff(ctx, &report, format, options)
	if err != nil {
		return nil, err
	}
	return changes, page.Save(report.Bytes())
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func manifestCommand(g *globals) *cobra.Command {
	var path string
	to := userfile.Output{Earlier: manifest.IsOne, Unedited: manifest.HasNoNotes}
	cmd := &cobra.Command{
		Use:     "manifest",
		Short:   "Write a small, sorted text file of digests, made to be committed",
		Example: "  acbake manifest --out world.manifest\n  acbake diff world.manifest ./cache",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return g.withCache(cmd, func(c *cache.Cache, _ inspect.Printer) error {
				m, err := manifest.Of(c)
				if err != nil {
					return err
				}
				to.Inputs = []string{c.Dir()}
				return writeTo(cmd, to, path, func(w io.Writer) error {
					if g.json {
						return m.WriteJSON(w)
					}
					return m.Write(w)
				})
			})
		},
	}
	cmd.Flags().StringVar(&path, "out", "", "write to this `file` instead of stdout")
	cli.OverwriteFlag(cmd, &to)
	return cmd
}

// writeTo writes to stdout or, once all is there, to a file.
func writeTo(cmd *cobra.Command, to userfile.Output, path string, write func(io.Writer) error) error {
	if path == "" {
		return cli.Print(cmd, func(out *cli.Output) error { return write(out) })
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return to.Save(path, content.Bytes())
}
