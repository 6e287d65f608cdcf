package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datexport"
	"github.com/derethkit/derethkit/internal/dats/datrefs"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

func (a *app) info() *cobra.Command {
	return &cobra.Command{
		Use:   "info [FILE.acpatch]",
		Short: "Describe each dat: header, iteration and counts by type; or a patch",
		Example: `  acdat info --dats "C:\Turbine\Asheron's Call"
  acdat info march.acpatch`,
		Args: atMostAPatch,
		RunE: a.runOnDatsOrPatch(func(s *session) error {
			var infos []catalog.Info
			for _, file := range s.install.Files() {
				info, err := catalog.Describe(file)
				if err != nil {
					return err
				}
				infos = append(infos, info)
				s.printInfo(info)
			}
			s.warnOfMissingDats()
			switch {
			case s.json:
			case catalog.IsEndOfRetail(infos):
				s.Line("This is the end-of-retail set, going by its iterations and record counts.")
			default:
				s.Line("This is not the end-of-retail set, going by its iterations and record counts.")
			}
			return nil
		}, (*session).describePatch),
	}
}

func (s *session) warnOfMissingDats() {
	for _, kind := range []dat.Kind{dat.Portal, dat.Cell} {
		if err := s.install.Require(kind); err != nil {
			s.warn(err)
		}
	}
}

func (s *session) printInfo(info catalog.Info) {
	if s.print(info, "%v: %s", info.Dat, info.Path) != nil || s.json {
		return
	}
	iteration, h := "none", info.Header
	if info.Iteration != nil {
		iteration = fmt.Sprint(*info.Iteration)
	}
	s.Line("  iteration %s (end of retail: %d), %s", iteration, info.Dat.FinalIteration(), plural.Count(info.Records, "record"))
	s.Line("  %d bytes in blocks of %d, %d free; data set %d, subset 0x%X", h.FileSize, h.BlockSize, h.FreeCount, h.DataSet, h.Subset)
	s.Line("  engine %d, game %d, version %v.%d", h.EngineVersion, h.GameVersion, h.MajorVersion, h.MinorVersion)
	for _, t := range info.Types {
		s.Line("  %-20v %8d %12d bytes", t.Type, t.Count, t.Bytes)
	}
	s.Line("")
}

func (a *app) ls() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ls [FILE.acpatch] [ID...]",
		Short: "List records with their types and sizes",
		Example: `  acdat ls --type Setup
  acdat ls --landblock A9B4
  acdat ls --dat highres --range 06000000-060000FF --json
  acdat ls march.acpatch`,
	}
	flags := addFilterFlags(cmd)
	cmd.RunE = a.runOnDatsOrPatch(func(s *session) error {
		items, err := s.items(flags)
		for i := 0; i < len(items) && err == nil; i++ {
			line := struct {
				catalog.Label
				Size uint32
			}{Label: items[i].Key().Label()}
			if line.Size, err = items[i].Size(); err != nil {
				s.fail(err)
			}
			err = cmp.Or(s.ctx.Err(), s.print(&line, "%-7v %v %-19v %9d", line.Dat, line.ID, line.Type, line.Size))
		}
		return err
	}, func(s *session, file *patch.File) error { return s.listPatch(file, flags) })
	return cmd
}

func (a *app) show() *cobra.Command {
	var all, full bool
	var flags *filterFlags
	cmd := &cobra.Command{
		Use:   "show ID...",
		Short: "Print records field by field",
		Long: `Print records field by field. A number that is in two dats is shown from both.

With --json nothing is left out, and 'acdat pack' turns the lines back into the same bytes.`,
		Example: `  acdat show 02000001
  acdat show A9B4FFFF --json > terrain.json
  acdat show --all --type Surface --json`,
		Args: checkChoice(&all, &flags),
	}
	flags = addFilterFlags(cmd)
	cmd.Flags().BoolVar(&all, "all", false, "show every record")
	cmd.Flags().BoolVar(&full, "full", false, "unfold long lists")
	cmd.RunE = a.runOnDats(func(s *session) error {
		items, err := s.items(flags)
		if err != nil {
			return err
		}
		return catalog.Gather(s.ctx, items, func(item catalog.Item) ([][]byte, error) {
			shown, err := s.install.Show(item)
			if shown == nil {
				return nil, err
			}
			return [][]byte{render(shown, s.json, full)}, err
		}, func(text []byte) error {
			_, err := s.Write(text)
			return err
		}, s.fail)
	})
	return cmd
}

func render(shown *catalog.Shown, asJSON, full bool) (text []byte) {
	if asJSON {
		return append(fields.AppendJSON(make([]byte, 0, 1024), shown), '\n')
	}
	for _, line := range shown.Text(full) {
		text = append(append(text, cli.Plain(line)...), '\n')
	}
	return text
}

