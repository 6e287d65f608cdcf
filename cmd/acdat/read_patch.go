package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/patchfile"
)

// runOnDatsOrPatch is runOnDats for a command that reads a patch file in place of the dats, if its first argument or
// --dats names one.
func (a *app) runOnDatsOrPatch(onDats func(*session) error, onPatch func(*session, *patch.File) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		path := a.dats
		if len(args) > 0 && patch.HasExtension(install.Path(args[0])) {
			path, args = args[0], args[1:]
		}
		if !patch.HasExtension(install.Path(path)) {
			return a.runOnDats(onDats)(cmd, args)
		}
		return a.run(func(s *session) error {
			file, err := patch.Open(install.Path(path))
			if err != nil {
				return err
			}
			return onPatch(s, file)
		})(cmd, args)
	}
}

// atMostAPatch accepts no arguments but the name of a patch file.
func atMostAPatch(_ *cobra.Command, args []string) error {
	if len(args) > 1 || len(args) == 1 && !patch.HasExtension(install.Path(args[0])) {
		return fmt.Errorf("%s is not one %s file; give dats with --dats", strings.Join(args, " "), patch.Extension)
	}
	return nil
}

func (s *session) describePatch(file *patch.File) error {
	patchfile.Print(s.Output, file, s.json)
	return nil
}

func (s *session) listPatch(file *patch.File, flags *filterFlags) error {
	filter, errFilter := flags.parse()
	ids, errIDs := parseAll(s.args, space.ParseID)
	if err := errors.Join(errFilter, errIDs); err != nil {
		return err
	}
	listed := map[space.ID]bool{}
	for _, section := range file.Sections {
		for _, r := range section.Records {
			key := catalog.Key{Dat: dat.Kind(section.Dat), ID: r.ID}
			if !filter.Selects(key) || ids != nil && !slices.Contains(ids, r.ID) {
				continue
			}
			listed[r.ID] = true
			line := struct {
				catalog.Label
				Size      int
				Change    string
				Iteration int32
			}{key.Label(), len(r.Data), r.Change.String(), r.Iteration}
			if err := s.print(&line, "%-7v %v %-19v %9d  %s", line.Dat, line.ID, line.Type, line.Size, line.Change); err != nil {
				return err
			}
		}
	}
	for _, id := range ids {
		if !listed[id] {
			s.fail(fmt.Errorf("%s does not change %v; 'acdat ls' lists what it does", file.Path, id))
		}
	}
	return nil
}
