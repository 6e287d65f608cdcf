package link

import (
	"errors"
	"net"
	"net/netip"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func anyLoopbackPort() netip.AddrPort { return netip.MustParseAddrPort("127.0.0.1:0") }

func TestSeveralClientsOverLoopback(t *testing.T) {
	first, second, err := ListenUDPPair(anyLoopbackPort())
	must(t, err)
	server, start := NewServer(first, second, ServerConfig{}), time.Now()
	const clients, count = 3, 40
	var echoed [clients][]Message
	var group errgroup.Group
	for i := range clients {
		socket, err := UDPFor(first.Addr())
		must(t, err)
		c, err := Dial(socket, first.Addr(), "wren", password)
		must(t, err)
		for n := range count {
			must(t, c.Send(3, numbered(i*count+n, 4+30*n)))
		}
		group.Go(func() (err error) {
			for len(echoed[i]) < count && err == nil && time.Since(start) < time.Minute {
				var messages []Message
				messages, err = c.Step(time.Since(start))
				echoed[i] = append(echoed[i], messages...)
				time.Sleep(time.Millisecond)
			}
			return errors.Join(err, c.Close())
		})
	}
	left := 0
	for left < clients && time.Since(start) < time.Minute {
		for _, e := range server.Step(time.Since(start)) {
			if e.Kind == Received {
				must(t, e.Conn.Send(9, e.Message.Data))
			} else if errors.Is(e.Err, ErrDisconnected) {
				left++
			}
		}
		time.Sleep(time.Millisecond)
	}
	must(t, errors.Join(group.Wait(), server.Close()))
	for i := range clients {
		var want [][]byte
		for n := range count {
			want = append(want, numbered(i*count+n, 4+30*n))
		}
		wantMessages(t, "client", echoed[i], want)
	}
	if left != clients {
		t.Errorf("%d clients said goodbye", left)
	}
}

func TestASocketOutlivesARefusal(t *testing.T) {
	u, err := ListenUDP(anyLoopbackPort())
	must(t, err)
	defer func() { must(t, u.Close()) }()
	// A connected socket holds its port, and the system refuses all but its peer.
	peer, err := ListenUDP(anyLoopbackPort())
	must(t, err)
	deaf, err := net.DialUDP("udp4", net.UDPAddrFromAddrPort(anyLoopbackPort()), net.UDPAddrFromAddrPort(peer.Addr()))
	must(t, err)
	defer func() { must(t, errors.Join(deaf.Close(), peer.Close())) }()
	must(t, u.Send(0, unmapped(deaf.LocalAddr().(*net.UDPAddr).AddrPort()), []byte("anyone?")))
	must(t, u.Send(0, u.Addr(), []byte("me")))
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		if from, data, ok := u.Receive(0); ok && from == u.Addr() && string(data) == "me" {
			return
		}
	}
	t.Error("nothing came")
}

func TestATakenSecondPortIsReported(t *testing.T) {
	first, second, err := ListenUDPPair(anyLoopbackPort())
	must(t, err)
	defer func() { must(t, second.Close()) }()
	must(t, first.Close())
	if _, _, err := ListenUDPPair(first.Addr()); err == nil {
		t.Error("both ports were bound")
	}
}
