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

// sender numbers, keys and sends the packets of one direction, and keeps them until they are known to have arrived.
type sender struct {
	socket   Socket
	to       netip.AddrPort
	counters *Counters
	lastErr  error

	keys          *wire.ISAAC
	id, iteration uint16
	last          uint32 // the latest sequence used
	nextMessage   uint32

	queued  []wire.Fragment
	kept    []keptPacket // consecutive, up to last
	spare   [][]byte
	buffer  []byte
	reading wire.Packet
}

type keptPacket struct {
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

// enqueue keeps the message's data.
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
	s.sendBare(now, p)
	var copied []byte
	if n := len(s.spare); n > 0 {
		copied, s.spare = s.spare[n-1], s.spare[:n-1]
	}
	s.kept = append(s.kept, keptPacket{sequence: s.last, datagram: append(copied, s.buffer...), sentAt: now, echo: p.EchoRequest})
	clear(p.Fragments)
}

// sendBare sends a packet that repeats the latest sequence.
func (s *sender) sendBare(now time.Duration, p *wire.Packet) {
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

// resend reports false if the packet is not kept.
func (s *sender) resend(now time.Duration, sequence uint32) bool {
	if len(s.kept) == 0 || sequence < s.kept[0].sequence || sequence > s.last {
		return false
	}
	kept := &s.kept[sequence-s.kept[0].sequence]
	if s.reading.Parse(kept.datagram) != nil {
		return false
	}
	kept.resent = true
	s.reading.Flags |= wire.PacketRetransmission
	s.write(now, s.to, &s.reading)
	s.counters.Resent++
	return true
}

// forget drops the oldest packets for as long as done says so, and reports whether there were any.
func (s *sender) forget(done func(keptPacket) bool) bool {
	const maxSpare = 64
	count := 0
	for ; count < len(s.kept) && done(s.kept[count]); count++ {
		if len(s.spare) < maxSpare {
			s.spare = append(s.spare, s.kept[count].datagram[:0])
		}
	}
	s.kept = slices.Delete(s.kept, 0, count)
	return count > 0
}
