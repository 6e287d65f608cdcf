package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/cmd/acplay/internal/reference"
	"github.com/derethkit/derethkit/internal/platform/cli"
)

func apiCommand(g *globals) *cobra.Command {
	var forEditors bool
	command := &cobra.Command{
		Use:   "api",
		Short: "List every event, action and query that a plugin or a bot has",
		Long: "List every event, action and query, with the names that Lua plugins and --input json use. An argument in\n" +
			"brackets may be left out, and those in braces go by name.",
		Example: "  acplay api\n  acplay api --json\n  acplay api --lua\n  echo '{\"do\": \"jump\", \"tag\": 1}' | acplay --headless --json --input json --for 3s",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if forEditors && g.json {
				return errors.New("--lua and --json cannot be combined; give one of them")
			}
			return cli.Print(cmd, func(out *cli.Output) error {
				if forEditors {
					for line := range strings.Lines(reference.Annotations()) {
						out.Line("%s", strings.TrimSuffix(line, "\n"))
					}
					return nil
				}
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
	command.Flags().BoolVar(&forEditors, "lua", false, "print the Lua API as annotations, from which editors complete it")
	return command
}
