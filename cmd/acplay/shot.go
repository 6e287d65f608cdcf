package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/view"
)

func shotCommand(g *globals) *cobra.Command {
	scene := new(sceneFlags)
	var path string
	cmd := &cobra.Command{
		Use:   "shot --out FILE.png",
		Short: "Save one frame, once all that is in view has loaded",
		Example: "  acplay shot --out dusk.png --at A9B4 --time 0.8\n  acplay shot --out above.png --at A9B4 --overhead 600\n" +
			"  xvfb-run -a acplay shot --out view.png",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cli.CheckPictureName(path); err != nil {
				return err
			}
			options, err := scene.options(cmd)
			if err != nil {
				return err
			}
			if options.Cache, err = g.currentCache(cmd); err != nil {
				return err
			}
			to := userfile.Output{Earlier: cli.IsPicture, Overwrite: scene.overwrite, Inputs: []string{options.Cache}}
			if err := errors.Join(to.Check(path), scene.checkAudioOut(options)); err != nil {
				return err
			}
			picture, err := view.Shot(cmd.Context(), options)
			if err != nil {
				return markFinding(err)
			}
			return cli.SavePicture(cmd, to, path, picture, g.json)
		},
	}
	scene.registerPlace(cmd)
	scene.registerLooks(cmd)
	cmd.Flags().StringVar(&path, "out", "", "PNG `file` to write")
	cmd.Flags().DurationVar(&scene.view.Wait, "wait", 0, "let the game and its effects run for a `time` first")
	cmd.Flags().Float32Var(&scene.view.Overhead, "overhead", 0, "look straight down on so many `metres`, with north up")
	return cmd
}
