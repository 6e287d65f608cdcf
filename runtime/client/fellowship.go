package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Fellowship is the player's fellowship, and the event for a change in anything but its members' vitals. Without one it
// has no members.
type Fellowship struct {
	Name            string
	Leader          wire.ObjectID
	ShareExperience bool
	EvenShares      bool     `help:"else experience is shared by level"`
	Open            bool     `help:"every member may recruit"`
	Locked          bool     `help:"by a quest, so that nobody new can join"`
	Members         []Fellow `help:"the player among them, by name; none without a fellowship"`
}

// EventName implements Event.
func (Fellowship) EventName() string { return "fellowship" }

func (f Fellowship) text() string {
	if len(f.Members) == 0 {
		return "none"
	}
	var names []string
	for _, fellow := range f.Members {
		names = append(names, fellow.Name)
	}
	return fmt.Sprintf("%s: %s", f.Name, strings.Join(names, ", "))
}

// EvenShare returns what each member gets of a kill's experience with even shares, in percent.
func (f Fellowship) EvenShare() int {
	percents := [...]int{100, 100, 75, 60, 55, 50, 45, 40, 35, 30}
	return percents[min(len(f.Members), len(percents)-1)]
}

// Fellow is a member of the fellowship.
type Fellow struct {
	ID     wire.ObjectID
	Name   string
	Level  int
	Vitals Vitals
}

// FellowVitals comes when a member's health, stamina or mana has changed.
type FellowVitals struct{ Fellow }

// EventName implements Event.
func (FellowVitals) EventName() string { return "fellow_vitals" }

func (e FellowVitals) text() string { return e.Name + ": " + e.Vitals.text() }

// Fellowship returns the player's fellowship, which has no members if there is none.
func (c *Client) Fellowship() Fellowship {
	f := c.fellowship.now
	f.Members = slices.SortedFunc(slices.Values(f.Members), func(a, b Fellow) int { return cmp.Compare(a.Name, b.Name) })
	return f
}

type fellowship struct {
	base
	now    Fellowship
	latest latest[Fellowship]
}

func (f *fellowship) reset() { f.now = Fellowship{} }

func (f *fellowship) appendPresent(events []Event) []Event {
	if len(f.latest.event.Members) == 0 {
		return events
	}
	return append(events, f.c.Fellowship())
}

func (f *fellowship) publish() {
	told := slices.Clone(f.latest.event.Members)
	for i, fellow := range told {
		if now := f.find(fellow.ID); now != nil && now.Vitals != fellow.Vitals {
			told[i].Vitals = now.Vitals
			f.c.emit(FellowVitals{*now})
		}
	}
	f.latest.event.Members = told
	f.latest.publish(f.c, f.c.Fellowship)
}

func (f *fellowship) find(id wire.ObjectID) *Fellow {
	if i := slices.IndexFunc(f.now.Members, func(fellow Fellow) bool { return fellow.ID == id }); i >= 0 {
		return &f.now.Members[i]
	}
	return nil
}

func (f *fellowship) exists() bool { return len(f.now.Members) > 0 }

func fellowOf(id wire.ObjectID, m wire.Fellow) Fellow {
	level := func(current, most uint32) Level { return Level{int(current), int(most)} }
	vitals := Vitals{level(m.Health, m.MaxHealth), level(m.Stamina, m.MaxStamina), level(m.Mana, m.MaxMana)}
	return Fellow{id, chat.OneLine(m.Name), int(m.Level), vitals}
}

func (f *fellowship) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.FellowshipFullUpdate:
		f.replace(m)
	case *wire.FellowshipUpdateFellow:
		if known := f.find(m.ID); known != nil {
			*known = fellowOf(m.ID, m.Fellow)
			f.publish()
			return
		}
		if f.exists() && m.Change == wire.FellowFull {
			f.now.Members = append(f.now.Members, fellowOf(m.ID, m.Fellow))
			f.announce("%s has joined the fellowship.", m.Fellow.Name)
		}
	case *wire.FellowLeft:
		f.announceLeaving(m.Fellow)
		f.remove(m.Fellow)
	case *wire.FellowDismissed: // ACE announces it
		f.remove(m.Fellow)
	case *wire.FellowshipDisband:
		f.announce("The fellowship has been disbanded.")
		f.reset()
	default:
		return
	}
	f.publish()
	f.c.objects.publish() // for the marks on the radar
}

func (f *fellowship) announce(format string, args ...any) {
	f.c.show(chat.Note(chat.System, format, args...))
}

func (f *fellowship) announceLeaving(id wire.ObjectID) {
	if id == f.c.connection.character {
		f.announce("You have left the fellowship.")
	} else if fellow := f.find(id); fellow != nil {
		f.announce("%s has left the fellowship.", fellow.Name)
	}
}

func (f *fellowship) replace(m *wire.FellowshipFullUpdate) {
	existed := f.exists()
	f.now = Fellowship{chat.OneLine(m.Name), m.Leader, m.ShareExperience, m.EvenShares, m.Open, m.Locked, nil}
	for _, e := range m.Members.Entries {
		f.now.Members = append(f.now.Members, fellowOf(e.Key, e.Value))
	}
	if f.exists() && !existed {
		f.announce("You are now in the fellowship %s.", f.now.Name)
		f.c.send(&wire.FellowshipUpdateRequest{On: true}) // or ACE would send no vitals
	}
}

func (f *fellowship) remove(id wire.ObjectID) {
	f.now.Members = slices.DeleteFunc(f.now.Members, func(fellow Fellow) bool { return fellow.ID == id })
	if id == f.c.connection.character || !f.exists() {
		f.reset()
	}
}

func fellowshipAPI() []Entry {
	return []Entry{
		event("The player's fellowship has begun, changed or ended.", Fellowship.text),
		event("A fellow's health, stamina or mana has changed.", FellowVitals.text),
		action("create_fellowship", "Founds a fellowship. The options share_experience and share_loot say what it shares.", CreateFellowship{}, RateRequest),
		action("recruit", "Invites a player into the fellowship, and waits for the answer.", Recruit{}, RateRequest),
		action("leave_fellowship", "Leaves the fellowship.", LeaveFellowship{}, RateRequest),
		action("disband_fellowship", "As the leader, ends the fellowship.", DisbandFellowship{}, RateRequest),
		action("dismiss", "As the leader, removes a fellow.", Dismiss{}, RateRequest),
		action("make_leader", "As the leader, hands the fellowship to a fellow.", MakeLeader{}, RateRequest),
		action("open_fellowship", "As the leader, lets every member recruit, or no longer.", OpenFellowship{}, RateRequest),
		getter("fellowship", "The player's fellowship, which has no members if there is none.", (*Client).Fellowship),
	}
}
