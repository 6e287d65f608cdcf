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
func (s *ServerConn) receive(p *wire.Packet, datagram []byte) {
	counters := &s.server.counters
	_, held := s.held[p.Sequence]
	if !s.keys.verify(p) {
		if p.Flags.Has(wire.PacketEncryptedChecksum) && (held || p.Sequence <= s.contiguous) {
			counters.Duplicates++
		} else {
			counters.Malformed++
		}
		return
	}
	switch {
	case p.Flags.Has(wire.PacketRequestRetransmit) && !p.Flags.Has(wire.PacketEncryptedChecksum):
		s.retransmit(p.Requested)
		return
	case s.state == ending:
		return
	case p.Flags.Has(wire.PacketDisconnect | wire.PacketNetErrorDisconnect):
		s.end(ErrDisconnected)
		return
	}
	s.deadline = s.server.now + connTimeout
	switch bareAck := p.Flags == wire.PacketAck; {
	case p.Sequence > s.contiguous+1:
		// The first packet with a sequence is the one that is kept, even if it is only an ack.
		if !held && len(s.held) < maxHeldPackets {
			s.held[p.Sequence] = datagram
			counters.OutOfOrder++
		}
		s.requestBefore(p.Sequence)
	case p.Sequence == s.contiguous+1, p.Sequence == 0, bareAck && p.Sequence == s.contiguous:
		s.handle(p)
		for s.err == nil && s.held[s.contiguous+1] != nil {
			next := s.held[s.contiguous+1]
			delete(s.held, s.contiguous+1)
			if p.Parse(next) == nil {
				s.handle(p)
			}
		}
	default:
		counters.Duplicates++
	}
}

func (s *ServerConn) retransmit(requested []uint32) {
	var rejected []uint32
	for _, sequence := range requested {
		if !s.out.resend(s.server.now, sequence) {
			rejected = append(rejected, sequence)
		}
	}
	if rejected != nil {
		s.sendNew(&wire.Packet{Flags: wire.PacketRejectRetransmit, Rejected: rejected})
	}
}

// requestBefore asks for what is missing, but only if the packet that came is at least two beyond the gap.
func (s *ServerConn) requestBefore(arrived uint32) {
	wanted, now := s.contiguous+1, s.server.now
	if arrived-wanted < 2 || now < s.requestAt {
		return
	}
	if arrived-wanted-1 > skippedKeys {
		s.end(fmt.Errorf("%w: packet %d came in place of %d", ErrGap, arrived, wanted))
		return
	}
	var missing []uint32
	for sequence := wanted; sequence < arrived && len(missing) < maxRequested; sequence++ {
		if s.held[sequence] == nil {
			missing = append(missing, sequence)
		}
	}
	s.requestAt = now + requestInterval
	s.server.counters.Requested += len(missing)
	s.out.sendUnsequenced(now, &wire.Packet{Flags: wire.PacketRequestRetransmit, Requested: missing})
}

func (s *ServerConn) handle(p *wire.Packet) {
	if p.Flags.Has(wire.PacketEchoRequest) {
		s.echo = &wire.EchoResponse{ClientTime: p.EchoRequest, Offset: float32(s.server.Time()) - p.EchoRequest}
		if s.speed.fails(s.server.now, p.EchoRequest) {
			s.report(Event{Kind: TooFast})
		}
	}
	if p.Flags.Has(wire.PacketAck) {
		s.out.dropOldest(func(k sentPacket) bool { return k.sequence < p.Ack })
	}
	for _, f := range p.Fragments {
		if f.Count == 1 && len(f.Data) < opcodeSize {
			s.server.counters.Malformed++ // and all later messages wait for it
		} else if err := s.inbox.add(f); errors.Is(err, ErrBacklog) {
			s.end(err)
			return
		} else if err != nil {
			s.server.counters.Malformed++
		}
	}
	for m, ok := s.inbox.take(); ok; m, ok = s.inbox.take() {
		if s.state == open {
			s.report(Event{Kind: Received, Message: m})
		}
	}
	if p.Sequence != 0 && p.Flags != wire.PacketAck {
		s.contiguous = p.Sequence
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
