package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// ShortcutSlots is how many shortcuts a character has.
const ShortcutSlots = 18

// Shortcut is an item in a slot of the toolbar. The player's own id stands for the main pack.
type Shortcut struct {
	Slot int `help:"from 1 to 18"`
	Item wire.ObjectID
}

// ShortcutsChanged tells of a change in the shortcuts.
type ShortcutsChanged struct {
	Shortcuts []Shortcut `help:"those that are set"`
}

// EventName implements Event.
func (ShortcutsChanged) EventName() string { return "shortcuts" }

func (e ShortcutsChanged) text() string {
	words := make([]string, len(e.Shortcuts))
	for i, s := range e.Shortcuts {
		words[i] = fmt.Sprintf("%d: %v", s.Slot, s.Item)
	}
	return strings.Join(words, ", ")
}

// Shortcuts returns those that are set, in the order of their slots. The server keeps them between logins.
func (c *Client) Shortcuts() []Shortcut { return c.shortcuts.now.list() }

type shortcutBar [ShortcutSlots]wire.ObjectID

func (b *shortcutBar) list() (set []Shortcut) {
	for i, id := range b {
		if id != 0 {
			set = append(set, Shortcut{i + 1, id})
		}
	}
	return set
}

func (b *shortcutBar) set(index uint32, id wire.ObjectID) {
	if index < ShortcutSlots {
		b[index] = id
	}
}

type shortcuts struct {
	base
	now, published shortcutBar
}

func (f *shortcuts) reset() { f.now = shortcutBar{} }

func (f *shortcuts) received(message wire.Message) {
	if m, is := message.(*wire.PlayerDescription); is {
		f.reset()
		for _, s := range m.Options.Shortcuts {
			f.now.set(s.Index, s.Object)
		}
		f.publish()
	}
}

func (f *shortcuts) sent(message wire.Message) {
	switch m := message.(type) {
	case *wire.AddShortcut:
		f.now.set(m.Shortcut.Index, m.Shortcut.Object)
	case *wire.RemoveShortcut:
		f.now.set(m.Index, 0)
	default:
		return
	}
	f.publish()
}

// prune removes the shortcuts whose items have left the player.
func (f *shortcuts) prune() {
	places := &f.c.inventory.places
	for i, id := range f.now {
		if id != 0 && id != places.Player && !places.Owns(id) && f.c.isReady() {
			f.c.send(&wire.RemoveShortcut{Index: uint32(i)})
		}
	}
}

func (f *shortcuts) publish() {
	var now shortcutBar
	if f.c.isLive() {
		now = f.now
	}
	if now != f.published {
		f.published = now
		f.c.emit(ShortcutsChanged{now.list()})
	}
}

func (f *shortcuts) appendPresent(events []Event) []Event {
	if f.published == (shortcutBar{}) {
		return events
	}
	return append(events, ShortcutsChanged{f.published.list()})
}

// SetShortcut puts an item into a slot, and takes it out of any other. With no item it empties the slot.
type SetShortcut struct {
	Slot int           `help:"from 1 to 18"`
	Item wire.ObjectID `api:",optional" help:"by default nothing"`
}

func (a SetShortcut) start(c *Client, r *Request) error {
	if a.Slot < 1 || a.Slot > ShortcutSlots {
		return invalid("there is no shortcut %d; choose from 1 to %d", a.Slot, ShortcutSlots)
	}
	if err := c.requireState(Playing); err != nil {
		return err
	}
	places, bar := &c.inventory.places, &c.shortcuts.now
	if a.Item != 0 && a.Item != places.Player && !places.Owns(a.Item) {
		return fmt.Errorf("%v is not among your items; pick it up first", a.Item)
	}
	if before := slices.Index(bar[:], a.Item); before >= 0 && a.Item != 0 {
		c.send(&wire.RemoveShortcut{Index: uint32(before)})
	}
	index := uint32(a.Slot - 1)
	if bar[index] != 0 {
		c.send(&wire.RemoveShortcut{Index: index})
	}
	if a.Item != 0 {
		c.send(&wire.AddShortcut{Shortcut: wire.Shortcut{Index: index, Object: a.Item}})
	}
	r.complete()
	return nil
}

func shortcutsAPI() []Entry {
	return []Entry{
		event("The shortcuts have changed.", ShortcutsChanged.text),
		action("set_shortcut", "Puts an item into a slot of the toolbar, or empties the slot.", SetShortcut{}, RateRequest),
		getter("shortcuts", "The shortcuts that are set.", (*Client).Shortcuts),
	}
}
