package main

import (
	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/demo"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
)

func (a *app) demo() *cobra.Command {
	var out, size string
	var seed uint64
	var overwrite bool
	cmd := &cobra.Command{
		Use:   "demo --out DIR",
		Short: "Generate a world as four ordinary dats",
		Long:  "Generate a world as four ordinary dats. The same size and seed always give the same bytes.",
		Example: `  acdat demo --out world
  acdat demo --out big --size retail --seed 7`,
		Args: cobra.NoArgs,
	}
	addOutFlag(cmd, &out, "`folder` for the dats")
	cmd.Flags().StringVar(&size, "size", "small", "small; retail, as large as the game's dats; or tenth, a tenth of that")
	cmd.Flags().Uint64Var(&seed, "seed", demo.DefaultSeed, "the `number` that the world grows from")
	cmd.Flags().BoolVar(&overwrite, "overwrite", false, "replace a demo world that has been patched")
	complete(cmd, "size", []string{"small", "tenth", "retail"})
	cmd.RunE = a.run(func(s *session) error {
		parsed, err := demo.ParseSize(size)
		if err != nil {
			return err
		}
		var progress cli.Progress
		dir := install.Path(out)
		err = demo.Write(s.ctx, dir, demo.Options{Size: parsed, Seed: seed, Overwrite: overwrite, Progress: progress.Update})
		progress.Done()
		if err != nil {
			return err
		}
		return s.print(struct {
			Path, Size string
			Seed       uint64
		}{dir, size, seed}, "The demo world is in %s", dir)
	})
	return cmd
}
