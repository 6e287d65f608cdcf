package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/derethkit/derethkit/runtime/client"
)

const passwordVariable = "AC_PASSWORD"

// fromLauncher rewrites what launchers pass to the game's own client: -a ACCOUNT -v PASSWORD -h HOST:PORT -rodat on,
// or for GDLE -h HOST -p PORT -a ACCOUNT:PASSWORD -rodat on.
// The password is taken out, so that no message about flags can repeat it. A -h with no host after it stays help.
func fromLauncher(args []string) (rest []string, password string) {
	args = slices.Clone(args)
	for i := range args {
		args[i] = strings.Clone(args[i]) // hideArguments overwrites the originals
	}
	rest = []string{} // since cobra takes nil for the process's own
	isLauncher := slices.ContainsFunc(args, func(arg string) bool { return arg == "-a" || givesPassword(arg) || arg == "-rodat" })
	var host, port string
	for i := 0; i < len(args); i++ {
		hasValue := i+1 < len(args)
		switch arg := args[i]; {
		case arg == "-v" && hasValue:
			i, password = i+1, args[i+1]
		case strings.HasPrefix(arg, "-v="):
			password = strings.TrimPrefix(arg, "-v=")
			args[i] = password // for the case of a password with spaces
		case arg == "-rodat" && hasValue: // the dats are never written
			i++
		case arg == "-p" && hasValue && isLauncher:
			i, port = i+1, args[i+1]
		case arg == "-a" && hasValue:
			i++
			account := args[i]
			if name, secret, joined := strings.Cut(account, ":"); joined && !slices.ContainsFunc(args, givesPassword) {
				account, password, args[i] = name, secret, secret // as launchers do for GDLE
			}
			rest = append(rest, "--account="+account)
		case arg == "-h" && hasValue && !strings.HasPrefix(args[i+1], "-") && (isLauncher || strings.ContainsAny(args[i+1], ":.")):
			i, host = i+1, args[i+1]
		case password != "" && i > 0 && args[i-1] == password && !strings.HasPrefix(arg, "-"): // launchers do not quote
			args[i] = password + " " + arg
			password = args[i]
		default:
			rest = append(rest, arg)
		}
	}
	switch {
	case port != "":
		rest = append(rest, "--server="+net.JoinHostPort(host, port))
	case host != "":
		rest = append(rest, "--server="+host)
	}
	return rest, password
}

func givesPassword(arg string) bool { return arg == "-v" || strings.HasPrefix(arg, "-v=") }

// loginFlags say which server to play on.
type loginFlags struct {
	client.Login
	screen bool
}

func (f *loginFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Server, "server", "", "play online at `HOST:PORT`")
	flags.StringVar(&f.Account, "account", "", "`name` of the account; its password comes from $"+passwordVariable+" or a prompt")
	flags.StringVar(&f.Character, "character", "", "enter the world with the character of this `name`")
	flags.BoolVar(&f.Create, "create", false, "make the --character if the account lacks it")
	flags.BoolVar(&f.Reconnect, "reconnect", false, "log in again when the connection fails, after waits that double from 2 s to 2 minutes")
	flags.BoolVar(&f.screen, "login", false, "start at the login screen")
	cmd.PreRunE = refuseWith("server", "the server decides that", "at", "fly", "time", "day-group", "run-skill", "jump-skill")
}

// login returns nil for playing offline. Without a window, it asks for the password on the terminal.
func (f *loginFlags) login(cmd *cobra.Command, headless bool) (*client.Login, error) {
	if !f.screen && f.Server == "" && f.Account == "" && f.Character == "" {
		return nil, nil
	}
	if f.Create && f.Character == "" {
		return nil, errors.New("a new character needs a name; give one with --character")
	}
	f.Password = cmp.Or(f.Password, os.Getenv(passwordVariable))
	if f.Password != "" || !headless || f.Server == "" || f.Account == "" {
		return &f.Login, nil
	}
	var err error
	f.Password, err = askPassword(cmd)
	return &f.Login, err
}

// askPassword puts the terminal back as it was, on Ctrl-C too.
func askPassword(cmd *cobra.Command) (string, error) {
	in := int(os.Stdin.Fd())
	before, err := term.MakeRaw(in)
	if err != nil {
		return "", errors.New("there is no terminal on which to ask for the password; put it in $" + passwordVariable)
	}
	defer func() { _ = term.Restore(in, before) }() // nothing better can be done
	password, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, cmd.ErrOrStderr()}, "").ReadPassword("Password: ")
	if err != nil {
		return "", context.Canceled
	}
	return password, nil
}
