package link

import (
	"net/netip"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	packetRoom   = wire.FragmentHeaderSize + wire.MaxFragmentData
	maxRequested = (packetRoom - 4) / 4 // sequences in one retransmit request
	maxQueued    = 1 << 14              // fragments waiting to be sent
)

// sender gives the packets of one direction their sequences and keys, sends them, and keeps them until they are
// acknowledged.
type sender struct {
	socket   Socket
	to       netip.AddrPort
	counters *Counters
	lastErr  error

	keys          *wire.ISAAC
	id, iteration uint16
	last          uint32 // the latest sequence used
	nextMessage   uint32

	queued      []wire.Fragment
	unacked     []sentPacket // consecutive, up to last
	freeBuffers [][]byte
	buffer      []byte
	reading     wire.Packet
}

type sentPacket struct {
	sequence uint32
	datagram []byte
	sentAt   time.Duration
	echo     float32 // 0 without an echo request
	resent   bool
}

func checkSize(message []byte) error {
	if len(message) < opcodeSize || len(message) > maxMessageSize {
		return ErrMessageSize
	}
	return nil
}

func fragmentsIn(message []byte) int {
	return (len(message) + wire.MaxFragmentData - 1) / wire.MaxFragmentData
}

// enqueue splits a message into fragments, which keep referring to its data.
func (s *sender) enqueue(m Message) {
	s.queued = slices.AppendSeq(s.queued, wire.SplitIntoFragments(s.nextMessage, wire.Queue(m.Queue), m.Data))
	s.nextMessage++
}

// fill moves as many waiting fragments into a packet as fit.
func (s *sender) fill(p *wire.Packet) {
	count, room := 0, packetRoom
	for ; count < len(s.queued); count++ {
		room -= wire.FragmentHeaderSize + len(s.queued[count].Data)
		if room < 0 {
			break
		}
	}
	if count > 0 {
		p.Flags |= wire.PacketFragments
		p.Fragments, s.queued = s.queued[:count], s.queued[count:]
	}
}

// sendNew sends a packet under the next sequence, and the next key if its flags ask for one.
func (s *sender) sendNew(now time.Duration, p *wire.Packet) {
	s.last++
	if p.Flags.Has(wire.PacketEncryptedChecksum) {
		p.Key = s.keys.Next()
	}
	s.sendUnsequenced(now, p)
	var copied []byte
	if n := len(s.freeBuffers); n > 0 {
		copied, s.freeBuffers = s.freeBuffers[n-1], s.freeBuffers[:n-1]
	}
	s.unacked = append(s.unacked, sentPacket{sequence: s.last, datagram: append(copied, s.buffer...), sentAt: now, echo: p.EchoRequest})
	clear(p.Fragments)
}

// sendUnsequenced sends a packet that repeats the latest sequence.
func (s *sender) sendUnsequenced(now time.Duration, p *wire.Packet) {
	p.Sequence, p.Sender, p.Iteration, p.Time = s.last, s.id, s.iteration, uint16(now/time.Second)
	s.write(now, s.to, p)
}

func (s *sender) write(now time.Duration, to netip.AddrPort, p *wire.Packet) {
	var err error
	if s.buffer, err = p.AppendBinary(s.buffer[:0]); err == nil {
		err = s.socket.Send(now, to, s.buffer)
	}
	s.counters.Sent++
	if err != nil {
		s.counters.SendErrors++
		s.lastErr = err
	}
}

// resend sends a packet again, or reports false if it no longer has it.
func (s *sender) resend(now time.Duration, sequence uint32) bool {
	if len(s.unacked) == 0 || sequence < s.unacked[0].sequence || sequence > s.last {
		return false
	}
	sent := &s.unacked[sequence-s.unacked[0].sequence]
	if s.reading.Parse(sent.datagram) != nil {
		return false
	}
	sent.resent = true
	s.reading.Flags |= wire.PacketRetransmission
	s.write(now, s.to, &s.reading)
	s.counters.Resent++
	return true
}

// dropOldest drops the oldest packets for as long as done says so, and reports whether there were any.
func (s *sender) dropOldest(done func(sentPacket) bool) bool {
	const maxSpare = 64
	count := 0
	for ; count < len(s.unacked) && done(s.unacked[count]); count++ {
		if len(s.freeBuffers) < maxSpare {
			s.freeBuffers = append(s.freeBuffers, s.unacked[count].datagram[:0])
		}
	}
	s.unacked = slices.Delete(s.unacked, 0, count)
	return count > 0
}
