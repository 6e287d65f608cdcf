package client

import (
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
)

// Level is how much there is of a vital.
type Level struct{ Current, Max int }

// Vitals is the player's, and the event for a change in them. Offline they are zero.
type Vitals struct{ Health, Stamina, Mana Level }

// EventName implements Event.
func (Vitals) EventName() string { return "vitals" }

func (v Vitals) text() string {
	return fmt.Sprintf("health %d/%d, stamina %d/%d, mana %d/%d", v.Health.Current, v.Health.Max, v.Stamina.Current, v.Stamina.Max, v.Mana.Current, v.Mana.Max)
}

// Died comes when the player's health falls to 0.
type Died struct {
	Position space.Position `help:"where the character fell"`
}

// EventName implements Event.
func (Died) EventName() string { return "death" }

// Player is the client's own character at one moment.
type Player struct {
	ID       wire.ObjectID `help:"none offline"` // 0 offline
	Name     string
	Position space.Position
	Vitals   Vitals
	Grounded bool
	// Ready is whether it can act: it is in the world, alive and not in portal space.
	Ready     bool `help:"in the world, alive and not in portal space"`
	Attacking bool

	Dead          bool
	InPortalSpace bool
	Flying        bool
	Colliding     bool    `help:"its last step was stopped, or slid along something"`
	JumpPower     float64 `help:"how far a jump has charged, from 0 to 1"`
}

// Player returns the player as it is now.
func (c *Client) Player() Player {
	p := Player{
		Position: c.body.Position(), Vitals: c.character.published, Grounded: c.body.Grounded(), Ready: c.isReady(),
		Attacking: c.combat.published.Attacking, Dead: c.character.isDead(), InPortalSpace: c.arrival.inPortal,
		Flying: c.body.Flying && c.body.MayFly,
	}
	if o := c.table.Player(); o != nil && c.State() != Offline {
		p.ID, p.Name = o.ID, chat.OneLine(o.Name())
	}
	if controller := c.body.Controller(); controller != nil {
		p.Colliding, p.JumpPower = controller.Body().Collided, controller.JumpPower()
	}
	return p
}

// Corpse returns where the character last died, or false. A server remembers that only of a death outdoors.
func (c *Client) Corpse() (space.Position, bool) {
	if fell := c.character.diedAt; fell.Cell.Indoors() {
		return fell, true
	}
	return c.character.sheet.Position(wire.PositionLastOutsideDeath)
}

// character is the player's properties, attributes, skills, vitals and enchantments.
type character struct {
	base
	tables    *sheet.Tables
	sheet     *sheet.Sheet
	described bool // the server has sent the sheet
	diedAt    space.Position
	spending  []*Request // raises and trainings, the oldest first

	published             Vitals
	publishedProgress     Progress
	publishedStats        map[statKey]sheet.Stat
	publishedEnchantments sheet.Enchantments
}

func (ch *character) start() (err error) {
	ch.tables, err = sheet.LoadTables(ch.c.world.inner.Cache)
	ch.publishedProgress = Progress{Vitae: 1}
	ch.reset()
	return err
}

func (ch *character) reset() {
	ch.sheet, ch.described, ch.diedAt = sheet.New(ch.tables), false, space.Position{}
	ch.publishedStats = map[statKey]sheet.Stat{}
	ch.c.body.SetAbilities(ch.sheet.Abilities)
}

func (ch *character) received(m wire.Message) {
	c := ch.c
	if c.State() == Offline {
		return
	}
	ch.noteExpiry(m)
	ch.sheet.Player = c.connection.character
	if !ch.sheet.Apply(m, c.messageTime()) {
		return
	}
	c.body.SetAbilities(ch.sheet.Abilities)
	switch m.(type) {
	case *wire.UpdateVitalLevel: // the commonest, and it changes nothing else
		ch.publishVitals()
		return
	case *wire.PlayerDescription:
		ch.described = true
	}
	ch.publish()
}

func (ch *character) publish() {
	ch.publishVitals()
	ch.publishSheet()
	ch.publishEnchantments()
}

func (ch *character) publishVitals() {
	var now Vitals
	if ch.c.isLive() {
		v := ch.sheet.Vitals
		now = Vitals{Level(v.Health), Level(v.Stamina), Level(v.Mana)}
	}
	before := ch.published
	if now == before {
		return
	}
	ch.published = now
	ch.c.emit(now)
	if before.Health.Current > 0 && ch.isDead() {
		ch.diedAt = ch.c.body.Position()
		ch.c.emit(Died{ch.diedAt})
	}
}

func (ch *character) appendPresent(events []Event) []Event {
	if ch.published != (Vitals{}) {
		events = append(events, ch.published)
	}
	if ch.publishedProgress != (Progress{Vitae: 1}) {
		events = append(events, ch.publishedProgress)
	}
	for i := range ch.publishedEnchantments {
		events = append(events, EnchantmentAdded{ch.c.describeEnchantment(ch.publishedEnchantments, i)})
	}
	return events
}

// isDead is false while the health is not known.
func (ch *character) isDead() bool {
	return ch.published.Health.Max > 0 && ch.published.Health.Current == 0
}

// canAct reports whether the character takes orders, be they a recorded player's.
func (c *Client) canAct() bool {
	self := c.table.Player()
	if c.State() == Offline {
		return self != nil
	}
	return c.State() == Playing && !c.arrival.inPortal && self != nil && !self.IsDead() && !c.character.isDead()
}

func (c *Client) isReady() bool { return !c.closed && c.playback() == nil && c.canAct() }

var errReplaying = notNow("this is a replay; /? lists its commands")

// requireReady allows offline play too.
func (c *Client) requireReady() error {
	if c.isReady() {
		return nil
	}
	if err := c.requireState(Playing); err != nil {
		return err
	}
	return notNow("the character is dead or in portal space")
}

func (c *Client) requireServer() error {
	switch {
	case c.playback() != nil:
		return errReplaying
	case c.State() == Offline:
		return notNow("it needs a server")
	}
	return nil
}

func (c *Client) requireState(state State) error {
	if err := c.requireServer(); err != nil {
		return err
	}
	if c.State() != state {
		return notNow("the client is %s", c.State())
	}
	return nil
}

// requireReadyOnline is for what only a server can do.
func (c *Client) requireReadyOnline() error {
	if err := c.requireServer(); err != nil {
		return err
	}
	return c.requireReady()
}

// Die kills the character, which the server does after a countdown. It comes back at its lifestone.
type Die struct{}

func (Die) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	r.timeOutAfter(30*time.Second, errNoAnswer)
	r.onStep = func() {
		if c.character.isDead() {
			r.complete()
		}
	}
	// ACE refuses at once or not at all. Dying then takes 15 s, in which it is too busy for whatever else is asked.
	r.sendThen(func(said reaction) {
		if said.refusal != nil && !c.character.isDead() {
			r.refuse(said.refusal)
		}
	}, new(wire.Suicide))
	return nil
}

func characterAPI() []Entry {
	return []Entry{
		event("The player's health, stamina or mana has changed.", Vitals.text),
		event("The player has died.", func(e Died) string { return positionText(e.Position) }),
		action("die", "Kills the character, which comes back at its lifestone.", Die{}, RateRequest),
		getter("player", "The player as it is now.", (*Client).Player),
		getter("corpse", "Where the character last died, or nothing. Of a death indoors, that is known until logging off.", func(c *Client) *space.Position {
			return orNil(c.Corpse())
		}),
	}
}
