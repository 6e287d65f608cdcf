package plugin

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// reserved is the commands of the host and the client, which a plugin may not hide.
const reserved = " plugins t tell r reply e em me emote s say die logoff logout wave loc tele quit pause speed seek "

type command struct {
	owner *API
	help  string
	run   func(rest string) error
}

// Command adds a slash command, in any case of letters. run gets the rest of the line; its error is shown to the player,
// and does not stop the plugin. /plugins shows the help.
func (a *API) Command(name, help string, run func(rest string) error) error {
	const longest = 32
	name = strings.ToLower(strings.TrimPrefix(name, "/"))
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	switch other, taken := a.host.commands[name]; {
	case name == "" || len(name) > longest || strings.ContainsFunc(name, odd):
		return fmt.Errorf("%.40q cannot name a command; use one word of up to %d letters and digits", name, longest)
	case strings.Contains(reserved, " "+name+" "):
		return fmt.Errorf("/%s is one of the game's own commands; choose another name", name)
	case taken:
		return fmt.Errorf("/%s is already a command of %s; choose another name", name, other.owner.slot.name)
	case !a.hasRoom(len(a.commandNames()), maxCommands, "commands"):
		return ErrStopped
	}
	a.host.commands[name] = command{a, plain(help, maxLineLength), run}
	return nil
}

func (a *API) commandNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a.host.commands)), func(name string) bool { return a.host.commands[name].owner != a })
}

// Enter takes a typed line: a plugin's command, /plugins, or else anything that [client.Client.Say] takes.
func (h *Host) Enter(line string) (err error) {
	word, rest, _ := strings.Cut(strings.TrimSpace(plain(line, len(line))), " ")
	name, slashed := strings.CutPrefix(strings.ToLower(word), "/")
	switch c, known := h.commands[name]; {
	case slashed && name == "plugins":
		h.list()
	case slashed && known:
		c.owner.call(func() { err = c.run(strings.TrimSpace(rest)) })
	default:
		err = h.client.Say(line)
	}
	return err
}

func (h *Host) list() {
	if len(h.slots) == 0 {
		h.client.Print("No plugins are loaded.")
	}
	for _, s := range h.slots {
		state := "stopped"
		if s.running != nil {
			state = "running"
		}
		if s.path != "" {
			state += " (" + s.path + ")"
		}
		h.client.Print(s.name + ": " + state)
		if s.problem != nil {
			h.client.Print(s.problem.Error())
		}
		if s.running != nil {
			for _, name := range s.running.commandNames() {
				h.client.Print("/" + name + " " + h.commands[name].help)
			}
		}
	}
}
