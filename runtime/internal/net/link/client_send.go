package link

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	busyEchoInterval = 250 * time.Millisecond
	idleEchoInterval = time.Second
	// maxEchoes limits the echoes in flight. Ten of them, handled together after a stall, would fail ACE's speed check.
	maxEchoes = 8
	// maxInFlight, with the echoes, stays below the 256 keys that ACE looks ahead.
	maxInFlight = 192
	resendBurst = 8
	maxRetries  = 64 // at up to one a second, these outlast idleTimeout
	natInterval = 10 * time.Second
)

// pacer times the echo requests, which do four jobs. They keep the connection alive and measure the round trip. ACE
// handles packets in order, so an echo response acknowledges all earlier packets, long before ACE's next ack. And a
// response takes a new sequence, which reveals a lost last packet of the server's. Acks are only sent with an echo or a
// message. ACE stores a lone ack that comes early under the sequence that it repeats; if the packet with that sequence
// comes next, ACE uses up its key and drops it, and no resend can repair that.
type pacer struct {
	roundTrip time.Duration
	busy      bool // messages have passed since the latest echo
	echoedAt  time.Duration
	echo      float32 // the latest sent
	retries   int     // since the server last confirmed anything
	retriedAt time.Duration
	natDueAt  time.Duration
}

// retransmitTimeout is how long an answer may take before something counts as lost.
func (p *pacer) retransmitTimeout() time.Duration {
	if p.roundTrip == 0 {
		return 500 * time.Millisecond
	}
	return min(p.roundTrip*3/2+100*time.Millisecond, 3*time.Second)
}

// refreshNAT keeps the way open from the server's second port, where nothing else goes after the handshake. Many routers
// forget a flow on which nothing leaves. ACE ignores a command from id 0 there, and logs anything else as an error.
func (c *Client) refreshNAT() {
	const noOperation = 1
	if c.now >= c.pace.natDueAt {
		c.pace.natDueAt = c.now + natInterval
		c.out.write(c.now, secondPort(c.server), &wire.Packet{Flags: wire.PacketCommand, Command: [8]byte{noOperation}})
	}
}

func (c *Client) transmit() error {
	pace := &c.pace
	// ACE asks for a lost packet only once a second, and only when two more have come. An overdue echo is quicker.
	if i := slices.IndexFunc(c.out.unacked, func(k sentPacket) bool { return k.echo != 0 }); i >= 0 {
		const maxDoublings = 4
		wait := max(pace.retransmitTimeout(), min(pace.retransmitTimeout()<<min(pace.retries, maxDoublings), time.Second))
		if c.now-max(c.out.unacked[i].sentAt, pace.retriedAt) >= wait {
			if pace.retries == maxRetries {
				return fmt.Errorf("%w: %v is not getting what is sent to it", ErrLost, c.server)
			}
			pace.retries, pace.retriedAt, pace.busy = pace.retries+1, c.now, true
			for _, k := range c.out.unacked[:min(len(c.out.unacked), resendBurst)] {
				c.out.resend(c.now, k.sequence)
			}
		}
	}
	c.sendQueued()
	if c.echoDue() {
		c.sendPacket(&wire.Packet{})
	}
	return nil
}

func (c *Client) sendQueued() {
	for len(c.out.queued) > 0 && len(c.out.unacked) < maxInFlight {
		var p wire.Packet
		c.out.fill(&p)
		c.pace.busy = true
		c.sendPacket(&p)
	}
}

func (c *Client) sendPacket(p *wire.Packet) {
	p.Flags |= wire.PacketEncryptedChecksum | wire.PacketAck
	p.Ack = c.in.contiguous
	pace := &c.pace
	if c.echoDue() {
		// Each differs from the last, so that its answer can be told apart, and none is 0.
		pace.echo = max(float32((c.now - c.start).Seconds()), math.Nextafter32(pace.echo, math.MaxFloat32))
		pace.echoedAt, pace.busy = c.now, false
		p.Flags |= wire.PacketEchoRequest
		p.EchoRequest = pace.echo
	}
	c.out.sendNew(c.now, p)
}

func (c *Client) echoDue() bool {
	interval := idleEchoInterval
	if c.pace.busy {
		interval = busyEchoInterval
	}
	if c.pace.echo != 0 && c.now-c.pace.echoedAt < interval {
		return false
	}
	inFlight := 0
	for _, k := range c.out.unacked {
		if k.echo != 0 {
			inFlight++
		}
	}
	return inFlight < maxEchoes
}

func (c *Client) receiveEcho(echo float32, fresh bool) {
	i := slices.IndexFunc(c.out.unacked, func(k sentPacket) bool { return k.echo == echo })
	if i < 0 || echo == 0 {
		return
	}
	// After a resend the sample includes the time lost, so it counts less, or only if there is no estimate yet.
	sample := max(c.now-c.out.unacked[i].sentAt, 1)
	switch resent := slices.ContainsFunc(c.out.unacked[:i+1], func(k sentPacket) bool { return k.resent }); {
	case c.pace.roundTrip == 0:
		c.pace.roundTrip = sample
	case fresh && !resent:
		c.pace.roundTrip += (sample - c.pace.roundTrip) / 8
	case fresh && !c.out.unacked[i].resent:
		c.pace.roundTrip += (sample - c.pace.roundTrip) / 16
	}
	c.confirm(c.out.unacked[i].sequence)
}

func (c *Client) confirm(contiguous uint32) {
	if c.out.dropOldest(func(k sentPacket) bool { return k.sequence <= contiguous }) {
		c.pace.retries = 0
	}
}
