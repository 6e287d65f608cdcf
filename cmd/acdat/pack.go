package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acdat/internal/datpack"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
)

func (a *app) pack() *cobra.Command {
	var out, kind string
	var remove, iterations []string
	var options datpack.Options
	cmd := &cobra.Command{
		Use:   "pack --out DIR FILE...",
		Short: "Write a copy of the dats with records put in or taken out",
		Long: `Write a copy of the dats with records put in or taken out. The source is never changed.

A FILE is JSON from 'acdat show --json', a raw record named like 06000042.bin, a folder
of such files to any depth, or - for standard input. Each dat that changes gets its next
iteration.

A picture, sound or model is named by its record's id: 06000042.png, 0A000042.wav or .mp3,
01000042.glb or .obj for a GfxObj, and 02000042.glb or .obj for a Setup. A picture takes the
format of the record that it replaces, or one in its name, as in 06009000.dxt1.png, and its
highres or reduced twin follows it. A model's faces are solid, unless it has an object named
"collision" or theirs has "nocollision" in its name.

A .toml file holds short edits: set, raise, paint, road, place, move, remove, copy and
iteration. They apply last, in the order of their paths.`,
		Example: `  acdat show A9B4FFFF --json > terrain.json
  acdat pack --out patched terrain.json 06000042.bin
  acdat pack --out patched --overwrite --remove 02000007
  acdat pack --out release edits --iteration portal=2073,cell=984`,
	}
	addOutFlag(cmd, &out, "`folder` for the patched copy")
	flags := cmd.Flags()
	flags.StringSliceVar(&remove, "remove", nil, "take this `id` out")
	flags.StringVar(&kind, "dat", "", "the `dat` that raw files, --remove and --iteration mean")
	flags.StringArrayVar(&iterations, "iteration", nil, "set `iterations`, as portal=2073,cell=984; a bare number is for --dat, else for the changed dats")
	flags.BoolVar(&options.Inflate, "inflate", false, "store compressed records plainly, so that ACE can read them")
	flags.BoolVar(&options.Overwrite, "overwrite", false, "replace the dats that the output folder holds")
	flags.BoolVar(&options.Undecodable, "allow-undecodable", false, "accept raw files that do not decode")
	complete(cmd, "dat", dat.Kinds())
	cmd.RunE = a.runOnDats(func(s *session) error {
		ids, err := parseAll(remove, space.ParseID)
		if err == nil && kind != "" {
			options.Dat = new(dat.Kind)
			*options.Dat, err = parseDat(kind)
		}
		if err != nil {
			return err
		}
		if options.Iterations, err = datpack.ParseIterations(iterations, options.Dat); err != nil {
			return err
		}
		if len(s.args)+len(ids)+len(options.Iterations.Of) == 0 && !options.Inflate {
			return errors.New("give a file of records, --remove, --inflate, or --iteration with a dat, as in cell=984")
		}
		var progress cli.Progress
		defer progress.Done()
		options.Stdin, options.Progress = cmd.InOrStdin(), progress.Update
		options.Warn = func(message string) { s.note("warning: %s", message) }
		patch := datpack.New(s.install, options)
		if err := catalog.EmitAll(ids, patch.Remove); errors.Is(err, dat.ErrNotFound) {
			return cli.Finding(err)
		} else if err != nil {
			return err
		}
		var inputs []string
		for _, path := range s.args {
			inputs = append(inputs, install.Path(path))
		}
		if err := patch.Add(s.ctx, inputs...); err != nil {
			return err
		}
		written, err := patch.Write(s.ctx, install.Path(out))
		if err != nil {
			return err
		}
		return catalog.EmitAll(written, s.printWritten)
	})
	return cmd
}

func (s *session) printWritten(w datpack.Written) error {
	if w.Added+w.Changed+w.Removed+w.Inflated == 0 && w.Iteration == w.OldIteration {
		return s.print(w, "%s: unchanged, iteration %d", w.Path, w.Iteration)
	}
	return s.print(w, "%s: %d added, %d changed, %d removed, %d inflated; iteration %d -> %d",
		w.Path, w.Added, w.Changed, w.Removed, w.Inflated, w.OldIteration, w.Iteration)
}
