package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Title is one that the character has earned.
type Title struct {
	ID    uint32
	Name  string
	Shown bool `help:"others see this one"`
}

// TitlesChanged comes when the character earns a title, or shows another.
type TitlesChanged struct{ Titles []Title }

// EventName implements Event.
func (TitlesChanged) EventName() string { return "titles" }

func (e TitlesChanged) text() string {
	var names []string
	for _, title := range e.Titles {
		if title.Shown {
			title.Name += " (shown)"
		}
		names = append(names, title.Name)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// Titles returns the character's titles, by id.
func (c *Client) Titles() (all []Title) {
	names, _ := c.world.inner.Tables.Titles() // without the table they go by number
	for _, id := range slices.Sorted(slices.Values(c.titles.earned)) {
		all = append(all, Title{id, cmp.Or(chat.OneLine(names.Name(id)), fmt.Sprint("Title ", id)), id == c.titles.shown})
	}
	return all
}

type titles struct {
	base
	earned []uint32
	shown  uint32
	latest latest[TitlesChanged]
}

func (f *titles) reset()                               { f.earned, f.shown = nil, 0 }
func (f *titles) appendPresent(events []Event) []Event { return f.latest.appendPresent(events) }

func (f *titles) publish() {
	f.latest.publish(f.c, func() TitlesChanged { return TitlesChanged{f.c.Titles()} })
}

func (f *titles) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.CharacterTitle:
		f.earned, f.shown = slices.Clone(m.Titles), m.Shown
	case *wire.UpdateTitle:
		if !slices.Contains(f.earned, m.Title) {
			f.earned = append(f.earned, m.Title)
		}
		if m.Shown {
			f.shown = m.Title
		}
	default:
		return
	}
	f.publish()
}

// ShowTitle chooses which of the character's titles others see.
type ShowTitle struct {
	Title uint32 `help:"the id of one of titles"`
}

func (a ShowTitle) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if !slices.Contains(c.titles.earned, a.Title) {
		return invalid("the character has not earned title %d; /title lists those that it has", a.Title)
	}
	r.demand(func() bool { return c.titles.shown == a.Title }, &wire.SetTitle{Title: a.Title})
	return nil
}

func titlesAPI() []Entry {
	return []Entry{
		event("The character has earned a title, or shows another.", TitlesChanged.text),
		action("show_title", "Chooses which title others see.", ShowTitle{}, RateRequest),
		getter("titles", "The titles that the character has earned.", (*Client).Titles),
	}
}
