package link

import (
	"net/netip"
	"time"
)

// Dialer is how a client reaches servers. Tests give one whose network is in memory and whose time is simulated.
type Dialer struct {
	Resolve Resolver
	// Listen opens the socket for a server.
	Listen func(server netip.AddrPort) (Socket, error)
	// Sleep lets a little time pass while a client waits to log off, and returns how much.
	Sleep func() time.Duration
	// IsSimulated has work in the background take no time, so that a test runs the same on a busy machine.
	IsSimulated bool
}

// RealDialer returns the one for UDP and the real clock.
func RealDialer() *Dialer {
	return &Dialer{
		Resolve: Resolve,
		Listen:  func(server netip.AddrPort) (Socket, error) { return UDPFor(server) },
		Sleep: func() time.Duration {
			began := time.Now()
			time.Sleep(50 * time.Millisecond)
			return time.Since(began)
		},
	}
}
