package main

import (
	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/dats/gallery"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

func (a *app) gallery() *cobra.Command {
	var options gallery.Options
	cmd := &cobra.Command{
		Use:     "gallery --out DIR",
		Short:   "Write a page on which to browse the images, models and sounds",
		Long:    "Write a page on which to browse the images, models and sounds. Open DIR/index.html in a browser; it needs no server.",
		Example: "  acdat gallery --out gallery",
		Args:    cobra.NoArgs,
	}
	addOutFlag(cmd, &options.Dir, "`folder` for the page and its files")
	cmd.Flags().BoolVar(&options.Overwrite, "overwrite", false, "replace files that are not as this command wrote them")
	cmd.RunE = a.runOnDats(func(s *session) error {
		var progress cli.Progress
		options.Dir = install.Path(options.Dir)
		options.Progress = func(done, total int64) { progress.Update("drawing", done, total) }
		options.Warn = func(text string) {
			progress.Done()
			s.note("warning: %s", text)
		}
		summary, err := gallery.Write(s.ctx, s.install, options)
		progress.Done()
		if err != nil {
			return err
		}
		return s.print(summary, "Saved %s, with %s, %s and %s", summary.File,
			plural.Count(summary.Images, "image"), plural.Count(summary.Models, "model"), plural.Count(summary.Sounds, "sound"))
	})
	return cmd
}
