package link

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// nat lets datagrams in only from addresses that were sent to lately. What comes in refreshes nothing.
type nat struct {
	Socket
	sentAt map[netip.AddrPort]time.Duration
}

func (n *nat) Send(now time.Duration, to netip.AddrPort, data []byte) error {
	n.sentAt[to] = now
	return n.Socket.Send(now, to, data)
}

func (n *nat) Receive(now time.Duration) (netip.AddrPort, []byte, bool) {
	const timeout = 20 * time.Second
	for {
		from, data, ok := n.Socket.Receive(now)
		if at, known := n.sentAt[from]; !ok || known && now-at < timeout {
			return from, data, ok
		}
	}
}

func TestANATStaysOpen(t *testing.T) {
	for _, refreshed := range []bool{true, false} {
		r := newFixture(t, ServerConfig{}, Faults{})
		r.wire.Socket = &nat{r.wire.Socket, map[netip.AddrPort]time.Duration{}}
		r.wire.dropOut = func(p *wire.Packet) bool {
			isCommand := p.Flags.Has(wire.PacketCommand)
			if isCommand && (p.Flags != wire.PacketCommand || p.Sender != 0 || p.Sequence != 0 || p.Key != 0) {
				t.Fatalf("ACE would not take %+v", p)
			}
			return isCommand && !refreshed
		}
		r.run(5 * time.Minute)
		if r.client.Connected() != refreshed || refreshed && r.server.counters.Foreign > 0 {
			t.Errorf("refreshed %v: %v, %+v", refreshed, r.clientErr, r.server.counters)
		}
	}
}

func TestAnOutageWithinTheServersTimeoutEndsNothing(t *testing.T) {
	for _, paused := range []bool{true, false} {
		r := connectedFixture(t)
		var sent [][]byte
		r.wire.dropIn, r.wire.dropOut = everything, everything
		for end := r.now + 55*time.Second; r.now < end; {
			sent = append(sent, numbered(len(sent), 8))
			must(t, r.session.Send(9, sent[len(sent)-1]))
			if paused {
				r.now += tick
				r.server.Step(r.now)
			} else {
				r.step()
			}
		}
		r.step() // a machine that wakes has no network at first
		r.wire.dropIn, r.wire.dropOut = nil, nil
		r.within(20*time.Second, "all that was sent", func() bool { return len(r.atClient) == len(sent) })
		r.run(2 * time.Minute)
		wantMessages(t, "client", r.atClient, sent)
		switch {
		case !r.client.Connected():
			t.Errorf("paused %v: the client has ended: %v", paused, r.clientErr)
		case r.serverErr != nil:
			t.Errorf("paused %v: the server has ended the connection: %v", paused, r.serverErr)
		case r.tooFast > 0:
			t.Errorf("paused %v: the speed check failed %v times", paused, r.tooFast)
		}
	}
}

func TestTheClientsOwnPauseIsNotSilence(t *testing.T) {
	connected, _, _ := scriptedClient(t)
	greeting := dial(t, &fakeSocket{})
	for _, c := range []*Client{connected, greeting} {
		for _, now := range []time.Duration{time.Second, time.Hour} {
			_, err := c.Step(now)
			must(t, err)
		}
	}
}

// renamed makes what comes from one address seem to come from another.
type renamed struct {
	Socket
	from, as netip.AddrPort
}

func (s renamed) Receive(now time.Duration) (netip.AddrPort, []byte, bool) {
	from, data, ok := s.Socket.Receive(now)
	if from == s.from {
		from = s.as
	}
	return from, data, ok
}

func TestAnAnswerFromAnotherAddressIsNamed(t *testing.T) {
	other := netip.MustParseAddrPort("127.0.0.2:9000")
	for _, port := range []netip.AddrPort{serverAddr, secondPort(serverAddr)} {
		r := newFixture(t, ServerConfig{}, Faults{})
		r.wire.Socket = renamed{r.wire.Socket, port, other}
		r.run(HandshakeTimeout + time.Second)
		if !errors.Is(r.clientErr, ErrOtherAddress) || !strings.Contains(r.clientErr.Error(), "from 127.0.0.2:9000") {
			t.Errorf("%v: %v", port, r.clientErr)
		}
	}
}

// unattended connects an AsyncClient, and never steps it. Its function runs the server on the clock.
func unattended(t *testing.T) (*AsyncClient, *fixture, func(time.Duration)) {
	r, began := newFixture(t, ServerConfig{}, Faults{}), time.Now()
	c := NewAsyncClient(r.client)
	t.Cleanup(func() { must(t, c.Close()) })
	serve := func(length time.Duration) {
		for ; length > 0; length -= tick {
			time.Sleep(tick)
			for _, e := range r.server.Step(time.Since(began)) {
				r.session = e.Conn
				r.session.SetInWorld(true)
				if e.Kind == TooFast {
					t.Error("the client failed the speed check")
				}
			}
		}
	}
	serve(time.Second)
	return c, r, serve
}

func TestAnAsyncClientStaysConnectedWithoutSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, r, serve := unattended(t)
		var sent [][]byte
		for i := range 2 * socketQueue {
			sent = append(sent, numbered(i, 8))
			must(t, r.session.Send(9, sent[i]))
			serve(2 * tick)
		}
		got, err := c.Step(0)
		must(t, err)
		wantMessages(t, "client", got, sent)
		switch again, err := c.Step(0); {
		case len(again) > 0:
			t.Errorf("%v more messages", len(again))
		case err != nil:
			t.Error(err)
		case r.session.Closed():
			t.Error("the server has ended the connection")
		}
	})
}

func TestAnAsyncClientBoundsItsUnreadMessages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, r, serve := unattended(t)
		for range maxUnreadBytes/maxMessageSize + 2 {
			must(t, r.session.Send(9, make([]byte, maxMessageSize)))
			serve(2 * backgroundInterval)
		}
		got, err := c.Step(0)
		if !errors.Is(err, ErrLost) || len(got) != maxUnreadBytes/maxMessageSize {
			t.Errorf("%d messages: %v", len(got), err)
		}
	})
}

func TestOnlyTheRealNetworkGetsAnAsyncClient(t *testing.T) {
	udp, err := UDPFor(serverAddr)
	must(t, err)
	defer func() { must(t, udp.Close()) }()
	switch observe := func(TappedDatagram) {}; {
	case !onRealNetwork(Tap(udp, observe)):
		t.Error("a tapped UDP socket is not on the real network")
	case onRealNetwork(Tap(&fakeSocket{}, observe)):
		t.Error("a tapped fake socket is on the real network")
	}
}