func (a *app) cat() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cat ID",
		Short: "Write a record's bytes to standard output",
		Example: `  acdat cat 06000042 > 06000042.bin
  acdat cat FFFF0001 --dat cell | xxd`,
		Args: cobra.ExactArgs(1),
	}
	flags := addDatFlag(cmd)
	cmd.RunE = a.runOnDats(func(s *session) error {
		items, err := s.items(flags)
		if err != nil || len(items) == 0 {
			return err
		}
		if len(items) > 1 {
			return fmt.Errorf("%v is in both the %v and the %v dat; choose one with --dat", items[0].ID, items[0].File.Kind(), items[1].File.Kind())
		}
		data, err := items[0].File.Append(nil, items[0].Entry)
		if err == nil {
			_, err = s.Write(data)
		}
		return err
	})
	return cmd
}

func (a *app) find() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find TEXT",
		Short: "Search every string, in any letter case",
		Long:  "Search every string, in any letter case. The exit code is 1 if there is no match.",
		Example: `  acdat find "strength self"
  acdat find holtburg --type StringTable --json`,
		Args: cobra.ExactArgs(1),
	}
	flags := addFilterFlags(cmd)
	cmd.RunE = a.runOnDats(func(s *session) error {
		filter, err := flags.parse()
		if err != nil {
			return err
		}
		matches := 0
		err = s.install.Find(s.ctx, s.args[0], filter, func(m catalog.Match) error {
			matches++
			return s.print(m, "%v %s: %q", m.Label, m.Field, m.Text)
		}, s.warn)
		if err == nil && matches == 0 {
			s.fail(fmt.Errorf("no string in %s holds %q", s.install.Dir(), s.args[0]))
		}
		return err
	})
	return cmd
}

func (a *app) refs() *cobra.Command {
	var reverse, transitive bool
	cmd := &cobra.Command{
		Use:   "refs ID",
		Short: "List what a record uses, or what uses it",
		Example: `  acdat refs 02000001 --transitive
  acdat refs 06000042 --reverse`,
		Args: cobra.ExactArgs(1),
	}
	flags := addDatFlag(cmd)
	cmd.Flags().BoolVar(&reverse, "reverse", false, "list what uses the record")
	cmd.Flags().BoolVar(&transitive, "transitive", false, "follow references to the end")
	cmd.RunE = a.runOnDats(func(s *session) error {
		items, err := s.items(flags)
		if err != nil {
			return err
		}
		search := datrefs.Search{Install: s.install, Transitive: transitive, Skipped: s.fail, Emit: func(l datrefs.Link) error {
			missing := ""
			if l.Missing {
				missing = ", missing"
			}
			return s.print(l, "%-7v %v %-19v (%v %s -> %v%s)", l.Dat, l.ID, l.Type, l.From, l.Field, l.To, missing)
		}}
		if reverse {
			id, _ := space.ParseID(s.args[0]) // items has read it
			search.Skipped = s.warn
			return search.UsersOf(s.ctx, id, items)
		}
		return catalog.EmitAll(items, func(item catalog.Item) error { return search.Uses(s.ctx, item) })
	})
	return cmd
}

func (a *app) export() *cobra.Command {
	var all bool
	var out, format string
	var to userfile.Output
	var flags *filterFlags
	cmd := &cobra.Command{
		Use:   "export ID... --out DIR",
		Short: "Write images as PNG, sounds as WAV or MP3, models as GLB and the rest as JSON",
		Example: `  acdat export 06000042 02000001 --out files
  acdat export --type Texture --out textures
  acdat export --landblock A9B4 --format json --out edits`,
		Args: checkChoice(&all, &flags),
	}
	flags = addFilterFlags(cmd)
	addOutFlag(cmd, &out, "`folder` for the files")
	cli.OverwriteFlag(cmd, &to)
	cmd.Flags().BoolVar(&all, "all", false, "export every record")
	cmd.Flags().StringVar(&format, "format", string(datexport.Auto), "auto, json or bin; pack reads the last two")
	complete(cmd, "format", []datexport.Format{datexport.Auto, datexport.JSON, datexport.Raw})
	cmd.RunE = a.runOnDats(func(s *session) error {
		items, err := s.items(flags)
		if err != nil || len(items) == 0 && s.found {
			return err
		}
		var progress cli.Progress
		done, written := 0, 0
		err = datexport.Run(s.ctx, s.install, items, install.Path(out), to, datexport.Format(format), func(r datexport.Result) error {
			done++
			progress.Update("exporting", int64(done), int64(len(items)))
			for _, warning := range r.Warnings {
				s.note("warning: %v: %s", r.Label, warning)
			}
			if r.Err != nil {
				s.fail(r.Err)
			} else {
				written++
				if s.json || len(s.args) > 0 {
					return s.print(r, "%s", r.File)
				}
			}
			return nil
		})
		progress.Done()
		if err == nil && !s.json && len(s.args) == 0 {
			s.Line("%s written to %s", plural.Count(written, "file"), out)
		}
		return err
	})
	return cmd
}

func addOutFlag(cmd *cobra.Command, out *string, usage string) {
	cmd.Flags().StringVar(out, "out", "", usage)
	_ = cmd.MarkFlagDirname("out") // the flag exists
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *out == "" {
			return fmt.Errorf("say where to write with --out DIR; see '%s --help'", cmd.CommandPath())
		}
		return nil
	}
}
