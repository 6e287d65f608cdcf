package link

import (
	"bytes"
	"fmt"
	"math"
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	// idleTimeout is as long as ACE keeps a silent client, so the client outlasts any outage that the server does.
	idleTimeout = connTimeout
	// MaxStepWait is the most time of one step that counts as waiting for the server. Any more means that the client
	// itself was stalled.
	MaxStepWait = time.Second
)

// Client is one connection to a server.
type Client struct {
	server    netip.AddrPort
	handshake *handshake // nil once it is over
	out       sender
	in        receiver
	pace      pacer
	counters  Counters
	err       error
	closed    bool

	started    bool
	start, now time.Duration
	waited     time.Duration // by the latest step, up to MaxStepWait
	silence    time.Duration // the sum of those waits since the server was heard
	clock      serverClock
	packet     wire.Packet
	arrived    []Message
}

type serverClock struct {
	seconds  float64
	at       time.Duration
	sequence uint32 // of the packet that set it
	known    bool
}

// Dial prepares a connection to a server's first port; the first Step sends the login. Unless Dial fails, the client
// owns the socket.
func Dial(socket Socket, server netip.AddrPort, account, password string) (*Client, error) {
	server = unmapped(server)
	if !server.IsValid() || server.Addr().IsUnspecified() || server.Port() == 0 || server.Port() == math.MaxUint16 {
		return nil, fmt.Errorf("%v is not a server's address: give a host, and a port from 1 to 65534", server)
	}
	h, err := newHandshake(account, password)
	if err != nil {
		return nil, err
	}
	c := &Client{server: server, handshake: h}
	c.out = sender{socket: socket, to: server, counters: &c.counters, last: 1, nextMessage: 1}
	return c, nil
}

// Step does all that is due, and returns the messages that have arrived, in the order in which the server wrote them.
// The list is valid until the next Step, and the data for good. An error ends the connection and is returned by every
// later Step; the last messages may come with it.
func (c *Client) Step(now time.Duration) ([]Message, error) {
	clear(c.arrived)
	c.arrived = c.arrived[:0]
	if c.err != nil {
		return nil, c.err
	}
	if !c.started {
		c.started, c.start, c.now = true, now, now
	}
	now = max(c.now, now)
	c.waited, c.now = min(now-c.now, MaxStepWait), now
	c.silence += c.waited
	for i := 0; i < socketQueue && c.err == nil; i++ {
		from, data, ok := c.out.socket.Receive(c.now)
		if !ok {
			break
		}
		c.err = c.receive(unmapped(from), data)
	}
	if c.err == nil {
		c.err = c.advance()
	}
	if c.err != nil {
		c.endHandshake()
	}
	return c.arrived, c.err
}

func (c *Client) advance() error {
	if c.handshake != nil {
		return c.stepHandshake()
	}
	if c.silence > idleTimeout {
		return fmt.Errorf("%w: nothing has come from %v for %.0f s", ErrLost, c.server, idleTimeout.Seconds())
	}
	if err := c.requestMissing(); err != nil {
		return err
	}
	c.refreshNAT()
	return c.transmit()
}

// Send copies a message, to leave with the next Step or Flush once the connection is up.
func (c *Client) Send(queue uint16, message []byte) error {
	if c.err != nil {
		return c.err
	}
	if err := checkSize(message); err != nil {
		return err
	}
	if len(c.out.queued)+fragmentsIn(message) > maxQueued {
		return ErrBacklog
	}
	c.out.enqueue(Message{queue, bytes.Clone(message)})
	return nil
}

// Flush sends what is waiting without reading anything, which saves an answer the wait for the next Step.
func (c *Client) Flush() {
	if c.Connected() {
		c.sendQueued()
	}
}

// Close sends what is waiting, tells the server that the client has gone, and closes the socket. It does not wait.
func (c *Client) Close() error {
	const copies = 3 // nothing answers a Disconnect, and without one the account stays in use for a minute
	if c.closed {
		return nil
	}
	c.Flush()
	if c.out.keys != nil {
		for range copies {
			c.out.sendUnsequenced(c.now, &wire.Packet{Flags: wire.PacketDisconnect})
		}
	}
	c.endHandshake()
	c.closed = true
	if c.err == nil {
		c.err = ErrClosed
	}
	return c.out.socket.Close()
}

// Connected reports whether the handshake is over and the connection has not ended.
func (c *Client) Connected() bool { return c.handshake == nil && c.err == nil }

// ServerTime returns the server's clock in seconds, carried on from its latest TimeSync. It is false until the server
// has answered.
func (c *Client) ServerTime(now time.Duration) (float64, bool) {
	if !c.clock.known {
		return 0, false
	}
	return c.clock.seconds + (now - c.clock.at).Seconds(), true
}

// setClock ignores a time that a later packet has overtaken.
func (c *Client) setClock(seconds float64, sequence uint32) {
	if !math.IsNaN(seconds) && !math.IsInf(seconds, 0) && sequence >= c.clock.sequence {
		c.clock = serverClock{seconds: seconds, at: c.now, sequence: sequence, known: true}
	}
}

// Format shows only the server, whatever the verb, since a client holds a password during the handshake.
func (c *Client) Format(f fmt.State, _ rune) { _, _ = fmt.Fprintf(f, "connection to %v", c.server) }
