package link

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

func flagged(flags wire.PacketFlags) func(*wire.Packet) bool {
	return func(p *wire.Packet) bool { return p.Flags.Has(flags) }
}

func TestASlowPasswordCheckIsWaitedOut(t *testing.T) {
	logins := 0
	r := newFixture(t, ServerConfig{CheckTime: 8 * time.Second, Login: func(_ *ServerConn, request wire.LoginRequest) []Message {
		if request.Account == "wren" && string(request.Password) == password {
			logins++
		}
		return nil
	}}, Faults{})
	must(t, r.client.Send(5, numbered(1, 4)))
	r.within(8500*time.Millisecond, "an early message", func() bool { return len(r.atServer) == 1 })
	if logins != 1 || r.now < 8*time.Second {
		t.Errorf("%d logins by %v", logins, r.now)
	}
}

// ACE acks with this sequence while it has yet to send anything else.
func TestLoginIsNotRepeatedToABusyServer(t *testing.T) {
	socket := &fakeSocket{}
	c := dial(t, socket)
	var err error
	for now := time.Duration(0); err == nil && now < time.Minute; now += ackInterval {
		socket.put(t, serverAddr, wire.Packet{Sequence: math.MaxUint32, Flags: wire.PacketAck})
		_, err = c.Step(now)
		_, _ = c.Step(now + time.Second)
	}
	if !errors.Is(err, ErrNoAnswer) || c.counters.Sent != 1 {
		t.Errorf("%+v: %v", c.counters, err)
	}
}

func TestEachHandshakePacketMayBeLost(t *testing.T) {
	for _, flag := range []wire.PacketFlags{wire.PacketLoginRequest, wire.PacketConnectRequest, wire.PacketConnectResponse, wire.PacketTimeSync} {
		r := newFixture(t, ServerConfig{}, Faults{})
		r.wire.dropOut, r.wire.dropIn = once(flagged(flag)), once(flagged(flag))
		r.within(7*time.Second, flag.String(), r.client.Connected)
	}
}

func TestRefusal(t *testing.T) {
	for _, lost := range []wire.PacketFlags{0, wire.PacketConnectRequest} {
		reason := numbered(1, 600)
		r := newFixture(t, ServerConfig{Login: func(*ServerConn, wire.LoginRequest) []Message { return []Message{{9, reason}} }}, Faults{})
		r.wire.dropIn = flagged(lost)
		r.run(5 * tick)
		var refused *RefusedError
		switch {
		case !errors.As(r.clientErr, &refused) || !errors.Is(r.clientErr, ErrRefused):
			t.Fatalf("the client's error is %v, want a refusal", r.clientErr)
		case r.session != nil:
			t.Fatal("the server reported a connection")
		case r.serverErr != nil:
			t.Fatalf("the server reported %v", r.serverErr)
		}
		wantMessages(t, "error", refused.Messages, [][]byte{reason})
		wantMessages(t, "client", r.atClient, [][]byte{reason})
	}
}

func TestNoAnswer(t *testing.T) {
	for flag, want := range map[wire.PacketFlags]string{wire.PacketLoginRequest: ":9000 within 15s", wire.PacketConnectResponse: "second port, 127.0.0.1:9001"} {
		r := newFixture(t, ServerConfig{}, Faults{})
		r.wire.dropOut = flagged(flag)
		r.run(HandshakeTimeout + time.Second)
		if !errors.Is(r.clientErr, ErrNoAnswer) || !strings.Contains(r.clientErr.Error(), want) {
			t.Errorf("without %v: %v", flag, r.clientErr)
		}
	}
}

func TestDialChecksItsArguments(t *testing.T) {
	for _, c := range []struct {
		server            netip.AddrPort
		account, password string
	}{
		{netip.AddrPort{}, "wren", password},
		{netip.AddrPortFrom(serverAddr.Addr(), math.MaxUint16), "wren", password},
		{serverAddr, "", password},
		{serverAddr, "wrén", password},
		{serverAddr, "wren", strings.Repeat(password, 30)},
	} {
		if _, err := Dial(&fakeSocket{}, c.server, c.account, c.password); err == nil || strings.Contains(err.Error(), password) {
			t.Errorf("%q at %v: %v", c.account, c.server, err)
		}
	}
}

func TestThePasswordIsNeitherShownNorKept(t *testing.T) {
	r := newFixture(t, ServerConfig{}, Faults{})
	var seen []byte
	var sent, received int
	r.wire.Socket = Tap(r.wire.Socket, func(d TappedDatagram) {
		seen = append(seen, d.Data...)
		if d.Sent {
			sent++
		} else {
			received++
		}
	})
	login := r.client.handshake.login
	r.step()
	seen = fmt.Appendf(seen, "%v %+v %#v %s %s", r.client, r.client, r.client, r.client, r.client.out.buffer)
	r.within(time.Second, "connecting", r.client.Connected)
	if bytes.Contains(seen, []byte(password)) || bytes.Contains(login, []byte(password)) || !bytes.Contains(seen, []byte("wren")) {
		t.Errorf("saw %q and kept %q", seen, []byte(login))
	}
	if n := r.client.counters; sent != n.Sent || received != n.Received {
		t.Errorf("the tap saw %d and %d of %+v", sent, received, n)
	}
}
