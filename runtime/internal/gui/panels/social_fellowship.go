package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func (s *social) drawFellowship(e *Env) {
	f, self := e.Client.Fellowship(), e.Client.Player().ID
	if len(f.Members) == 0 {
		e.hint("A fellowship of up to nine players shares experience, and has a channel of its own: /f.")
		s.askName(e, "The fellowship's name", "Create", func(name string) client.Action { return client.CreateFellowship{Name: name} })
		drawOptions(e, wire.OptionShareExperience, wire.OptionShareLoot)
		e.Heading("Invitations")
		drawOptions(e, wire.OptionIgnoreFellowship, wire.OptionAcceptFellowship)
		return
	}
	leads := f.Leader == self
	e.Heading(f.Name)
	e.hint(sharingText(f))
	e.Row(toolkit.Widths{toolkit.Flex(1.8), toolkit.Fit, toolkit.Flex(1), toolkit.Flex(1), toolkit.Flex(1), 64}, func() {
		for _, fellow := range f.Members {
			e.Label(fellowName(f, fellow))
			e.StyledLabel(fmt.Sprint("Level ", fellow.Level), muted)
			e.Progress("Health", fellowBar(fellow.Vitals.Health, toolkit.ColorHealth, 0))
			e.Progress("Stamina", fellowBar(fellow.Vitals.Stamina, toolkit.ColorStamina, 0))
			e.Progress("Mana", fellowBar(fellow.Vitals.Mana, toolkit.ColorMana, 0))
			if !leads || fellow.ID == self {
				e.Space(0)
				continue
			}
			e.MenuButton("More", func() {
				e.actionItem("Make leader", client.MakeLeader{Fellow: fellow.ID})
				e.actionItem("Dismiss", client.Dismiss{Fellow: fellow.ID})
			})
		}
	})
	e.Separator()
	e.Disabled(!leads, func() {
		e.actionCheckbox("Every member may recruit", f.Open, func(on bool) client.Action { return client.OpenFellowship{On: on} })
	})
	e.Flow(func() {
		other, selected := selectedPlayer(e)
		e.Disabled(!selected || !leads && !f.Open, func() {
			if e.Button("Recruit").Tooltip("Invite the player who is selected").Clicked {
				e.Do(client.Recruit{Player: other.ID})
			}
		})
		e.actionButton("Leave", client.LeaveFellowship{})
		if leads && e.Button("Disband").Clicked {
			e.Confirm("Disband", "End the fellowship for all of its members?", "Disband", func() { e.Do(client.DisbandFellowship{}) })
		}
	})
}

func sharingText(f client.Fellowship) string {
	text := "Experience is not shared."
	switch {
	case f.ShareExperience && len(f.Members) == 1:
		text = "Experience will be shared."
	case f.ShareExperience && f.EvenShares:
		text = fmt.Sprintf("Each member gets %d%% of the experience.", f.EvenShare())
	case f.ShareExperience:
		text = "Experience is shared by level."
	}
	if f.Locked {
		text += " A quest has locked the fellowship."
	}
	return text
}

func fellowName(f client.Fellowship, fellow client.Fellow) string {
	if fellow.ID == f.Leader {
		return fellow.Name + " (leader)"
	}
	return fellow.Name
}

// fellowBar has the numbers on it unless it is given a height.
func fellowBar(level client.Level, color toolkit.Color, height float32) toolkit.Bar {
	bar := toolkit.Bar{Fraction: float32(level.Current) / float32(max(level.Max, 1)), Color: color, Height: height}
	if height == 0 {
		bar.Text = fmt.Sprintf("%d/%d", level.Current, level.Max)
	}
	return bar
}

// drawFellows keeps the others' vitals in view, under the player's own. A click on a name selects that fellow.
func drawFellows(e *Env) {
	const thin = 7
	f := e.Client.Fellowship()
	if len(f.Members) < 2 {
		return
	}
	window := toolkit.Window{Name: "Fellows", Frame: toolkit.Panel, W: 170, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 150}}
	e.Window(window, func() {
		for _, fellow := range f.Members {
			if fellow.ID == e.Client.Player().ID {
				continue
			}
			row := e.Item(toolkit.Item{Name: fellowName(f, fellow), Selected: e.Client.Selection().Object == fellow.ID})
			e.ObjectClicks(row, fellow.ID).Tooltip(fmt.Sprintf("Health %d/%d", fellow.Vitals.Health.Current, fellow.Vitals.Health.Max))
			e.Row(toolkit.Widths{toolkit.Flex(2), toolkit.Flex(1), toolkit.Flex(1)}, func() {
				e.Progress("Health", fellowBar(fellow.Vitals.Health, toolkit.ColorHealth, thin))
				e.Progress("Stamina", fellowBar(fellow.Vitals.Stamina, toolkit.ColorStamina, thin))
				e.Progress("Mana", fellowBar(fellow.Vitals.Mana, toolkit.ColorMana, thin))
			})
		}
	})
}
