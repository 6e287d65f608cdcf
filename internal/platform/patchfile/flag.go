package patchfile

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/derethkit/derethkit/internal/platform/install"
)

// Flag is --patch. It may be repeated, or be followed by several files, as a shell makes of --patch *.acpatch.
type Flag struct{ given []string }

// Register adds the flag to a command's.
func (f *Flag) Register(flags *pflag.FlagSet, usage string) {
	flags.StringArrayVar(&f.given, "patch", nil, usage)
}

// TakeArguments is the Args of a command that has no arguments of its own.
func (f *Flag) TakeArguments(cmd *cobra.Command, args []string) error {
	switch {
	case len(f.given) == 0:
		return cobra.NoArgs(cmd, args)
	case len(f.given) > 1 && len(args) > 0:
		return errors.New("the order of the patches is unclear; give all after one --patch, or each after its own")
	}
	f.given = append(f.given, args...)
	return nil
}

// Default stands in for the flag if that was not given.
func (f *Flag) Default(paths []string) {
	if len(f.given) == 0 {
		f.given = paths
	}
}

// Paths returns the files in their order, or nil for none.
func (f *Flag) Paths() (paths []string) {
	for _, path := range f.given {
		paths = append(paths, install.Path(path))
	}
	return paths
}
