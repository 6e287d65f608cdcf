package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// filterFlags are the flags that choose records.
type filterFlags struct {
	dats, types, areas []string
	ids                string
}

func addDatFlag(cmd *cobra.Command) *filterFlags {
	f := &filterFlags{}
	cmd.Flags().StringSliceVar(&f.dats, "dat", nil, "only this `dat`: portal, cell, highres or local")
	complete(cmd, "dat", dat.Kinds())
	return f
}

func addFilterFlags(cmd *cobra.Command) *filterFlags {
	f := addDatFlag(cmd)
	cmd.Flags().StringSliceVar(&f.types, "type", nil, "only this `type`, under DatReaderWriter's or ACE's name")
	cmd.Flags().StringSliceVar(&f.areas, "landblock", nil, "only this `landblock` or area, such as A9B4 or A7B2-ACB7")
	cmd.Flags().StringVar(&f.ids, "range", "", "only these `ids`, such as 06000000-060000FF")
	complete(cmd, "type", record.Types())
	return f
}

func complete[T any](cmd *cobra.Command, flag string, choices []T) {
	var names []string
	for _, choice := range choices {
		names = append(names, fmt.Sprint(choice))
	}
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func (f *filterFlags) given() bool { return len(f.dats)+len(f.types)+len(f.areas)+len(f.ids) > 0 }

func (f *filterFlags) parse() (filter catalog.Filter, err error) {
	var errs [4]error
	filter.Dats, errs[0] = parseAll(f.dats, parseDat)
	filter.Types, errs[1] = parseAll(f.types, record.ParseType)
	filter.Areas, errs[2] = parseAll(f.areas, space.ParseArea)
	if f.ids != "" {
		filter.Range, errs[3] = catalog.ParseRange(f.ids)
	}
	return filter, errors.Join(errs[:]...)
}

func parseDat(text string) (kind dat.Kind, err error) {
	err = kind.UnmarshalText([]byte(text))
	return kind, err
}

func parseAll[T any](texts []string, parse func(string) (T, error)) (values []T, err error) {
	for _, text := range texts {
		value, err := parse(text)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// items returns the records that the arguments name, or with no arguments all that the flags allow. It reports the
// ids that are missing.
func (s *session) items(flags *filterFlags) ([]catalog.Item, error) {
	filter, err := flags.parse()
	if err == nil {
		err = s.install.Require(filter.Dats...)
	}
	if err != nil {
		return nil, err
	}
	if len(s.args) == 0 {
		return s.install.Select(filter)
	}
	ids, err := parseAll(s.args, space.ParseID)
	if err != nil {
		return nil, err
	}
	var items []catalog.Item
	seen := map[space.ID]bool{}
	for _, id := range ids {
		if seen[id] {
			continue
		}
		seen[id] = true
		found, err := s.install.Lookup(id, filter)
		if errors.Is(err, dat.ErrNotFound) {
			s.fail(err)
		} else if err != nil {
			return nil, err
		}
		items = append(items, found...)
	}
	return items, nil
}

// checkChoice checks that records were chosen by id, by --all or by a filter.
func checkChoice(all *bool, flags **filterFlags) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case *all && len(args) > 0:
			return errors.New("give ids or --all, not both")
		case !*all && len(args) == 0 && !(*flags).given():
			return errors.New("give an id, a filter such as --type, or --all")
		}
		return nil
	}
}
