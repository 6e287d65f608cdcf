// Package cli is the plumbing that the three programs share: exit codes, output, progress and common flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// ErrFinding ends a command with exit code 1 and no further message: the finding has been printed.
var ErrFinding = errors.New("finding")

type finding struct{ error }

func (f finding) Is(target error) bool { return target == ErrFinding }

// Finding marks an error as something that the user asked about, such as an id that is not there, rather than as
// trouble. It is printed, and the exit code is 1.
func Finding(err error) error { return finding{err} }

// Run runs a program and returns its exit code: 0 for fine, 1 for a finding and 2 for trouble.
// The first Ctrl-C, SIGTERM or SIGHUP cancels the command's context; a second Ctrl-C kills the program.
func Run(root *cobra.Command) int {
	code := execute(root)
	// A console that Explorer opened would vanish with the error, or the help, still unread.
	if (code != 0 || !root.Runnable()) && mousetrap.StartedByExplorer() {
		fmt.Fprint(os.Stderr, "\nPress Enter to close.")
		_, _ = fmt.Scanln() // whatever comes
	}
	return code
}

func execute(root *cobra.Command) int {
	ctx := context.Background()
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		// A terminal that closes may send two, so unlike the others it is caught to the end.
		var release context.CancelFunc
		ctx, release = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer release()
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	signal.Ignore(syscall.SIGPIPE)

	cobra.MousetrapHelpText = "" // else cobra refuses to start from Explorer
	root.Version = Build()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Flags().Bool("version", false, "print the version") // without cobra's -v, which launchers use for the password
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", withoutValue(err), cmd.CommandPath())
	})
	explainArguments(root)

	err := root.ExecuteContext(ctx)
	code := 2
	switch {
	case err == nil || ClosedPipe(err):
		return 0
	case errors.Is(err, ErrFinding):
		if _, hasMessage := errors.AsType[finding](err); !hasMessage {
			return 1
		}
		code = 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), Plain(strings.TrimSuffix(line, "\n")))
	}
	return code
}

// withoutValue cuts a complaint about a flag that is not known down to its name, since the rest may be a password.
func withoutValue(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		return fmt.Errorf("unknown shorthand flag: -%s", unknown.GetSpecifiedName())
	}
	if _, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return errors.New("a flag is malformed; write it as --name or --name=value")
	}
	return err
}

// explainArguments adds the next step to cobra's complaints about arguments.
func explainArguments(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := check(cmd, args); err != nil {
				return fmt.Errorf("%w; usage: %s", err, cmd.UseLine())
			}
			return nil
		}
	}
	for _, child := range cmd.Commands() {
		explainArguments(child)
	}
}

// ClosedPipe reports whether an error only means that nobody reads the output any more.
func ClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = 109, 232
	errno, ok := errors.AsType[syscall.Errno](err)
	return ok && (errno == syscall.EPIPE || runtime.GOOS == "windows" && (errno == windowsBrokenPipe || errno == windowsNoData))
}
