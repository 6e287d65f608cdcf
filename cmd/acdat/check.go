package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acdat/internal/exeinfo"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datcheck"
	"github.com/derethkit/derethkit/internal/dats/datdiff"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

func (a *app) verify() *cobra.Command {
	return &cobra.Command{
		Use:     "verify",
		Short:   "Check that each container is sound and every record decodes to its last byte",
		Example: "  acdat verify --dats patched",
		Args:    cobra.NoArgs,
		RunE: a.runOnDats(func(s *session) error {
			for _, file := range s.install.Files() {
				v, err := datcheck.Verify(s.ctx, s.install, file, s.printFinding)
				if err != nil {
					return err
				}
				_ = s.print(v, "%s: %s (%d of no known type), %s", v.Path, plural.Count(v.Records, "record"), v.Unknown,
					plural.Count(v.Faults, "fault"))
			}
			s.warnOfMissingDats()
			return s.Err()
		}),
	}
}

func (s *session) printFinding(f datcheck.Finding) error {
	s.found = s.found || f.Severity == datcheck.Error
	return s.print(f, "%v", f)
}

func (a *app) check() *cobra.Command {
	var against string
	var strict, listOddities bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check that the content makes sense: references, portals, seams and iterations",
		Long: `Check that the content makes sense: references, portals, seams and iterations.

Errors exit 1 and warnings exit 0. The flaws that the game's own dats have are oddities: they
are summed up in one line, and never fail the check. With --against, a dat whose content changed
must have a higher iteration, and only what the older dats lack is an error.`,
		Example: `  acdat check --dats patched
  acdat check --dats patched --against shipped
  acdat check --oddities`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().StringVar(&against, "against", "", "`folder` of the dats that players have now")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 on warnings too")
	cmd.Flags().BoolVar(&listOddities, "oddities", false, "list the oddities one by one")
	cmd.RunE = a.runOnDats(func(s *session) error {
		check := func(older *catalog.Install) error {
			return s.check(datcheck.Options{Older: older, Release: retail.Final()}, strict, listOddities)
		}
		if !cmd.Flags().Changed("against") {
			return check(nil)
		}
		return withInstall(against, check)
	})
	return cmd
}

func (s *session) check(options datcheck.Options, strict, listOddities bool) error {
	counts := map[datcheck.Severity]int{}
	oddities, err := datcheck.Check(s.ctx, s.install, options, func(f datcheck.Finding) error {
		counts[f.Severity]++
		if f.Severity == datcheck.Oddity && !listOddities {
			return nil
		}
		return s.printFinding(f)
	})
	if err != nil {
		return err
	}
	s.found = s.found || strict && counts[datcheck.Warning] > 0
	s.warnOfMissingDats()

	say := s.Line
	if s.json {
		say = s.note
	}
	if counts[datcheck.Oddity] > 0 {
		say("Known oddities, such as the game's own dats have: %v (--oddities lists them)", oddities)
	}
	if !s.json {
		s.Line("%s, %s", plural.Count(counts[datcheck.Error], "error"), plural.Count(counts[datcheck.Warning], "warning"))
	}
	return nil
}

// foldedFields is how many of a record's changed fields diff prints without --full or --json.
const foldedFields = 20

func (a *app) diff() *cobra.Command {
	var full bool
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two installs by record and by field",
		Long:  "Compare two installs by record and by field. The exit code is 1 if they differ.",
		Example: `  acdat diff shipped patched
  acdat diff shipped patched --landblock A9B4 --json`,
		Args: cobra.ExactArgs(2),
	}
	flags := addFilterFlags(cmd)
	cmd.Flags().BoolVar(&full, "full", false, "print every changed field")
	cmd.RunE = a.run(func(s *session) error {
		filter, err := flags.parse()
		if err != nil {
			return err
		}
		return withInstall(s.args[0], func(before *catalog.Install) error {
			return withInstall(s.args[1], func(after *catalog.Install) error {
				return datdiff.Run(s.ctx, before, after, filter, func(c datdiff.Change) error { return s.printChange(c, full) })
			})
		})
	})
	return cmd
}

func (s *session) printChange(c datdiff.Change, full bool) error {
	s.found = true
	if err := s.print(c, "%-7s %v", c.Change, c.Label); err != nil || s.json {
		return err
	}
	for i, field := range c.Fields {
		if i == foldedFields && !full {
			s.Line("  ... %d more (--full shows them)", len(c.Fields)-i)
			break
		}
		s.Line("  %v", field)
	}
	return s.Err()
}

func (a *app) exe() *cobra.Command {
	var pdb string
	cmd := &cobra.Command{
		Use:   "exe FILE",
		Short: "Say which build an executable or a PDB is, and whether the two match",
		Example: `  acdat exe acclient.exe
  acdat exe acclient.exe --pdb acclient.pdb`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&pdb, "pdb", "", "symbol `file` to compare; a mismatch exits 1")
	cmd.RunE = a.run(func(s *session) (err error) {
		var report struct {
			exeinfo.Info
			PDB   *exeinfo.Info
			Match *bool
		}
		if report.Info, err = exeinfo.Open(install.Path(s.args[0])); err != nil {
			return err
		}
		if cmd.Flags().Changed("pdb") {
			report.PDB, report.Match = new(exeinfo.Info), new(bool)
			if *report.PDB, err = exeinfo.Open(install.Path(pdb)); err != nil {
				return err
			}
			if *report.Match, err = exeinfo.Match(report.Info, *report.PDB); err != nil {
				return err
			}
			s.found = !*report.Match
		}
		if s.json {
			return s.print(report, "")
		}
		s.printBuild(report.Info)
		if report.PDB != nil {
			s.printBuild(*report.PDB)
			s.Line("%s", map[bool]string{true: "MATCH", false: "MISMATCH"}[*report.Match])
		}
		return nil
	})
	return cmd
}

func (s *session) printBuild(info exeinfo.Info) {
	s.Line("%s (%s)", info.File, strings.ToUpper(info.Kind))
	s.Line("  time:  %s", info.Time.Format("2006-01-02 15:04:05 UTC"))
	if info.GUID == "" {
		s.Line("  GUID:  none, so no PDB can match")
		return
	}
	s.Line("  GUID:  %s", info.GUID)
	s.Line("  age:   %d", info.Age)
	if info.PDBPath != "" {
		s.Line("  PDB:   %s", info.PDBPath)
	}
	s.Line("  build: %s", cmp.Or(info.Build, "not a known client"))
}
