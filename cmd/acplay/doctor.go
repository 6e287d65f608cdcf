package main

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/runtime/view"
)

func doctorCommand(g *globals) *cobra.Command {
	var o view.Options
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Report on the graphics, audio, dats, cache and settings, for a bug report",
		Long:    "Report on the graphics, audio, dats, cache and settings, for a bug report. It changes nothing, and exits with 1\nif the game could not start.",
		Example: "  acplay doctor\n  acplay doctor --dats \"C:\\Turbine\\Asheron's Call\" > report.txt",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Cache, err = install.Cache(g.cache, g.dats); err != nil {
				cli.Note(cmd, "warning: %v", err)
			}
			if o.Settings, err = install.Settings(o.Settings); err != nil {
				cli.Note(cmd, "warning: %v", err)
			}
			build := fmt.Sprintf("%s, %s, %s/%s, %d cores", cli.Build(), runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
			checks := append([]view.Check{{Check: "version", Status: "ok", Detail: build}}, view.Diagnose(cmd.Context(), o, install.GivenDats(g.dats))...)
			return cli.Print(cmd, func(out *cli.Output) error {
				for _, c := range checks {
					if g.json {
						out.JSON(c)
					} else {
						out.Line("%-9s %-8s %s", c.Check, c.Status, c.Detail)
					}
				}
				if slices.ContainsFunc(checks, func(c view.Check) bool { return c.Status == "problem" }) {
					return cli.ErrFinding
				}
				return nil
			})
		},
	}
	cmd.Flags().StringVar(&o.Settings, "settings", "", "TOML `file` of settings and keys (default derethkit/acplay.toml in your config directory)")
	return cmd
}
