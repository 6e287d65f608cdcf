package client

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

// Portal is one that the client knows of on its server.
type Portal struct {
	Name string
	At   space.Position
	To   *space.Position `help:"nothing until it has been taken or examined"`
}

// Portals returns those that have been seen, taken or loaded.
func (c *Client) Portals() []Portal {
	portals := []Portal{}
	for _, p := range c.portals.all().Portals {
		known := Portal{Name: p.Name, At: p.At.Position}
		if p.To.Cell != 0 {
			known.To = &p.To.Position
		}
		portals = append(portals, known)
	}
	return portals
}

// LoadPortals adds the portals and recalls of a TOML file to those that journeys use, on any server. What the client
// learns itself goes before them.
func (c *Client) LoadPortals(path string) error {
	book, err := journey.Read(path)
	if err != nil {
		return err
	}
	if book.IsEmpty() {
		return fmt.Errorf("%s has no [[portal]] and no [[recall]]; check that it is the right file", path)
	}
	c.portals.loaded.Merge(book)
	return nil
}

// summonedPortal is the weenie class of those that a spell makes for a while.
const summonedPortal = 1955

// portals learns where a server's portals stand, and where they and the character's recalls lead.
type portals struct {
	base
	loaded journey.Book
	learnt journey.Book
	store  portalStore

	// cause is the latest thing that would explain a teleport, or nothing after one that a command may have brought.
	cause     journey.Hop
	causeAt   time.Duration
	commandAt time.Duration
	teleport  journey.Hop    // of the teleport under way
	lifestone *entity.Object // that is being used
}

func (f *portals) all() journey.Book {
	book := f.loaded.Clone()
	book.Merge(f.learnt)
	return book
}

func (f *portals) reset() {
	f.cause, f.teleport, f.lifestone = journey.Hop{}, journey.Hop{}, nil
}

func exactly(at space.Position) space.Place { return space.Place{Position: at, Exact: true} }

// portalEntry returns nil for anything but a lasting portal.
func portalEntry(o *entity.Object) *journey.Portal {
	if o == nil || !o.IsPortal() || !o.InWorld() || o.Weenie.Class == summonedPortal || chat.OneLine(o.Name()) == "" {
		return nil
	}
	return &journey.Portal{Name: chat.OneLine(o.Name()), At: exactly(o.Position())}
}

func (f *portals) recall(command string) *journey.Recall {
	return &journey.Recall{Character: f.c.Player().Name, Command: command}
}

func (f *portals) sent(message wire.Message) {
	c := f.c
	expect := func(hop journey.Hop) { f.cause, f.causeAt = hop, c.gameTime }
	switch m := message.(type) {
	case *wire.Use:
		used := c.table.Get(m.Object)
		expect(journey.Hop{Portal: portalEntry(used)})
		f.lifestone = nil
		if used != nil && used.IsLifestone() {
			f.lifestone = used
		}
	case *wire.TeleToLifestone:
		expect(journey.Hop{Recall: f.recall("lifestone")})
	case *wire.TeleToMarketplace:
		expect(journey.Hop{Recall: &journey.Recall{Command: "marketplace"}})
	case *wire.TeleToHouse:
		expect(journey.Hop{Recall: f.recall("house")})
	case *wire.TeleToMansion:
		expect(journey.Hop{Recall: f.recall("mansion")})
	case *wire.RecallAllegianceHometown:
		expect(journey.Hop{Recall: f.recall("hometown")})
	case *wire.CastTargetedSpell, *wire.CastUntargetedSpell, *wire.UseWithTarget, *wire.TeleToPKArena, *wire.TeleToPKLiteArena:
		f.cause, f.commandAt = journey.Hop{}, c.gameTime
	case *wire.Talk:
		if strings.HasPrefix(m.Text, "@") {
			f.cause, f.commandAt = journey.Hop{}, c.gameTime
		}
	}
}

var mapCoordinates = regexp.MustCompile(`\((\d+\.\d[NS], \d+\.\d[EW])\)`)

