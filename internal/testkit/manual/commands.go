package manual

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

const pageWidth = 120

// Commands returns the reference page of a program's commands and flags.
func Commands(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# Commands and flags of %[1]s\n\n`make reference` generates this page from the text that `%[1]s --help` prints. "+
		"Every command also takes `--help`.\n", root.Name())
	describe(&page, root)
	return page.String()
}

// describe writes a section for a command and for each one under it. The help is plain text, so it goes in a code block.
func describe(page *strings.Builder, cmd *cobra.Command) {
	description := cmd.Long
	if description == "" {
		description = cmd.Short + "."
	}
	fmt.Fprintf(page, "\n## %s\n\n```text\n%s\n", cmd.CommandPath(), description)
	part := func(title, text string) {
		if text != "" {
			fmt.Fprintf(page, "\n%s:\n%s\n", title, strings.TrimRight(text, "\n"))
		}
	}
	if cmd.Runnable() {
		part("Usage", "  "+cmd.UseLine())
	}
	part("Examples", cmd.Example)
	part("Flags", cmd.LocalNonPersistentFlags().FlagUsagesWrapped(pageWidth))
	part("Flags, also of every command below", cmd.PersistentFlags().FlagUsagesWrapped(pageWidth))
	page.WriteString("```\n")
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			describe(page, child)
		}
	}
}
