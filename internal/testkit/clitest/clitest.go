// Package clitest runs a program's commands inside a test.
package clitest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/cli"
)

// Result is what a command printed, and its error.
type Result struct {
	Stdout, Stderr string
	Err            error
}

// ExitCode returns what the program would exit with.
func (r Result) ExitCode() int {
	switch {
	case r.Err == nil:
		return 0
	case errors.Is(r.Err, cli.ErrFinding):
		return 1
	}
	return 2
}

// Run runs one command line.
func Run(t testing.TB, root *cobra.Command, stdin string, args ...string) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	err := root.ExecuteContext(t.Context())
	return Result{stdout.String(), stderr.String(), err}
}

// OK returns the output of a command that must have succeeded.
func (r Result) OK(t testing.TB) []byte {
	t.Helper()
	if r.Err != nil {
		t.Fatalf("%v\n%s", r.Err, r.Stderr)
	}
	return []byte(r.Stdout)
}

// Want fails the test unless the exit code is as given and all the texts are in the output or the error.
func (r Result) Want(t testing.TB, code int, texts ...string) {
	t.Helper()
	all := fmt.Sprint(r.Stdout, r.Stderr, r.Err)
	if r.ExitCode() != code || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(all, text) }) {
		t.Errorf("want exit %d with %q, got exit %d with:\n%.2000s", code, texts, r.ExitCode(), all)
	}
}
