package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acplay/internal/query"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/client"
)

func queryCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "query " + strings.Join(query.Names(), "|"),
		Short: "Answer each JSON line on stdin with one on stdout, by the code that the game runs",
		Long: "Answer each JSON line on stdin with one on stdout, by the code that the game runs. A line that cannot be\n" +
			"answered gets {\"error\": ...}, so the answers stay in step.",
		Example: `  echo '{"landblock": "A9B4", "x": 84, "y": 7.1}' | acplay query height
  echo '{"kind": "day", "year": 10, "day": 0}' | acplay query sky
  echo '{"kind": "time", "group": 0, "time": 0.5}' | acplay query sky
  echo '{"start": {"cell": "0xA9B40025", "pos": [99, 99, 48]}, "grounded": true, "offset": [0, 2, 0]}' | acplay query sweep
  echo '{"start": {"cell": "0xA9B40025", "pos": [99, 99, 48]}, "dt": 0.05, "inputs": [{"ticks": 9, "move": [0, 3]}]}' | acplay query walk`,
		ValidArgs: query.Names(),
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := g.currentCache(cmd)
			if err != nil {
				return err
			}
			w, err := client.Open(dir)
			if err != nil {
				return err
			}
			defer func() { _ = w.Close() }() // nothing was written
			return markFinding(cli.Print(cmd, func(out *cli.Output) error {
				return query.Serve(cmd.Context(), w, args[0], cmd.InOrStdin(), out)
			}))
		},
	}
}
