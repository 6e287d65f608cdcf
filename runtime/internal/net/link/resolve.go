package link

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
)

const defaultPort = "9000"

// Resolve finds a server that is given as HOST or HOST:PORT.
func Resolve(ctx context.Context, server string) (netip.AddrPort, error) {
	const timeout = 8 * time.Second
	host, port, err := splitServer(server)
	if err != nil {
		return netip.AddrPort{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if len(found) == 0 {
		return netip.AddrPort{}, fmt.Errorf("the server %q cannot be found (%w); check its name and the network", host, err)
	}
	first := max(0, slices.IndexFunc(found, func(a netip.Addr) bool { return a.Unmap().Is4() })) // ACE listens only on IPv4
	return netip.AddrPortFrom(found[first].Unmap(), port), nil
}

func splitServer(server string) (host string, port uint16, err error) {
	server = strings.TrimSpace(server)
	host, portText, err := net.SplitHostPort(server)
	if err != nil {
		host, portText = strings.Trim(server, "[]"), defaultPort
	}
	number, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || host == "" || number == 0 || number == 1<<16-1 {
		return "", 0, fmt.Errorf("%q is not a server; write it as HOST:PORT, such as 127.0.0.1:9000", server)
	}
	return host, uint16(number), nil
}

// Resolver is Resolve, or a test's stand-in for it.
type Resolver func(ctx context.Context, server string) (netip.AddrPort, error)

// LookupResult is the outcome of a Lookup.
type LookupResult struct {
	Server netip.AddrPort
	Err    error
}

// Lookup resolves a server without blocking. The caller may abandon the channel. The result is there at once unless a
// name server must be asked.
func Lookup(resolve Resolver, server string) <-chan LookupResult {
	outcome := make(chan LookupResult, 1)
	run := func() {
		address, err := resolve(context.Background(), server)
		outcome <- LookupResult{address, err}
	}
	host, _, malformed := splitServer(server)
	if _, err := netip.ParseAddr(host); err == nil || malformed != nil {
		run()
	} else {
		go run()
	}
	return outcome
}
