package main

import (
	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acplay/internal/reference"
	"github.com/derethkit/derethkit/internal/platform/cli"
)

func apiCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "api",
		Short: "List every event, action and query that a plugin or a bot has",
		Long: "List every event, action and query, with the names that Lua plugins and --input json use. An argument in\n" +
			"brackets may be left out, and those in braces go by name.",
		Example: "  acplay api\n  acplay api --json\n  echo '{\"do\": \"jump\", \"tag\": 1}' | acplay --headless --json --input json --for 3s",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return cli.Print(cmd, func(out *cli.Output) error {
				for _, entry := range reference.Entries() {
					if g.json {
						out.JSON(reference.RowOf(entry))
					} else {
						out.Line("%-6s  %s", entry.Kind, reference.Signature(entry))
						out.Line("        %s", entry.Help)
					}
				}
				return nil
			})
		},
	}
}
