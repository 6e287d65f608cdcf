package link

import (
	"net/netip"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// fakeSocket is a socket that receives what a test puts in it, and keeps only the latest datagram sent.
type fakeSocket struct {
	arrived []datagram
	latest  []byte
}

func (s *fakeSocket) Send(_ time.Duration, _ netip.AddrPort, data []byte) error {
	s.latest = append(s.latest[:0], data...)
	return nil
}

func (s *fakeSocket) Receive(time.Duration) (netip.AddrPort, []byte, bool) {
	if len(s.arrived) == 0 {
		return netip.AddrPort{}, nil, false
	}
	d := s.arrived[0]
	s.arrived = s.arrived[:copy(s.arrived, s.arrived[1:])]
	return d.peer, d.data, true
}

func (*fakeSocket) Close() error { return nil }

func (s *fakeSocket) put(t testing.TB, from netip.AddrPort, p wire.Packet) {
	t.Helper()
	data, err := p.AppendBinary(nil)
	must(t, err)
	s.arrived = append(s.arrived, datagram{from, data})
}

const scriptSeed = 7

// keyed gives a packet the key that its sequence would have if every packet from 2 on took one.
func keyed(p wire.Packet) wire.Packet {
	keys := wire.NewISAAC(scriptSeed)
	for range p.Sequence - 1 {
		p.Key = keys.Next()
	}
	p.Flags |= wire.PacketEncryptedChecksum
	return p
}

func carrying(sequence uint32, fragments ...wire.Fragment) wire.Packet {
	return keyed(wire.Packet{Sequence: sequence, Flags: wire.PacketFragments, Fragments: fragments})
}

func whole(sequence uint32) wire.Fragment {
	return wire.Fragment{Sequence: sequence, Count: 1, Data: numbered(int(sequence), 4)}
}

// scriptedClient has had the server's packet 2. Its function feeds it packets and steps it.
func scriptedClient(t testing.TB) (*Client, *fakeSocket, func(...wire.Packet) ([]Message, error)) {
	socket := &fakeSocket{}
	c := dial(t, socket)
	socket.put(t, serverAddr, wire.Packet{Flags: wire.PacketConnectRequest, Connect: wire.ConnectRequest{ServerSeed: scriptSeed}})
	feed := func(packets ...wire.Packet) ([]Message, error) {
		for _, p := range packets {
			socket.put(t, secondPort(serverAddr), p)
		}
		return c.Step(c.now + tick)
	}
	_, err := feed(keyed(wire.Packet{Sequence: 2, Flags: wire.PacketTimeSync, TimeSync: 1000}))
	must(t, err)
	return c, socket, feed
}

// scriptedServerConn is connected. Its function lets time pass, feeds it packets and steps the server.
func scriptedServerConn(t testing.TB) (*ServerConn, func(time.Duration, ...wire.Packet) []Event) {
	first := &fakeSocket{}
	s := NewServer(first, &fakeSocket{}, ServerConfig{})
	s.open(clientAddr, wire.LoginRequest{Version: wire.LoginVersion}, wire.ConnectRequest{ClientSeed: scriptSeed})
	s.conns[0].connect(clientAddr)
	s.Step(0)
	return s.conns[0], func(wait time.Duration, packets ...wire.Packet) []Event {
		for _, p := range packets {
			first.put(t, clientAddr, p)
		}
		return s.Step(s.now + wait)
	}
}
