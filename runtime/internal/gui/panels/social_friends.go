package panels

import (
	"cmp"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func (s *social) drawFriends(e *Env) {
	s.askName(e, "A character's name", "Add", func(name string) client.Action { return client.AddFriend{Name: name} })
	friends := e.Client.Friends()
	if len(friends) == 0 {
		e.hint("You are told when a friend enters or leaves the world.")
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), 80, toolkit.Fit, toolkit.Fit}, func() {
		for _, friend := range friends {
			e.Label(friend.Name)
			e.StyledLabel(map[bool]string{true: "Online", false: "Offline"}[friend.Online], presence(friend.Online))
			e.Disabled(!friend.Online, func() {
				if e.Button("Tell").Clicked {
					composeTell(e, friend.Name)
				}
			})
			e.actionButton("Remove", client.RemoveFriend{Name: friend.Name})
		}
	})
	e.Separator()
	drawOptions(e, wire.OptionAppearOffline)
	e.actionCheckbox("Away from the keyboard", e.Client.Away(), func(on bool) client.Action { return client.SetAway{On: on} })
}

func (s *social) drawSquelches(e *Env) {
	s.askName(e, "A character's name", "Squelch", func(name string) client.Action { return client.Squelch{Name: name, On: true} })
	all := e.Client.Squelches()
	if len(all.Characters)+len(all.Types) == 0 {
		e.hint("The server keeps from you whatever a squelched character says.")
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Flex(1), toolkit.Fit}, func() {
		for _, who := range all.Characters {
			e.Label(who.Name)
			if who.Account {
				e.StyledLabel("the whole account", muted)
			} else {
				e.StyledLabel(cmp.Or(strings.Join(who.Types, ", "), "all text"), muted)
			}
			e.actionButton("Hear again", client.Squelch{Name: who.Name, Account: who.Account})
		}
		for _, textType := range all.Types {
			e.Label("Everybody")
			e.StyledLabel(textType, muted)
			e.actionButton("Hear again", client.Filter{Type: textType})
		}
	})
}
