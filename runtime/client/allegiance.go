package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Allegiance is the player's place in its allegiance, and the event for a change in that. Without one it is empty.
type Allegiance struct {
	Name      string
	Rank      int `help:"the player's; 0 without an allegiance"`
	Size      int `help:"how many members it has"`
	Followers int `help:"how many of them are under the player"`
	Locked    bool
	Tithed    int `help:"the experience that the player has passed to its patron"`

	Monarch *Member
	Patron  *Member `help:"none for the monarch"`
	Vassals []Member
}

// EventName implements Event.
func (Allegiance) EventName() string { return "allegiance" }

func (a Allegiance) text() string {
	if a.Monarch == nil {
		return "none"
	}
	text := fmt.Sprintf("%s: %d members under %s", a.Name, a.Size, a.Monarch.Name)
	if a.Patron != nil {
		text += "; patron " + a.Patron.Name
	}
	for _, vassal := range a.Vassals {
		text += "; vassal " + vassal.Name
	}
	return text
}

// Member is a character in an allegiance.
type Member struct {
	ID          wire.ObjectID
	Name        string
	Level, Rank int
	Online      bool
	Tithed      int `help:"the experience that it has passed to its patron"`
}

func memberOf(m wire.AllegianceMember) Member {
	return Member{m.ID, chat.OneLine(m.Name), int(m.Level), int(m.Rank), m.Flags&wire.MemberOnline != 0, int(m.TithedExperience)}
}

// allegianceOf picks the places around one member out of the server's list.
func allegianceOf(told *wire.Allegiance, self wire.ObjectID) Allegiance {
	if told.Monarch.ID == 0 || told.Members < 2 {
		return Allegiance{}
	}
	a := Allegiance{
		Name: chat.OneLine(told.Name), Rank: int(told.Monarch.Rank), Size: int(told.Members), Followers: int(told.Followers),
		Locked: told.Locked, Monarch: new(memberOf(told.Monarch)),
	}
	known := map[wire.ObjectID]Member{told.Monarch.ID: *a.Monarch}
	for _, v := range told.Vassals {
		member := memberOf(v.Member)
		known[member.ID] = member
		switch self {
		case member.ID:
			a.Rank, a.Tithed, a.Patron = member.Rank, member.Tithed, new(known[v.Patron])
		case v.Patron:
			a.Vassals = append(a.Vassals, member)
		}
	}
	slices.SortFunc(a.Vassals, func(a, b Member) int { return cmp.Compare(a.Name, b.Name) })
	return a
}

// Allegiance returns the player's place in its allegiance, as the server last told it. RefreshAllegiance asks again.
func (c *Client) Allegiance() Allegiance {
	return allegianceOf(&c.allegiance.told.Allegiance, c.connection.character)
}

var errNoAllegiance = errors.New("you are in no allegiance; select a player and write /swear")

type allegiance struct {
	base
	told   wire.AllegianceUpdate
	latest latest[Allegiance]
}

func (f *allegiance) reset()                               { f.told = wire.AllegianceUpdate{} }
func (f *allegiance) publish()                             { f.latest.publish(f.c, f.c.Allegiance) }
func (f *allegiance) appendPresent(events []Event) []Event { return f.latest.appendPresent(events) }

// monarch returns 0 without an allegiance.
func (f *allegiance) monarch() wire.ObjectID {
	if f.told.Allegiance.Members < 2 {
		return 0
	}
	return f.told.Allegiance.Monarch.ID
}

// includes goes by the server's list as well, since a player's description may be older than its oath.
func (f *allegiance) includes(o *entity.Object) bool {
	monarch := f.monarch()
	listed := slices.ContainsFunc(f.told.Allegiance.Vassals, func(v wire.Vassal) bool { return v.Member.ID == o.ID })
	return monarch != 0 && (listed || o.ID == monarch || o.Weenie.Monarch == monarch)
}

func (f *allegiance) received(message wire.Message) {
	c := f.c
	switch m := message.(type) {
	case *wire.PlayerCreate: // ACE does not tell of the allegiance unasked
		c.send(&wire.AllegianceUpdateRequest{On: true})
	case *wire.AllegianceUpdate:
		f.told = *m
		f.told.Allegiance.Vassals = slices.Clone(m.Allegiance.Vassals)
		f.publish()
		c.objects.publish() // for the marks on the radar
	case *wire.AllegianceInfoResponse:
		c.show(chat.Note(chat.System, "That member is in %s.", allegianceOf(&m.Allegiance, m.Member).text()))
	case *wire.AllegianceLoginNotification:
		f.noteLogin(m)
	}
}

