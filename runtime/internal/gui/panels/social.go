package panels

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var socialWindow = toolkit.Window{Name: "Social", W: 560, H: 380, Resizable: true, MinW: 500, MinH: 240}

// social is the window of the fellowship, the allegiance, friends, titles, contracts and the house.
type social struct {
	tab  int
	page string // that was last drawn
	name string // being typed
}

func (s *social) Draw(e *Env) {
	pages := []struct {
		name    string
		draw    func(*Env)
		refresh client.Action // for what a server does not tell unasked
	}{
		{"Fellowship", s.drawFellowship, nil}, {"Allegiance", drawAllegiance, client.RefreshAllegiance{}}, {"Friends", s.drawFriends, nil},
		{"Squelch", s.drawSquelches, nil}, {"Titles", drawTitles, nil}, {"Contracts", drawContracts, nil}, {"House", s.drawHouse, client.RefreshHouse{}},
	}
	var names []string
	for _, page := range pages {
		names = append(names, page.name)
	}
	e.Tabs(&s.tab, names...)
	page := pages[s.tab]
	if s.page != page.name {
		s.page, s.name = page.name, ""
		if page.refresh != nil && e.Client.State() == client.Playing && !e.IsReplay() {
			e.Do(page.refresh)
		}
	}
	e.Scroll(page.name+" page", 0, func() {
		e.Disabled(e.IsReplay(), func() { page.draw(e) })
	})
}

// askName shows a field and a button, and does an action with what is typed.
func (s *social) askName(e *Env, placeholder, button string, act func(name string) client.Action) {
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
		const longest = 64
		submitted := e.Field("Name", &s.name, toolkit.Field{Placeholder: placeholder, MaxLength: longest}).Submitted
		if e.Button(button).Clicked || submitted {
			e.Do(act(s.name))
			s.name = ""
		}
	})
}

// DrawInSelection implements SelectionStrip.
func (*social) DrawInSelection(e *Env, selection client.Selection) {
	o, _ := e.Client.Object(selection.Object)
	if o.Kind != client.KindPlayer || e.IsReplay() {
		return
	}
	e.Flow(func() {
		if e.Button("Tell").Clicked {
			composeTell(e, o.Name)
		}
		fellows := e.Client.Fellowship().Members
		if len(fellows) > 0 && !slices.ContainsFunc(fellows, func(f client.Fellow) bool { return f.ID == o.ID }) {
			e.actionButton("Recruit", client.Recruit{Player: o.ID})
		}
		e.MenuButton("More", func() {
			e.actionItem("Add as a friend", client.AddFriend{Name: o.Name})
			if e.MenuItem("Swear allegiance").Clicked {
				confirmOath(e, o)
			}
			e.actionItem("Squelch", client.Squelch{Name: o.Name, On: true})
		})
	})
}

func composeTell(e *Env, name string) { e.Chat.Compose("/tell " + name + ", ") }

// selectedPlayer returns false unless another player is selected.
func selectedPlayer(e *Env) (client.Object, bool) {
	o, _ := e.Client.Object(e.Client.Selection().Object)
	return o, o.Kind == client.KindPlayer
}

func (e *Env) actionButton(label string, action client.Action) {
	if e.Button(label).Clicked {
		e.Do(action)
	}
}

func (e *Env) actionItem(label string, action client.Action) {
	if e.MenuItem(label).Clicked {
		e.Do(action)
	}
}

// actionCheckbox shows a state of the game, and asks for the other one when it is clicked.
func (e *Env) actionCheckbox(label string, on bool, set func(on bool) client.Action) {
	if e.Checkbox(label, &on).Changed {
		e.Do(set(on))
	}
}

func (e *Env) hint(text string) { e.RichText(toolkit.Span{Text: text, Color: toolkit.ColorMuted}) }

// placeLine shows a label with coordinates that can be clicked, if there are any.
func (e *Env) placeLine(label string, at *space.Position) {
	spans := []toolkit.Span{{Text: label}}
	if at != nil && at.MapCoordinates() != "" {
		spans = append(spans, toolkit.Span{Text: " at "}, toolkit.Span{Text: at.MapCoordinates(), Color: toolkit.ColorAccent, Link: *at})
	}
	if at, clicked := e.RichText(spans...).Link.(space.Position); clicked {
		e.ShowPlace(space.Place{Position: at, Exact: true})
	}
}

// presence is the look of the name of a player who is in the world, or is not.
func presence(online bool) toolkit.Style {
	if online {
		return toolkit.Style{Color: toolkit.ColorGood}
	}
	return muted
}
