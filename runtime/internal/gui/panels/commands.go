package panels

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// addCommands adds the game's slash commands that work the interface. A plugin may take any of their names.
func (e *Env) addCommands() {
	toggle := func(setting *bool, on, off string) func(string) error {
		return func(string) error {
			*setting = !*setting
			if *setting {
				e.Notice("%s", on)
			} else {
				e.Notice("%s", off)
			}
			return nil
		}
	}
	clearChat := func(string) error {
		e.Chat.clear(e)
		return nil
	}
	for _, command := range []client.Command{
		{Name: "clear", Help: "empties the chat window", Run: clearChat},
		{Name: "log", Help: "starts or stops the chat's log", Run: toggle(&e.Settings.ChatLog, "The chat is logged in "+logFolder(e), "The chat is no longer logged")},
		{Name: "framerate", Help: "shows or hides the frame graph", Run: toggle(&e.Settings.FrameGraph, "The frame graph is on", "The frame graph is off")},
		{Name: "lockui", Help: "locks or frees the windows", Run: toggle(&e.Settings.LockWindows, "The windows are locked", "The windows can be moved")},
		{Name: "saveui", Help: "keeps the windows' places, under a name if one follows", Run: e.saveLayout},
		{Name: "loadui", Help: "brings back the places that /saveui kept", Run: e.loadLayout},
	} {
		command.Fallback = true
		_, err := e.Client.AddCommand(command)
		e.Complain(err)
	}
}

func (e *Env) saveLayout(name string) error {
	const mostLayouts, longestName = 50, 40
	name = strings.ToLower(name)
	_, replaces := e.Layout.Saved[name]
	if len(name) > longestName || !replaces && len(e.Layout.Saved) >= mostLayouts {
		return fmt.Errorf("up to %d layouts are kept, with names of up to %d letters; use a name again, or a shorter one", mostLayouts, longestName)
	}
	if e.Layout.Saved == nil {
		e.Layout.Saved = map[string]map[string]toolkit.Placement{}
	}
	e.Layout.Saved[name] = e.Placements()
	e.Notice("The windows' places are kept")
	return nil
}

func (e *Env) loadLayout(name string) error {
	places, found := e.Layout.Saved[strings.ToLower(name)]
	if !found {
		return fmt.Errorf("no such places are kept; keep some with %s", strings.TrimSpace("/saveui "+name))
	}
	e.SetPlacements(places)
	return nil
}
