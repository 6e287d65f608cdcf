package capture

import (
	"bytes"
	"fmt"
	"net/netip"

	"github.com/derethkit/derethkit/formats/wire"
)

// scanner collects the datagrams that look like the game's, and the evidence of which end is the server.
type scanner struct {
	port      uint16
	datagrams []Datagram
	serves    map[route]int // how strongly the traffic says that from is to's server
	first     map[netip.AddrPort]bool
	packet    wire.Packet
}

type route struct{ from, to netip.AddrPort }

func newScanner(port uint16) *scanner {
	return &scanner{port: port, serves: map[route]int{}, first: map[netip.AddrPort]bool{}}
}

func (s *scanner) add(d Datagram) {
	if s.port != 0 && !s.given(d.From) && !s.given(d.To) {
		return
	}
	p, out, back := &s.packet, route{d.From, d.To}, route{d.To, d.From}
	d.Err = p.Parse(d.Data)
	if d.Err == nil && !p.Flags.Has(wire.PacketEncryptedChecksum) && p.Key != 0 {
		d.Err = fmt.Errorf("%w: its checksum is wrong", wire.ErrBadPacket)
	}
	if d.Err == nil {
		sign := serverSign(p)
		s.serves[out] += sign
		s.serves[back] -= sign
		if sign < 0 && !p.Flags.Has(wire.PacketConnectResponse) {
			s.first[d.To] = true
		} else if p.Flags.Has(wire.PacketConnectRequest) {
			s.first[d.From] = true
		}
	} else if _, known := s.serves[out]; !known && s.port == 0 {
		return
	}
	d.Data = bytes.Clone(wire.WithoutPassword(d.Data))
	s.datagrams = append(s.datagrams, d)
}

// serverSign is 1 for a packet that only a server would send, -1 for a client's and otherwise 0.
func serverSign(p *wire.Packet) int {
	switch {
	case p.Flags.Has(wire.PacketConnectRequest):
		return 1
	case p.Flags.Has(wire.PacketLoginRequest | wire.PacketConnectResponse):
		return -1
	case p.Flags.Has(wire.PacketEchoResponse):
		return 1
	case p.Flags.Has(wire.PacketEchoRequest):
		return -1
	}
	for _, f := range p.Fragments {
		switch f.Queue {
		case wire.QueueUI, wire.QueueSmartbox:
			return 1
		case wire.QueueWeenie:
			return -1
		}
	}
	return 0
}

func (s *scanner) given(a netip.AddrPort) bool {
	return s.port != 0 && (a.Port() == s.port || a.Port()-1 == s.port)
}

// isUsualPort reports whether a port is among those that aclogview takes for a server's.
func isUsualPort(a netip.AddrPort) bool { return a.Port() >= 9000 && a.Port() <= 10013 }

// classify returns a datagram's connection and direction, or false if nothing tells them.
func (s *scanner) classify(d Datagram) (Connection, wire.Direction, bool) {
	var fromServer bool
	switch sign := s.serves[route{d.From, d.To}]; {
	case s.given(d.From) != s.given(d.To):
		fromServer = s.given(d.From)
	case sign != 0:
		fromServer = sign > 0
	case s.isServer(d.From) != s.isServer(d.To):
		fromServer = s.isServer(d.From)
	case isUsualPort(d.From) != isUsualPort(d.To):
		fromServer = isUsualPort(d.From)
	default:
		return Connection{}, 0, false
	}
	if fromServer {
		return Connection{Client: d.To, Server: s.firstPort(d.From)}, wire.ToClient, true
	}
	return Connection{Client: d.From, Server: s.firstPort(d.To)}, wire.ToServer, true
}

func portBefore(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr(), a.Port()-1) }

func (s *scanner) isServer(a netip.AddrPort) bool { return s.first[a] || s.first[portBefore(a)] }

func (s *scanner) firstPort(a netip.AddrPort) netip.AddrPort {
	switch {
	case s.port != 0:
		return netip.AddrPortFrom(a.Addr(), s.port)
	case s.first[a]:
		return a
	case s.first[portBefore(a)], a.Port()%2 == 1:
		return portBefore(a)
	}
	return a
}
