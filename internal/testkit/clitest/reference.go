package clitest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

const pageWidth = 120

// CheckReference fails if a program's page in docs/reference differs from its commands and flags. If
// $AC_WRITE_REFERENCE is set, it writes the page instead.
func CheckReference(t *testing.T, root *cobra.Command) {
	t.Helper()
	var want strings.Builder
	fmt.Fprintf(&want, "# Commands and flags of %[1]s\n\n`make reference` generates this page from the text that `%[1]s --help` prints. "+
		"Every command also takes `--help`.\n", root.Name())
	describe(&want, root)

	path := filepath.Join(conformance.Checkout(t), "docs", "reference", root.Name()+".md")
	if os.Getenv("AC_WRITE_REFERENCE") != "" {
		if err := os.WriteFile(path, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want.String() {
		t.Errorf("%s is behind the commands and flags; run 'make reference'", path)
	}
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
