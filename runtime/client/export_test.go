package client

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Idle is as if real time had passed with nobody stepping the client.
func (c *Client) Idle(length time.Duration) { c.paced = c.paced.Add(-length) }

// Spy tells of every message from now on. Those from the server come only while there is a character.
func (c *Client) Spy(sent, received func(wire.Message)) {
	c.all = append(c.all, spy{base{c}, sent, received})
}

type spy struct {
	base
	onSent, onReceived func(wire.Message)
}

func (s spy) sent(m wire.Message)     { s.onSent(m) }
func (s spy) received(m wire.Message) { s.onReceived(m) }

// ReceiveData is as if the server had sent some bytes as a message.
func (c *Client) ReceiveData(data []byte) {
	if m := c.decode(wire.ToClient, data); m != nil {
		c.receive(m)
	}
}

// Receive is as if the server had sent some messages.
func (c *Client) Receive(messages ...wire.Message) {
	for _, m := range messages {
		c.receive(m)
	}
}

// AddFlags is as if the server had described an object with some more flags.
func (c *Client) AddFlags(id wire.ObjectID, flags wire.DescriptionFlags) {
	c.description(id).Flags |= flags
}

// ConnectThrough logs in on a connection that a test has made.
func (c *Client) ConnectThrough(connection link.Connection, l Login) {
	c.login.Login = l
	c.connection.begin()
	c.setSource(&network{c: c, connection: connection})
}

// Abilities returns how fast the player runs and how high it jumps.
func (c *Client) Abilities() walking.Abilities { return c.character.sheet.Abilities }

// AwaitCollision waits until all around the player has loaded.
func (c *Client) AwaitCollision() error { return c.body.AwaitCollision() }

func (c *Client) HoldPose(state motion.Command) { c.movement.holdPose(state) }

// ReportKeys reports the keys, as a change in them would.
func (c *Client) ReportKeys() {
	c.movement.keysStale = true
	c.movement.reportKeys(c.movement.keys)
}

// WorksOnPatch reports whether the client waits for the disk, which takes real time.
func (c *Client) WorksOnPatch() bool { return c.patches.job != nil }
