package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func drawAllegiance(e *Env) {
	a := e.Client.Allegiance()
	if a.Monarch == nil {
		e.hint("A vassal earns experience for its patron, at no cost to itself. Select a player to swear to.")
	} else {
		drawMembers(e, a)
	}
	e.Flow(func() {
		patron, selected := selectedPlayer(e)
		e.Disabled(!selected || a.Patron != nil, func() {
			if e.Button("Swear allegiance").Tooltip("To the player who is selected").Clicked {
				confirmOath(e, patron)
			}
		})
		if a.Monarch != nil {
			e.actionButton("Refresh", client.RefreshAllegiance{})
			e.actionButton("Message of the day", client.ManageAllegiance{Command: "motd"})
			e.actionButton("Go to the hometown", client.Recall{To: client.ToHometown})
		}
	})
	drawOptions(e, wire.OptionIgnoreAllegiance, wire.OptionAllegianceLogons)
}

func drawMembers(e *Env, a client.Allegiance) {
	row := func(role string, m client.Member, tithed int, breakable bool) {
		e.StyledLabel(role, muted)
		e.StyledLabel(m.Name, presence(m.Online))
		e.Label(fmt.Sprintf("Level %d, rank %d", m.Level, m.Rank))
		if !breakable {
			e.Space(0)
			e.Space(0)
			return
		}
		e.Label(fmt.Sprint(tithed, " XP")).Tooltip("The experience that has been passed up")
		if e.Button("Break").Clicked {
			e.Confirm("Break allegiance", "Part from "+m.Name+"?", "Break", func() { e.Do(client.BreakAllegiance{Member: m.ID}) })
		}
	}
	e.Heading(a.Name)
	e.hint(fmt.Sprintf("%d members, %d of them under you. Your rank is %d.", a.Size, a.Followers, a.Rank))
	e.Row(toolkit.Widths{70, toolkit.Flex(1), 130, 100, toolkit.Fit}, func() {
		row("Monarch", *a.Monarch, 0, false)
		if a.Patron != nil {
			row("Patron", *a.Patron, a.Tithed, true)
		}
		for _, vassal := range a.Vassals {
			row("Vassal", vassal, vassal.Tithed, true)
		}
	})
	e.Separator()
}

func confirmOath(e *Env, patron client.Object) {
	e.Confirm("Swear allegiance", "Offer to be a vassal of "+patron.Name+"?", "Swear", func() { e.Do(client.Swear{Patron: patron.ID}) })
}
