package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/runtime/view"
)

const passwordVariable = "AC_PASSWORD"

// fromLauncher rewrites what launchers pass to the game's own client: -a ACCOUNT -v PASSWORD -h HOST:PORT -rodat on.
// The password is taken out, so that no message about flags can repeat it. A -h with no host after it stays help.
func fromLauncher(args []string) (rest []string, password string) {
	rest = []string{} // since cobra takes nil for the process's own
	isLauncher := slices.ContainsFunc(args, func(arg string) bool { return arg == "-a" || arg == "-v" || arg == "-rodat" })
	for i := 0; i < len(args); i++ {
		hasValue := i+1 < len(args)
		switch arg := args[i]; {
		case arg == "-v" && hasValue:
			i, password = i+1, args[i+1]
		case arg == "-rodat" && hasValue: // the dats are never written
			i++
		case arg == "-a" && hasValue:
			i, rest = i+1, append(rest, "--account="+args[i+1])
		case arg == "-h" && hasValue && !strings.HasPrefix(args[i+1], "-") && (isLauncher || strings.ContainsAny(args[i+1], ":.")):
			i, rest = i+1, append(rest, "--server="+args[i+1])
		case password != "" && i > 0 && args[i-1] == password && !strings.HasPrefix(arg, "-"): // launchers do not quote
			args[i] = password + " " + arg
			password = args[i]
		default:
			rest = append(rest, arg)
		}
	}
	return rest, password
}

// loginFlags say which server to play on.
type loginFlags struct {
	view.Login
	screen bool
}

func (f *loginFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Server, "server", "", "play online at `HOST:PORT`")
	flags.StringVar(&f.Account, "account", "", "`name` of the account; its password comes from $"+passwordVariable+" or the login screen")
	flags.StringVar(&f.Character, "character", "", "enter the world with the character of this `name`")
	flags.BoolVar(&f.screen, "login", false, "start at the login screen")
	for _, offline := range []string{"at", "fly", "time", "day-group", "run-skill", "jump-skill"} {
		cmd.MarkFlagsMutuallyExclusive("server", offline)
	}
}

// login returns nil for playing offline.
func (f *loginFlags) login() *view.Login {
	if !f.screen && f.Server == "" && f.Account == "" && f.Character == "" {
		return nil
	}
	if f.Password == "" {
		f.Password = os.Getenv(passwordVariable)
	}
	return &f.Login
}
