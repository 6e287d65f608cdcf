package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/derethkit/derethkit/runtime/client"
)

const passwordVariable = "AC_PASSWORD"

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
	if f.Create && f.Character == "" {
		return nil, errors.New("a new character needs a name; give one with --character")
	}
	if !f.screen && f.Server == "" && f.Account == "" && f.Character == "" {
		return nil, nil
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
