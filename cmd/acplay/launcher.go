package main

import (
	"net"
	"slices"
	"strings"
)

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
