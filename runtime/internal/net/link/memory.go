package link

import (
	"bytes"
	"net"
	"net/netip"
	"sync"
	"time"
)

// Network is a network in memory that delivers at once and in order. The zero value is ready, and its sockets may be
// used from several goroutines.
type Network struct {
	mu      sync.Mutex
	sockets map[netip.AddrPort]*memorySocket
}

// Listen returns a socket at an address. One that was there before is closed.
func (n *Network) Listen(local netip.AddrPort) Socket {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.sockets == nil {
		n.sockets = map[netip.AddrPort]*memorySocket{}
	}
	s := &memorySocket{network: n, local: local}
	n.sockets[local] = s
	return s
}

// ListenPair returns a server's two sockets, at an address and at the port after it.
func (n *Network) ListenPair(local netip.AddrPort) (first, second Socket) {
	return n.Listen(local), n.Listen(secondPort(local))
}

type memorySocket struct {
	network *Network
	local   netip.AddrPort
	arrived []datagram
}

func (s *memorySocket) Send(_ time.Duration, to netip.AddrPort, data []byte) error {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	if s.network.sockets[s.local] != s {
		return net.ErrClosed
	}
	if peer := s.network.sockets[to]; peer != nil && len(peer.arrived) < socketQueue {
		peer.arrived = append(peer.arrived, datagram{s.local, bytes.Clone(data)})
	}
	return nil
}

func (s *memorySocket) Receive(time.Duration) (netip.AddrPort, []byte, bool) {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	if len(s.arrived) == 0 {
		return netip.AddrPort{}, nil, false
	}
	d := s.arrived[0]
	s.arrived[0], s.arrived = datagram{}, s.arrived[1:]
	return d.peer, d.data, true
}

func (s *memorySocket) Close() error {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	if s.network.sockets[s.local] == s {
		delete(s.network.sockets, s.local)
	}
	s.arrived = nil
	return nil
}
