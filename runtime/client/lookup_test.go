package client_test

import (
	"context"
	"errors"
	"net/netip"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestEachReconnectLooksTheNameUpWithoutHoldingTheClient(t *testing.T) {
	r := clienttest.New(t, baked.World(t, worldtest.Village(t)))
	dialer, answers := r.Dialer(), make(chan link.LookupResult, 1)
	dialer.Resolve = func(context.Context, string) (netip.AddrPort, error) {
		found := <-answers
		return found.Server, found.Err
	}
	var dialled netip.AddrPort
	listen := dialer.Listen
	dialer.Listen = func(server netip.AddrPort) (link.Socket, error) {
		dialled = server
		return listen(server)
	}
	c := r.Offline(client.Options{Network: dialer})
	r.Down = true
	first, moved := netip.MustParseAddrPort(clienttest.Address), netip.MustParseAddrPort("127.0.0.2:9000")
	answers <- link.LookupResult{Server: first}
	r.Do(c.Connect(t.Context(), client.Login{Server: "play.invalid", Account: "wren", Password: "secret", Reconnect: true}))

	for _, answer := range []link.LookupResult{{Server: moved}, {Err: errors.New("no name server")}} {
		r.Await("giving up", func() bool { return c.State() == client.Waiting })
		r.Run(10 * time.Second)
		dialled = netip.AddrPort{}
		answers <- answer
		r.Await("the next try", func() bool {
			time.Sleep(time.Millisecond)
			return c.State() == client.Connecting
		})
		if dialled != moved {
			t.Errorf("after %+v it dialled %v", answer, dialled)
		}
	}
}