func (f *portals) received(message wire.Message) {
	c := f.c
	switch m := message.(type) {
	case *wire.PlayerTeleport:
		f.teleport, f.cause = f.explainTeleport(), journey.Hop{}
	case *wire.WeenieError, *wire.WeenieErrorWithString:
		if refusalIn(m) != nil { // so whatever teleports the player next is something else
			f.cause, f.lifestone = journey.Hop{}, nil
		}
	case *wire.IdentifyObjectResponse:
		text, _ := m.Strings.Get(wire.StringAppraisalPortalDestination)
		portal, found := portalEntry(c.table.Get(m.Object)), mapCoordinates.FindStringSubmatch(text)
		if portal != nil && found != nil {
			portal.To, _ = space.ParsePlace(found[1]) // which leaves it unknown if they lie beyond the world
			f.learn(journey.Hop{Portal: portal})
		}
	case *wire.ServerMessage: // a lifestone answers in words of its own
		if f.lifestone != nil && m.Type == wire.ChatMagic && c.isInUseRange(f.lifestone) {
			home := f.recall("lifestone")
			home.To, f.lifestone = exactly(c.body.Position()), nil
			f.learn(journey.Hop{Recall: home})
		}
	}
}

// explainTeleport returns the portal or the recall that has taken the player, if that is sure.
func (f *portals) explainTeleport() journey.Hop {
	const longestRecall, longestCommand, touching = 45 * time.Second, 5 * time.Second, 2.5
	c := f.c
	var touched *journey.Portal
	nearest := float32(touching)
	for _, t := range c.objects.inOrder {
		if away := Distance(c.body.Position(), t.source.Position()); t.source.IsPortal() && away < nearest {
			touched, nearest = portalEntry(t.source), away
		}
	}
	isRecent := c.gameTime-f.causeAt <= longestRecall
	switch {
	case c.character.isDead():
		return journey.Hop{}
	case isRecent && f.cause.Recall != nil && touched == nil:
		return f.cause
	case isRecent && f.cause.Portal != nil && Distance(c.body.Position(), f.cause.Portal.At.Position) <= 2*touching:
		return f.cause
	case isRecent && f.cause.Recall != nil, f.commandAt != 0 && c.gameTime-f.commandAt <= longestCommand:
		return journey.Hop{}
	}
	return journey.Hop{Portal: touched}
}

// arrived follows a teleport, or entering the world.
func (f *portals) arrived() {
	hop, here := f.teleport, exactly(f.c.body.Position())
	f.teleport = journey.Hop{}
	switch {
	case hop.Portal != nil:
		hop.Portal.To = here
	case hop.Recall != nil:
		hop.Recall.To = here
	}
	f.learn(hop)
}

func (f *portals) see(o *entity.Object) { f.learn(journey.Hop{Portal: portalEntry(o)}) }

func (f *portals) learn(hop journey.Hop) {
	switch {
	case f.c.playback() != nil:
	case hop.Portal != nil && f.learnt.AddPortal(*hop.Portal):
		f.store.unsaved.AddPortal(*hop.Portal)
	case hop.Recall != nil && f.learnt.AddRecall(*hop.Recall):
		f.store.unsaved.AddRecall(*hop.Recall)
	}
}

// changeServer reads what was learnt on a server before.
func (f *portals) changeServer(typed string) {
	server, err := servers.Address(typed)
	if err != nil || server == f.store.server {
		return
	}
	f.c.warnOfPortals(f.store.flush())
	f.store.server = server
	f.learnt, err = f.store.read()
	f.c.warnOfPortals(err)
}

func (f *portals) step() { f.c.warnOfPortals(f.store.step()) }

func (c *Client) warnOfPortals(err error) {
	if err != nil {
		c.notice("%s", chat.Sentence(err))
	}
}

// usable returns what a journey of this character may use.
func (f *portals) usable(withRecalls bool) journey.Book {
	c := f.c
	if c.State() == Offline {
		return journey.Book{}
	}
	book, name := f.all(), c.Player().Name
	book.Recalls = slices.DeleteFunc(book.Recalls, func(r journey.Recall) bool {
		spell, _ := c.Spell(r.Spell)
		return !withRecalls || r.Character != "" && !strings.EqualFold(r.Character, name) || r.Spell != 0 && !spell.Known
	})
	return book
}
