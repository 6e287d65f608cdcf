package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acplay/internal/state"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/view"
)

// printStates is `replay --state`.
func printStates(cmd *cobra.Command, cache string, r *view.Replay, indexes []int) error {
	w, err := client.Open(cache)
	if err != nil {
		return err
	}
	defer func() { _ = w.Close() }() // nothing was written
	options := client.ReplayOptions{ServerPort: r.ServerPort, Warn: func(err error) { cli.Note(cmd, "warning: %v", err) }}
	lines, err := state.Read(cmd.Context(), w, r.File, options, indexes)
	if err != nil {
		return absentIsAFinding(err)
	}
	return cli.Print(cmd, func(out *cli.Output) error {
		encoder := json.NewEncoder(out)
		for _, line := range lines {
			if err := encoder.Encode(line); err != nil {
				return err
			}
		}
		return nil
	})
}
