package link

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	requestInterval = time.Second
	maxHeldPackets  = 1024
)

// receive handles a packet by ACE's rules, including those that can jam a connection.
func (conn *ServerConn) receive(p *wire.Packet, datagram []byte) {
	counters := &conn.server.counters
	_, held := conn.held[p.Sequence]
	if !conn.keys.verify(p) {
		if p.Flags.Has(wire.PacketEncryptedChecksum) && (held || p.Sequence <= conn.contiguous) {
			counters.Duplicates++
		} else {
			counters.Malformed++
		}
		return
	}
	switch {
	case p.Flags.Has(wire.PacketRequestRetransmit) && !p.Flags.Has(wire.PacketEncryptedChecksum):
		conn.retransmit(p.Requested)
		return
	case conn.state == ending:
		return
	case p.Flags.Has(wire.PacketDisconnect | wire.PacketNetErrorDisconnect):
		conn.end(ErrDisconnected)
		return
	}
	conn.deadline = conn.server.now + connTimeout
	switch bareAck := p.Flags == wire.PacketAck; {
	case p.Sequence > conn.contiguous+1:
		// The first packet with a sequence is the one that is kept, even if it is only an ack.
		if !held && len(conn.held) < maxHeldPackets {
			conn.held[p.Sequence] = datagram
			counters.OutOfOrder++
		}
		conn.requestBefore(p.Sequence)
	case p.Sequence == conn.contiguous+1, p.Sequence == 0, bareAck && p.Sequence == conn.contiguous:
		conn.handle(p)
		for conn.err == nil && conn.held[conn.contiguous+1] != nil {
			next := conn.held[conn.contiguous+1]
			delete(conn.held, conn.contiguous+1)
			if p.Parse(next) == nil {
				conn.handle(p)
			}
		}
	default:
		counters.Duplicates++
	}
}

func (conn *ServerConn) retransmit(requested []uint32) {
	var rejected []uint32
	for _, sequence := range requested {
		if !conn.out.resend(conn.server.now, sequence) {
			rejected = append(rejected, sequence)
		}
	}
	if rejected != nil {
		conn.sendNew(&wire.Packet{Flags: wire.PacketRejectRetransmit, Rejected: rejected})
	}
}

// requestBefore asks for what is missing, but only if the packet that came is at least two beyond the gap.
func (conn *ServerConn) requestBefore(arrived uint32) {
	wanted, now := conn.contiguous+1, conn.server.now
	if arrived-wanted < 2 || now < conn.requestAt {
		return
	}
	if arrived-wanted-1 > skippedKeys {
		conn.end(fmt.Errorf("%w: packet %d came in place of %d", ErrGap, arrived, wanted))
		return
	}
	var missing []uint32
	for sequence := wanted; sequence < arrived && len(missing) < maxRequested; sequence++ {
		if conn.held[sequence] == nil {
			missing = append(missing, sequence)
		}
	}
	conn.requestAt = now + requestInterval
	conn.server.counters.Requested += len(missing)
	conn.out.sendUnsequenced(now, &wire.Packet{Flags: wire.PacketRequestRetransmit, Requested: missing})
}

func (conn *ServerConn) handle(p *wire.Packet) {
	if p.Flags.Has(wire.PacketEchoRequest) {
		conn.echo = &wire.EchoResponse{ClientTime: p.EchoRequest, Offset: float32(conn.server.Time()) - p.EchoRequest}
		if conn.speed.fails(conn.server.now, p.EchoRequest) {
			conn.report(Event{Kind: TooFast})
		}
	}
	if p.Flags.Has(wire.PacketAck) {
		conn.out.dropOldest(func(k sentPacket) bool { return k.sequence < p.Ack })
	}
	for _, f := range p.Fragments {
		if f.Count == 1 && len(f.Data) < opcodeSize {
			conn.server.counters.Malformed++ // and all later messages wait for it
		} else if err := conn.inbox.add(f); errors.Is(err, ErrBacklog) {
			conn.end(err)
			return
		} else if err != nil {
			conn.server.counters.Malformed++
		}
	}
	for m, ok := conn.inbox.take(); ok; m, ok = conn.inbox.take() {
		if conn.state == open {
			conn.report(Event{Kind: Received, Message: m})
		}
	}
	if p.Sequence != 0 && p.Flags != wire.PacketAck {
		conn.contiguous = p.Sequence
	}
}

// speedCheck catches a client whose echoes drift ever further from the server's clock.
type speedCheck struct {
	on      bool
	first   float32 // 0 until an echo has come
	firstAt time.Duration
	drift   float64
	strikes int
}

func (c *speedCheck) fails(now time.Duration, echo float32) bool {
	const tolerance, worsening, maxStrikes = 2, 0.01, 10
	if !c.on {
		return false
	}
	if c.first == 0 {
		c.first, c.firstAt = echo, now
		return false
	}
	drift := math.Abs((now - c.firstAt).Seconds() - float64(echo-c.first))
	if drift > tolerance && drift-c.drift > worsening {
		c.drift, c.strikes = drift, c.strikes+1
	} else {
		c.drift, c.strikes = 0, 0
	}
	if c.strikes < maxStrikes {
		return false
	}
	*c = speedCheck{on: true}
	return true
}
