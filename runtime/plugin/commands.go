package plugin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
)

type addedCommand struct {
	name, help string
	remove     func()
}

// Command adds a slash command, in any case of letters. run gets the rest of the line; its error is shown to the player,
// and does not stop the plugin. /plugins shows the help.
func (a *API) Command(name, help string, run func(rest string) error) error {
	if !a.hasRoom(len(a.commands), maxCommands, "commands") {
		return ErrStopped
	}
	help = plain(help, maxLineLength)
	remove, err := a.client.AddCommand(client.Command{Name: name, Help: help, Owner: a.slot.name, Run: func(rest string) (err error) {
		a.call(func() { err = run(rest) })
		return err
	}})
	if err == nil {
		a.commands = append(a.commands, addedCommand{strings.ToLower(strings.TrimPrefix(name, "/")), help, remove})
	}
	return err
}

// Enter takes a typed line: it is Do for [client.EnterLine], and returns only a refusal.
func (h *Host) Enter(line string) error {
	r := h.client.Do(client.EnterLine{Line: line})
	if r.Outcome() == client.Refused {
		return r.Err()
	}
	return nil
}

// list is /plugins.
func (h *Host) list(string) error {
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
		if s.running == nil {
			continue
		}
		byName := func(a, b addedCommand) int { return cmp.Compare(a.name, b.name) }
		for _, c := range slices.SortedFunc(slices.Values(s.running.commands), byName) {
			h.client.Print("/" + c.name + " " + c.help)
		}
	}
	return nil
}
