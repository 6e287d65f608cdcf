// Package link carries whole messages between a client and a server, reliably and in order, over ACE's protocol.
//
// Only an AsyncClient reads the clock. Every other call that needs the time is given it, as a duration since any fixed
// moment, and that must advance in real seconds when the server is real. A Client, or a Server with its connections,
// belongs to one goroutine.
package link

import (
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// Socket sends and receives datagrams without blocking.
type Socket interface {
	// Send does not keep data. A datagram may be lost without an error.
	Send(now time.Duration, to netip.AddrPort, data []byte) error
	// Receive returns a datagram if one is waiting. The caller may keep data, but not change it.
	Receive(now time.Duration) (from netip.AddrPort, data []byte, ok bool)
	Close() error
}

// socketQueue is how many datagrams a socket holds, and the most that one step reads.
const socketQueue = 4096

type datagram struct {
	peer netip.AddrPort
	data []byte
}

func unmapped(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }

// secondPort is where a server takes ConnectResponse, and sends from afterwards.
func secondPort(first netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(first.Addr(), first.Port()+1)
}

// onRealNetwork reports whether a socket is UDP, tapped or not, and so lives in real time.
func onRealNetwork(socket Socket) bool {
	if t, ok := socket.(*tap); ok {
		return onRealNetwork(t.Socket)
	}
	_, isUDP := socket.(*UDP)
	return isUDP
}

// TappedDatagram is a datagram that passed a tap.
type TappedDatagram struct {
	Time time.Duration
	Sent bool // or else received
	Peer netip.AddrPort
	Data []byte // with any password blanked; valid only during the call
}

// Tap returns a socket that calls observe with every datagram that passes through it.
func Tap(socket Socket, observe func(TappedDatagram)) Socket {
	return &tap{Socket: socket, observe: observe}
}

type tap struct {
	Socket
	observe func(TappedDatagram)
	sent    wire.PasswordFilter
}

func (t *tap) Send(now time.Duration, to netip.AddrPort, data []byte) error {
	t.observe(TappedDatagram{Time: now, Sent: true, Peer: to, Data: t.sent.Datagram(data)})
	return t.Socket.Send(now, to, data)
}

func (t *tap) Receive(now time.Duration) (netip.AddrPort, []byte, bool) {
	from, data, ok := t.Socket.Receive(now)
	if ok {
		t.observe(TappedDatagram{Time: now, Peer: from, Data: wire.WithoutPassword(data)})
	}
	return from, data, ok
}
