// Acdat reads, searches, exports, checks, compares and patches Asheron's Call dats. docs/operators/acdat.md is its manual.
package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
)

func main() { os.Exit(cli.Run(newRoot())) }

// app holds the flags that every command has.
type app struct {
	dats string
	json bool
}

func newRoot() *cobra.Command {
	a := &app{}
	root := &cobra.Command{
		Use:   "acdat",
		Short: "Read, search, export, check, compare and patch Asheron's Call dats",
		Long: `Read, search, export, check, compare and patch Asheron's Call dats.

Ids are hexadecimal, with or without 0x. The exit code is 0 for fine, 1 for a
finding (a difference, a failed check, a missing id) and 2 for trouble.`,
		Example: `  acdat demo --out world
  acdat --dats world info
  acdat --dats world show A9B4FFFF`,
	}
	root.PersistentFlags().StringVar(&a.dats, "dats", "", install.DatsUsage)
	root.PersistentFlags().BoolVar(&a.json, "json", false, "write JSON Lines")
	_ = root.MarkPersistentFlagDirname("dats") // the flag exists
	root.AddCommand(a.info(), a.ls(), a.show(), a.cat(), a.find(), a.export(), a.gallery(), a.verify(), a.check(), a.refs(),
		a.diff(), a.pack(), a.patch(), a.demo(), a.exe())
	return root
}

// session is one run of a command.
type session struct {
	*cli.Output
	cmd     *cobra.Command
	ctx     context.Context
	args    []string
	json    bool
	install *catalog.Install
	found   bool // something was reported that makes the exit code 1
	buffer  []byte
}

// run adapts a command's body to cobra.
func (a *app) run(body func(*session) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return cli.Print(cmd, func(out *cli.Output) error {
			s := &session{Output: out, cmd: cmd, ctx: cmd.Context(), args: args, json: a.json}
			if err := body(s); err != nil || !s.found {
				return err
			}
			return cli.ErrFinding
		})
	}
}

// runOnDats is run for a command that needs the user's dats.
func (a *app) runOnDats(body func(*session) error) func(*cobra.Command, []string) error {
	return a.run(func(s *session) error {
		dir, err := install.Dats(a.dats)
		if err != nil {
			return err
		}
		return withInstall(dir, func(in *catalog.Install) error {
			s.install = in
			return body(s)
		})
	})
}

func withInstall(path string, body func(*catalog.Install) error) error {
	in, err := catalog.Open(install.Path(path))
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // nothing was written
	return body(in)
}

// print writes a value with --json, and otherwise a line of text.
func (s *session) print(value any, format string, args ...any) error {
	if s.json {
		s.buffer = append(fields.AppendJSON(s.buffer[:0], value), '\n')
		_, _ = s.Write(s.buffer) // kept in Err
	} else {
		s.Line(format, args...)
	}
	return s.Err()
}

// note writes a line to stderr, after all that has been printed so far.
func (s *session) note(format string, args ...any) {
	if s.Flush() == nil {
		cli.Note(s.cmd, "acdat: "+format, args...)
	}
}

// fail reports one record's error, and lets the command go on to end with a finding.
func (s *session) fail(err error) {
	s.note("%v", err)
	s.found = true
}

func (s *session) warn(err error) { s.note("warning: %v", err) }