func (f *allegiance) noteLogin(m *wire.AllegianceLoginNotification) {
	told := &f.told.Allegiance
	members := []*wire.AllegianceMember{&told.Monarch}
	for i := range told.Vassals {
		members = append(members, &told.Vassals[i].Member)
	}
	name, verb, flag := "A member of your allegiance", "left", wire.MemberFlags(0)
	if m.Online {
		verb, flag = "entered", wire.MemberOnline
	}
	for _, member := range members {
		if member.ID == m.Member {
			name, member.Flags = member.Name, member.Flags&^wire.MemberOnline|flag
		}
	}
	f.c.show(chat.Note(chat.System, "%s has %s the world.", name, verb))
	f.publish()
}

// RefreshAllegiance asks the server for the allegiance as it is now, with levels, tithes and who is in the world.
type RefreshAllegiance struct{}

func (RefreshAllegiance) start(c *Client, r *Request) error {
	return serverCommand{&wire.AllegianceUpdateRequest{On: true}}.start(c, r)
}

// Swear goes to a player and offers to be its vassal. It ends when that player has answered.
type Swear struct{ Patron wire.ObjectID }

func (a Swear) start(c *Client, r *Request) error {
	const near = 1.5 // metres; from beyond 2, ACE orders a walk of its own, and says nothing if that fails
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	patron, err := c.findObject(a.Patron)
	switch {
	case err != nil:
		return err
	case !patron.IsPlayer():
		return invalid("only a player can be a patron")
	case c.Allegiance().Patron != nil:
		return errors.New("you have a patron already; break with that one first")
	}
	offer := func() {
		r.root().releaseBody() // the player may walk on while the patron thinks
		c.movement.halt()
		r.sendThen(func(said reaction) { a.awaitAnswer(c, r, patron.Name(), said) }, &wire.SwearAllegiance{Patron: a.Patron})
	}
	r.takeBody()
	r.run(approach{patron, near}, offer)
	return nil
}

func (a Swear) awaitAnswer(c *Client, r *Request, name string, said reaction) {
	sworn := func() bool {
		patron := c.Allegiance().Patron
		return patron != nil && patron.ID == a.Patron
	}
	objection := said.objectionAbout(name, "allegiance", "swear", "Olthoi")
	switch {
	case sworn():
		r.complete()
	case objection != nil:
		r.refuse(objection)
	}
	r.timeOutAfter(invitationTime, errors.New("the offer of allegiance was not answered; go nearer, and try again"))
	r.onMessage = func(message wire.Message) {
		m, isText := message.(*wire.ServerMessage)
		switch {
		case sworn():
			r.complete()
		case isText && turnsDownOath(m.Text, name):
			r.refuse(serverRefusal(chat.Plain(m.Text)))
		}
	}
}

// turnsDownOath knows ACE's wordings, since no code comes with them. With others the request times out.
func turnsDownOath(text, patron string) bool {
	rest, about := strings.CutPrefix(text, patron+" ")
	return about && (rest == "is busy." || strings.HasSuffix(rest, "your offer of allegiance."))
}

// BreakAllegiance parts the player from its patron, or from one of its vassals.
type BreakAllegiance struct {
	Member wire.ObjectID `api:",optional" help:"a vassal; by default the patron"`
}

func (a BreakAllegiance) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if patron := c.Allegiance().Patron; a.Member == 0 && patron != nil {
		a.Member = patron.ID
	}
	bound := func() bool {
		now := c.Allegiance()
		return now.Patron != nil && now.Patron.ID == a.Member || slices.ContainsFunc(now.Vassals, func(m Member) bool { return m.ID == a.Member })
	}
	if !bound() {
		return errors.New("you can only break with your patron, or with one of your vassals")
	}
	r.demand(func() bool { return !bound() }, &wire.BreakAllegiance{Target: a.Member})
	return nil
}

func allegianceAPI() []Entry {
	return []Entry{
		event("The player's place in its allegiance has changed.", Allegiance.text),
		action("swear", "Goes to a player, offers to be its vassal, and waits for the answer.", Swear{}, RateRequest),
		action("break_allegiance", "Parts from the patron, or from a vassal.", BreakAllegiance{}, RateRequest),
		action("refresh_allegiance", "Asks the server for the allegiance as it is now.", RefreshAllegiance{}, RateRequest),
		action("manage_allegiance", "Does one of the officers' commands of /allegiance. The server answers in the chat.", ManageAllegiance{}, RateRequest),
		getter("allegiance", "The player's place in its allegiance, as the server last told it.", (*Client).Allegiance),
	}
}
