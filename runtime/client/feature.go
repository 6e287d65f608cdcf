package client

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// A feature owns one part of the client's state. It changes that only by the messages of either side, so that live
// play, a replay and offline play share one copy of the logic.
type feature interface {
	received(wire.Message)
	sent(wire.Message)
	// publish emits the events by which the state differs from what was last emitted.
	publish()
	// appendPresent adds the events that give a late subscriber what has been published.
	appendPresent([]Event) []Event
	// reset forgets the character's stay in the world.
	reset()
}

// base is embedded in every feature, and does nothing for the methods that one does not need.
type base struct{ c *Client }

func (base) received(wire.Message)                {}
func (base) sent(wire.Message)                    {}
func (base) publish()                             {}
func (base) appendPresent(events []Event) []Event { return events }
func (base) reset()                               {}

// features is the state of a client.
type features struct {
	connection connection
	patches    patches
	weather    weather
	character  character
	landblocks landblocks
	objects    objects
	arrival    arrival
	movement   movement
	selection  selection
	combat     combat
	using      using
	portals    portals
	shownWay   shownWay
	chat       chatFeature
	itemFeatures
	magicFeatures
	socialFeatures

	all []feature // in the order in which they hear a message and give the present
}

func (c *Client) addFeatures(o Options) (err error) {
	b := base{c}
	c.features = features{
		connection: connection{base: b, state: StateChanged{State: Offline}},
		patches:    patches{base: b, baker: o.Baker},
		weather:    weather{base: b},
		character:  character{base: b},
		landblocks: landblocks{base: b},
		objects:    objects{base: b, tracked: map[wire.ObjectID]*trackedObject{}},
		arrival:    arrival{base: b},
		movement:   movement{base: b},
		selection:  selection{base: b},
		combat:     combat{base: b, power: defaultPower, published: Combat{Mode: ModePeace, Power: defaultPower}},
		using:      using{base: b},
		portals:    portals{base: b, store: portalStore{folder: o.PortalFolder}},
		shownWay:   shownWay{base: b},
		chat:       chatFeature{base: b},
	}
	c.all = []feature{
		&c.connection, &c.patches, &c.weather, &c.character, &c.landblocks, &c.objects, &c.arrival, &c.movement, &c.selection,
		&c.combat, &c.using, &c.portals, &c.shownWay, &c.chat,
	}
	c.all = append(c.all, c.itemFeatures.add(b)...)
	c.addSocialFeatures(b)
	c.all = append(c.all, c.magicFeatures.add(b)...)
	c.body.OnStep, c.body.OnJump = c.noteTick, c.movement.jumped
	if err := c.weather.start(o); err != nil {
		return err
	}
	return c.character.start()
}

// A source is where messages come from and go to: a server, a recording, or the stand-in for a server offline.
type source interface {
	// step hands the client the messages that are due, and has it simulate the time.
	step(dt time.Duration)
	send(wire.Message)
	close()
}

// setSource closes the last source, and starts the next with no objects.
func (c *Client) setSource(next source) {
	if c.source != nil && c.source != next {
		c.source.close()
	}
	c.source, c.decoder, c.paced = next, link.Decoder{}, time.Time{}
	if c.table != nil {
		c.table.Clear()
	}
	c.table = entity.New(c.world.inner, c.body.Solids())
	c.table.Listener = c.objects.listener()
}

// decode returns nil for a message that cannot be read, and tells the player of the first of each type.
func (c *Client) decode(direction wire.Direction, data []byte) wire.Message {
	m, firstFailure := c.decoder.Decode(direction, data)
	if firstFailure != nil {
		c.notice("A message cannot be read, and is left out, as are any more like it (%v). Please report this, with a recording.", firstFailure)
	}
	return m
}

// receive gives a message of the server to the features, and then to the requests that wait for an answer.
func (c *Client) receive(m wire.Message) {
	inWorld := c.connection.hasCharacter()
	for _, f := range c.all {
		if inWorld || hearsInLobby(f) {
			f.received(m)
		}
	}
	c.answerRequests(m)
}

func hearsInLobby(f feature) bool {
	switch f.(type) {
	case *connection, *patches, *weather, *chatFeature:
		return true
	}
	return false
}

// send applies a message and transmits it. A replay sends nothing, since the recording has what was sent.
func (c *Client) send(m wire.Message) {
	if c.source == nil || c.playback() != nil {
		return
	}
	c.applySent(m)
	c.source.send(m)
}

func (c *Client) applySent(m wire.Message) {
	for _, f := range c.all {
		f.sent(m)
	}
}

func (c *Client) publishAll() {
	for _, f := range c.all {
		f.publish()
	}
}

// isLive reports whether the character's state is published. That waits until it has arrived in the world.
func (c *Client) isLive() bool { return c.State() == Offline || c.State().inWorld() }
