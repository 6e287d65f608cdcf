package link

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	maxGap       = 12000   // packets missing at once: 200 a second, for the longest outage
	maxAhead     = 1 << 15 // packets that have come since the oldest missing one
	keysAhead    = 1 << 14 // well past maxGap, so that a wide gap is not taken for bad checksums
	reorderGrace = 20 * time.Millisecond
)

// receiver knows which of the server's packets have come. Their fragments go straight to the inbox, which restores
// the order.
type receiver struct {
	keys       keyWindow
	inbox      inbox
	contiguous uint32              // everything up to here has come
	highest    uint32              // the latest that the server is known to have sent
	ahead      map[uint32]struct{} // what has come beyond through

	requestAt time.Duration
	missing   []uint32
	stalled   time.Duration // how long something has been awaited without progress
}

func newReceiver(seed uint32) receiver {
	return receiver{keys: newKeyWindow(seed, keysAhead), inbox: newInbox(0), contiguous: 1, highest: 1, ahead: map[uint32]struct{}{}}
}

func (r *receiver) has(sequence uint32) bool {
	_, ahead := r.ahead[sequence]
	return ahead || sequence <= r.contiguous
}

func (r *receiver) mark(sequence uint32) {
	for r.ahead[sequence] = struct{}{}; r.has(r.contiguous + 1); {
		r.contiguous++
		delete(r.ahead, r.contiguous)
	}
}

func (c *Client) receive(from netip.AddrPort, data []byte) error {
	c.counters.Received++
	p := &c.packet
	switch {
	case from != c.server && from != secondPort(c.server):
		c.counters.Foreign++
		c.noteOtherAddress(from, data)
	case p.Parse(data) != nil:
		c.counters.Malformed++
	case from == c.server && c.handshake != nil:
		return c.receiveHandshake(p)
	case from == c.server:
		c.counters.Duplicates++ // left over from the handshake
	case c.handshake != nil && !c.handshake.answered:
		c.counters.Foreign++ // meant for an earlier user of this port
	default:
		return c.receivePacket(p)
	}
	return nil
}

func (c *Client) receivePacket(p *wire.Packet) error {
	const ending = wire.PacketDisconnect | wire.PacketNetErrorDisconnect
	in := &c.in
	// Acks and retransmit requests without data only repeat the latest sequence. That still reveals a lost last packet.
	numbered := p.Flags.Has(wire.PacketEncryptedChecksum | wire.PacketRejectRetransmit | wire.PacketFragments)
	if numbered && in.has(p.Sequence) && !p.Flags.Has(ending) {
		c.counters.Duplicates++
		return nil
	}
	if !in.keys.verify(p) {
		c.counters.Malformed++
		return nil
	}
	c.endHandshake()
	c.silence = 0
	if in.highest == in.contiguous {
		in.requestAt = c.now + reorderGrace
	}
	in.highest = max(in.highest, p.Sequence)
	if numbered && !in.has(p.Sequence) {
		if p.Sequence != in.contiguous+1 {
			c.counters.OutOfOrder++
		}
		in.mark(p.Sequence)
	}
	if err := c.receiveFragments(p.Fragments); err != nil {
		return err
	}
	if p.Flags.Has(ending) {
		return ErrDisconnected
	}
	if span := int64(in.highest - in.contiguous); span-int64(len(in.ahead)) > maxGap || span > maxAhead {
		return fmt.Errorf("%w: the server is at packet %d, and %d has not come", ErrGap, in.highest, in.contiguous+1)
	}
	return c.receiveHeaders(p)
}

func (c *Client) receiveFragments(fragments []wire.Fragment) error {
	for _, f := range fragments {
		if err := c.in.inbox.add(f); errors.Is(err, ErrBacklog) {
			return fmt.Errorf("%w: %w for message %d", ErrLost, err, c.in.inbox.next)
		} else if err != nil {
			c.counters.Malformed++
		}
		c.pace.busy = true
		for m, ok := c.in.inbox.take(); ok; m, ok = c.in.inbox.take() {
			c.arrived = append(c.arrived, m)
			c.in.stalled = 0
		}
	}
	return nil
}

func (c *Client) receiveHeaders(p *wire.Packet) error {
	fresh := !p.Flags.Has(wire.PacketRetransmission)
	if p.Flags.Has(wire.PacketTimeSync) && fresh {
		c.setClock(p.TimeSync, p.Sequence)
	}
	if p.Flags.Has(wire.PacketEchoResponse) {
		c.receiveEcho(p.EchoResponse.ClientTime, fresh)
	}
	if p.Flags.Has(wire.PacketAck) && p.Ack <= c.out.last {
		c.confirm(p.Ack)
	}
	for _, sequence := range p.Requested[:min(len(p.Requested), maxRequested)] {
		c.out.resend(c.now, sequence)
	}
	// The server also rejects a request for a packet that has arrived since, which does no harm.
	if i := slices.IndexFunc(p.Rejected, func(s uint32) bool { return s <= c.in.highest && !c.in.has(s) }); i >= 0 {
		return fmt.Errorf("%w (number %d)", ErrRejected, p.Rejected[i])
	}
	return nil
}

func (c *Client) requestMissing() error {
	in := &c.in
	if in.highest == in.contiguous && len(in.inbox.held) == 0 {
		in.stalled = 0
	} else {
		in.stalled += c.waited
	}
	if in.stalled > idleTimeout {
		return fmt.Errorf("%w: %v has not made good a loss in %.0f s", ErrLost, c.server, idleTimeout.Seconds())
	}
	if in.highest == in.contiguous || c.now < in.requestAt {
		return nil
	}
	in.missing = in.missing[:0]
	for s := in.contiguous + 1; s <= in.highest && len(in.missing) < maxRequested; s++ {
		if !in.has(s) {
			in.missing = append(in.missing, s)
		}
	}
	in.requestAt = c.now + c.pace.retransmitTimeout()
	c.counters.Requested += len(in.missing)
	c.out.sendUnsequenced(c.now, &wire.Packet{Flags: wire.PacketRequestRetransmit, Requested: in.missing})
	return nil
}
