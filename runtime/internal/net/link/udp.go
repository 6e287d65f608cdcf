package link

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"sync"
	"time"
)

// UDP is a Socket on the real network.
type UDP struct {
	conn    *net.UDPConn
	stopped chan struct{}

	mu      sync.Mutex
	arrived []datagram // not a channel, whose buffer would take its full size in every client
}

// ListenUDP opens a socket at an address. Port 0 takes any free port.
func ListenUDP(local netip.AddrPort) (*UDP, error) {
	local = unmapped(local)
	network := "udp6"
	if local.Addr().Is4() {
		network = "udp4"
	}
	conn, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(local))
	if err != nil {
		return nil, err
	}
	_ = conn.SetReadBuffer(1 << 20) // a smaller one only costs retransmissions
	u := &UDP{conn: conn, stopped: make(chan struct{})}
	go u.read()
	return u, nil
}

// UDPFor opens a socket on any free port from which a server can be reached. For a server on loopback, it listens
// only there.
func UDPFor(server netip.AddrPort) (*UDP, error) {
	var local netip.Addr
	switch remote := server.Addr().Unmap(); {
	case remote.Is4() && remote.IsLoopback():
		local = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	case remote.Is4():
		local = netip.IPv4Unspecified()
	case remote.IsLoopback():
		local = netip.IPv6Loopback()
	default:
		local = netip.IPv6Unspecified()
	}
	return ListenUDP(netip.AddrPortFrom(local, 0))
}

// ListenUDPPair opens a server's two sockets, at an address and at the port after it. Port 0 takes any free pair.
func ListenUDPPair(local netip.AddrPort) (first, second *UDP, err error) {
	const tries = 32
	for range tries {
		if first, err = ListenUDP(local); err != nil {
			return nil, nil, err
		}
		if first.Addr().Port() == math.MaxUint16 {
			err = errors.New("there is none")
		} else if second, err = ListenUDP(secondPort(first.Addr())); err == nil {
			return first, second, nil
		}
		_ = first.Close()
		if local.Port() != 0 {
			break
		}
	}
	return nil, nil, fmt.Errorf("a server also needs the port after its own: %w", err)
}

// Addr returns the address that the socket is bound to.
func (u *UDP) Addr() netip.AddrPort { return unmapped(u.conn.LocalAddr().(*net.UDPAddr).AddrPort()) }

func (u *UDP) read() {
	const maxLength = 2048 // anything longer is cut, or on Windows dropped, and would be malformed anyway
	defer close(u.stopped)
	buffer := make([]byte, maxLength)
	for {
		size, from, err := u.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			// Windows reports here that an earlier datagram was refused. The socket is still good.
			time.Sleep(time.Millisecond)
			continue
		}
		u.enqueue(datagram{unmapped(from), bytes.Clone(buffer[:size])})
		clear(buffer[:size]) // it may have been a password
	}
}

func (u *UDP) enqueue(d datagram) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.arrived) < socketQueue {
		u.arrived = append(u.arrived, d)
	}
}

// Send implements Socket.
func (u *UDP) Send(_ time.Duration, to netip.AddrPort, data []byte) error {
	_, err := u.conn.WriteToUDPAddrPort(data, to)
	return err
}

// Receive implements Socket.
func (u *UDP) Receive(time.Duration) (netip.AddrPort, []byte, bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.arrived) == 0 {
		return netip.AddrPort{}, nil, false
	}
	d := u.arrived[0]
	u.arrived[0], u.arrived = datagram{}, u.arrived[1:]
	return d.peer, d.data, true
}

// Close implements Socket, and waits for the reader to stop.
func (u *UDP) Close() error {
	err := u.conn.Close()
	<-u.stopped
	return err
}
