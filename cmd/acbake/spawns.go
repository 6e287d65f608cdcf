package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/install"
)

// spawnFlags holds --spawns and --old-spawns.
type spawnFlags struct {
	now, old []string
}

func (f *spawnFlags) register(cmd *cobra.Command, usage string) {
	cmd.Flags().StringArrayVar(&f.now, "spawns", nil, usage)
	cmd.Flags().StringArrayVar(&f.old, "old-spawns", nil, "SQL `file` or folder with the spawns before the edits")
}

// paths returns the files of each flag. Spare arguments belong to --spawns, which is how a shell's pattern arrives.
func (f *spawnFlags) paths(args []string) (now, old []string, err error) {
	if len(args) > 0 && len(f.old) > 0 {
		return nil, nil, fmt.Errorf("%s could belong to --spawns or to --old-spawns; give folders, or repeat the flag for each file", args[0])
	}
	for _, path := range slices.Concat(f.now, args) {
		now = append(now, install.Path(path))
	}
	for _, path := range f.old {
		old = append(old, install.Path(path))
	}
	return now, old, nil
}
