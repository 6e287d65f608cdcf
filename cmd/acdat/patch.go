package main

import (
	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datpatch"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

func (a *app) patch() *cobra.Command {
	var out string
	to := userfile.Output{Earlier: patch.HasSignature}
	cmd := &cobra.Command{
		Use:   "patch OLD NEW --out FILE.acpatch",
		Short: "Write what turns one install into another, as one small file for players",
		Long: `Write what turns one install into another, as one small file for players.
It fits only dats with the same records as OLD. 'acdat pack' applies it for the retail
client, 'acbake build --patch' bakes with it, and 'acplay --patch' plays with it.`,
		Example: `  acdat patch shipped patched --out march.acpatch
  acdat ls march.acpatch`,
		Args: cobra.ExactArgs(2),
	}
	cmd.Flags().StringVar(&out, "out", "", "`file` to write")
	cli.OverwriteFlag(cmd, &to)
	cmd.RunE = a.run(func(s *session) error {
		if err := patchfile.CheckName(out, "--out"); err != nil {
			return err
		}
		return withInstall(s.args[0], func(before *catalog.Install) error {
			return withInstall(s.args[1], func(after *catalog.Install) error {
				return s.writePatch(before, after, to, install.Path(out))
			})
		})
	})
	return cmd
}

func (s *session) writePatch(before, after *catalog.Install, to userfile.Output, path string) error {
	if err := to.Check(path); err != nil {
		return err
	}
	p, warnings, err := datpatch.Make(s.ctx, before.Set, after.Set)
	if err != nil {
		return err
	}
	if p.IsEmpty() {
		warnings = append(warnings, "the dats have the same records, so the patch changes nothing")
	}
	for _, warning := range warnings {
		s.note("warning: %s", warning)
	}
	file, err := patchfile.Save(to, path, p)
	if err != nil {
		return err
	}
	patchfile.Print(s.Output, file, s.json)
	return nil
}
