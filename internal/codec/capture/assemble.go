package capture

import (
	"errors"

	"github.com/derethkit/derethkit/formats/wire"
)

// connState is the state of one connection.
type connState struct {
	index   int
	cookie  uint64
	talked  bool // it has carried a fragment
	ended   bool
	asked   bool      // for another connection, after it had talked
	streams [2]stream // by direction
}

type stream struct {
	joiner wire.FragmentJoiner
	seen   map[uint32]bool // packet sequences
}

// isOver reports whether a packet begins another connection between the same ports. A ConnectRequest that nobody
// asked for is the late answer to a LoginRequest that the network repeated.
func (v *connState) isOver(p *wire.Packet) bool {
	return v.ended && p.Flags.Has(wire.PacketLoginRequest) ||
		v.talked && v.asked && p.Flags.Has(wire.PacketConnectRequest) && p.Connect.Cookie != v.cookie
}

func (c *Capture) assemble(found *scanner) {
	current := map[Connection]*connState{}
	var p wire.Packet
	for _, d := range found.datagrams {
		connection, direction, ok := found.classify(d)
		if !ok {
			continue
		}
		if d.Err != nil || p.Parse(d.Data) != nil {
			p = wire.Packet{}
		}
		v := current[connection]
		if v == nil || v.isOver(&p) {
			v = &connState{index: len(c.Connections)}
			current[connection] = v
			c.Connections = append(c.Connections, connection)
		}
		if p.Flags.Has(wire.PacketConnectRequest) {
			v.cookie = p.Connect.Cookie
		}
		v.asked = v.asked || v.talked && p.Flags.Has(wire.PacketLoginRequest)
		v.ended = v.ended || p.Flags.Has(wire.PacketDisconnect)
		d.Connection, d.Direction = v.index, direction
		if len(p.Fragments) > 0 {
			v.talked = true
			c.join(&v.streams[direction], &d, &p)
		}
		c.Datagrams = append(c.Datagrams, d)
	}
}

func (c *Capture) join(s *stream, d *Datagram, p *wire.Packet) {
	d.Duplicate = s.seen[p.Sequence]
	if d.Duplicate {
		return
	}
	if s.seen == nil {
		s.seen = map[uint32]bool{}
	}
	s.seen[p.Sequence] = true
	for _, f := range p.Fragments {
		before := s.joiner.Unfinished()
		data, err := s.joiner.Add(f)
		if errors.Is(err, wire.ErrTooManyFragments) {
			// A long capture that misses packets leaves incomplete messages behind.
			s.joiner, before = wire.FragmentJoiner{}, 0
			data, err = s.joiner.Add(f)
		}
		c.Unfinished += s.joiner.Unfinished() - before
		if err != nil {
			d.Err = err
		} else if data != nil {
			data = wire.MessageWithoutPassword(data) // a long one could not be judged piece by piece
			c.Messages = append(c.Messages, Message{Origin: d.Origin, Sequence: f.Sequence, Fragments: int(f.Count), Queue: f.Queue, Data: data})
		}
	}
}
