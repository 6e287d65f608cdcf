package client

import (
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
)

// network is a live connection to a server.
type network struct {
	c          *Client
	server     netip.AddrPort
	connection link.Connection
	now        time.Duration // since the login began
	actions    uint32        // that were sent
	closed     bool
}

func (n *network) step(dt time.Duration) {
	c := n.c
	n.now += dt
	c.connection.since += max(0, dt-link.MaxStepWait) // the client's own pause is not held against the server
	n.receive()
	if !n.closed {
		c.patches.step()
	}
	if !n.closed {
		c.connection.awaitDats()
		c.arrival.step()
	}
	c.table.Coarse = !c.isDrawn
	c.simulate(dt)
	if n.closed {
		return
	}
	if ticks, known := n.connection.ServerTime(n.now); known && exact.Abs(ticks) < 1e12 {
		c.weather.Clock.Ticks = ticks
	}
	c.movement.reportPosition()
	n.connection.Flush()
	n.checkTimeout()
}

func (n *network) receive() {
	messages, err := n.connection.Step(n.now)
	if refused, ok := errors.AsType[*link.RefusedError](err); ok {
		messages = append(messages, refused.Messages...)
	}
	for _, raw := range messages {
		if n.closed {
			return
		}
		if m := n.c.decode(wire.ToClient, raw.Data); m != nil {
			n.c.receive(m)
		}
	}
	n.check(err)
}

func (n *network) send(m wire.Message) {
	if action, ok := m.(wire.Action); ok {
		n.actions++
		action.Action().Sequence = n.actions
	}
	data, err := wire.Encode(m)
	if err != nil {
		n.c.notice("That cannot be sent: %v.", err)
		return
	}
	n.check(n.connection.Send(uint16(wire.QueueOf(wire.ToServer, m)), data))
}

// check ends the connection over an error of the link.
func (n *network) check(err error) {
	if err != nil && !n.closed {
		n.c.connection.disconnect(refusals.Link(err, n.server))
	}
}

// checkTimeout gives up on a server that does not bring a state to its end.
func (n *network) checkTimeout() {
	connection := &n.c.connection
	var limit time.Duration
	var doing string
	switch state := connection.state.State; {
	case state == Connecting:
		limit, doing = link.HandshakeTimeout+15*time.Second, "logging in" // the link says better why a handshake failed
	case connection.creating:
		limit, doing = 30*time.Second, "making the character"
	case state == Entering:
		limit, doing = 30*time.Second, "entering the world"
	case state == LoggingOff:
		limit, doing = 45*time.Second, "logging off" // a player killer is kept 20 s longer
	default:
		return
	}
	if n.c.gameTime-connection.since > limit {
		connection.disconnect(fmt.Errorf("the server at %v did not answer within %v while %s; log in again", n.server, limit, doing))
	}
}

func (n *network) close() {
	n.closed = true
	n.c.patches.close()
	_ = n.connection.Close() // nobody is left to tell
}

// Record writes the traffic of every later connection to a new pcap file, with passwords blanked. Close finishes
// the file. Trouble in writing it is told in the chat, and returned by Close.
func (c *Client) Record(path string) (err error) {
	switch {
	case c.closed:
		return ErrClosed
	case c.recorder != nil:
		return notNow("the client is already recording")
	}
	c.recorder, err = replay.Create(path)
	return err
}

func (c *Client) checkRecording() {
	if c.recorder == nil {
		return
	}
	if err := c.recorder.Failure(); err != nil {
		c.notice("%v", err)
	}
}
