package link

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func hasFragments(p *wire.Packet) bool { return len(p.Fragments) > 0 }

func everything(*wire.Packet) bool { return true }

func once(pick func(*wire.Packet) bool) func(*wire.Packet) bool {
	done := false
	return func(p *wire.Packet) bool {
		first := !done && pick(p)
		done = done || first
		return first
	}
}

func TestALostLastPacketIsResentQuickly(t *testing.T) {
	for phase := time.Duration(0); phase < 2*time.Second; phase += 7 * tick {
		r := connectedFixture(t)
		r.run(phase)
		r.wire.dropOut, r.wire.dropIn = once(hasFragments), once(hasFragments)
		must(t, r.client.Send(3, numbered(1, 8)))
		r.within(600*time.Millisecond, "the client's packet", func() bool { return len(r.atServer) == 1 })
		r.run(2 * time.Second)
		must(t, r.session.Send(9, numbered(2, 8)))
		r.within(1300*time.Millisecond, "the server's packet", func() bool { return len(r.atClient) == 1 })
	}
}

func TestABareAckRevealsALostPacket(t *testing.T) {
	_, socket, feed := scriptedClient(t)
	_, _ = feed(wire.Packet{Sequence: 4, Flags: wire.PacketAck, Ack: 1})
	_, err := feed()
	must(t, err)
	var p wire.Packet
	must(t, p.Parse(socket.latest))
	if p.Flags != wire.PacketRequestRetransmit || p.Key != 0 || !slices.Equal(p.Requested, []uint32{3, 4}) {
		t.Errorf("sent %+v", p)
	}
}

func TestMessagesKeepTheServersOrder(t *testing.T) {
	c, _, feed := scriptedClient(t)
	long := numbered(0, 600)
	pieces := slices.Collect(wire.SplitIntoFragments(0, wire.QueueSmartbox, long))
	// The tail leaves first, a short message overtakes, and an ack with the same sequence comes between.
	early, err := feed(carrying(3, pieces[1], whole(1)), wire.Packet{Sequence: 3, Flags: wire.PacketAck}, carrying(3, pieces[1], whole(1)))
	must(t, err)
	wantMessages(t, "client", early, nil)
	got, err := feed(carrying(4, pieces[0]))
	must(t, err)
	wantMessages(t, "client", got, [][]byte{long, whole(1).Data})
	if got[0].Queue != 10 || c.counters.Duplicates != 1 {
		t.Errorf("queue %d, %+v", got[0].Queue, c.counters)
	}
}

func TestBadDatagramsAreCountedAndDropped(t *testing.T) {
	c, socket, feed := scriptedClient(t)
	wrongKey := carrying(3, whole(0))
	wrongKey.Key++
	socket.put(t, clientAddr, carrying(3, whole(0)))
	socket.arrived = append(socket.arrived, datagram{secondPort(serverAddr), []byte("noise")})
	got, err := feed(wrongKey, wire.Packet{Flags: wire.PacketDisconnect, Key: 1})
	switch n := c.counters; {
	case err != nil:
		t.Fatal(err)
	case len(got) > 0:
		t.Fatalf("%v messages, want none", len(got))
	case n.Malformed != 3:
		t.Fatalf("%v malformed datagrams, want 3", n.Malformed)
	case n.Foreign != 1:
		t.Fatalf("%v foreign datagrams, want 1", n.Foreign)
	}
	got, _ = feed(carrying(3, whole(0)))
	wantMessages(t, "client", got, [][]byte{whole(0).Data})
}

func TestWhatEndsAConnection(t *testing.T) {
	for name, c := range map[string]struct {
		packet wire.Packet
		want   error
	}{
		"the most missing":   {carrying(maxGap+3, whole(9)), nil},
		"one more missing":   {carrying(maxGap+4, whole(9)), ErrGap},
		"the last sequence":  {wire.Packet{Sequence: math.MaxUint32, Flags: wire.PacketAck}, ErrGap},
		"rejected, but here": {wire.Packet{Sequence: 3, Flags: wire.PacketRejectRetransmit, Rejected: []uint32{2}}, nil},
		"rejected":           {wire.Packet{Sequence: 4, Flags: wire.PacketRejectRetransmit, Rejected: []uint32{3}}, ErrRejected},
		"disconnect":         {wire.Packet{Sequence: 2, Flags: wire.PacketDisconnect}, ErrDisconnected},
	} {
		client, _, feed := scriptedClient(t)
		if _, err := feed(c.packet); !errors.Is(err, c.want) || !errors.Is(client.Send(3, numbered(0, 4)), c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNoWaitIsEndless(t *testing.T) {
	for name, cut := range map[string]func(*dropFilter){
		"nothing comes":     func(s *dropFilter) { s.dropIn = everything },
		"nothing leaves":    func(s *dropFilter) { s.dropOut = everything },
		"no message comes":  func(s *dropFilter) { s.dropIn = hasFragments },
		"no message leaves": func(s *dropFilter) { s.dropOut = hasFragments },
	} {
		r := connectedFixture(t)
		cut(r.wire)
		must(t, errors.Join(r.client.Send(3, numbered(0, 4)), r.session.Send(9, numbered(0, 4))))
		r.within(idleTimeout+10*time.Second, name, func() bool { return errors.Is(r.clientErr, ErrLost) })
	}
}

func TestAnOutageCostsNothingAndIsNotTakenForSpeed(t *testing.T) {
	r := connectedFixture(t)
	r.session.SetInWorld(false)
	r.session.SetInWorld(true)
	// One packet holds up all the rest, the first echo that the speed check sees among them.
	stuck := r.client.out.last + 1
	r.wire.dropOut = func(p *wire.Packet) bool { return p.Sequence == stuck }
	var sent [][]byte
	for i := range 1000 {
		sent = append(sent, numbered(i, 300))
		must(t, r.client.Send(3, sent[i]))
		r.step()
	}
	r.wire.dropOut = nil
	r.run(5 * time.Second)
	wantMessages(t, "server", r.atServer, sent)
	if r.tooFast > 0 || r.clientErr != nil {
		t.Errorf("too fast %d times: %v", r.tooFast, r.clientErr)
	}
}

func TestLongMessagesOnABadNetwork(t *testing.T) {
	r := newFixture(t, ServerConfig{}, badNetwork(3))
	r.within(HandshakeTimeout, "connecting", r.client.Connected)
	long := numbered(1, maxMessageSize)
	must(t, errors.Join(r.client.Send(3, long), r.session.Send(5, long)))
	r.within(2*time.Minute, "a megabyte each way", func() bool { return len(r.atClient)+len(r.atServer) == 2 })
	wantMessages(t, "client", r.atClient, [][]byte{long})
	wantMessages(t, "server", r.atServer, [][]byte{long})
}

func TestSendIsBounded(t *testing.T) {
	c := dial(t, &fakeSocket{})
	for _, size := range []int{0, 3, maxMessageSize + 1} {
		if err := c.Send(3, make([]byte, size)); !errors.Is(err, ErrMessageSize) {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
	for range maxQueued {
		must(t, c.Send(3, numbered(0, 4)))
	}
	if err := c.Send(3, numbered(0, 4)); !errors.Is(err, ErrBacklog) {
		t.Error(err)
	}
}

func TestClockFollowsTheLatestTimeSync(t *testing.T) {
	c, _, feed := scriptedClient(t)
	sync := func(sequence uint32, seconds float64) wire.Packet {
		return keyed(wire.Packet{Sequence: sequence, Flags: wire.PacketTimeSync, TimeSync: seconds})
	}
	resent := sync(6, 1)
	resent.Flags |= wire.PacketRetransmission
	_, err := feed(sync(4, 900), sync(3, 2), sync(5, math.NaN()), resent)
	switch got, ok := c.ServerTime(c.now + 2*time.Second); {
	case err != nil:
		t.Error(err)
	case !ok:
		t.Error("the server's time is not known")
	case got != 902:
		t.Errorf("the clock reads %v, want 902", got)
	}
}

func TestIdlingPastTheWrapOfTheHeadersTime(t *testing.T) {
	r := newFixture(t, ServerConfig{Epoch: 3e8}, Faults{Delay: 2 * tick})
	r.now = (math.MaxUint16 - 60) * time.Second
	r.run(3 * time.Minute)
	clock, _ := r.client.ServerTime(r.now)
	switch trip := r.client.pace.roundTrip; {
	case !r.client.Connected():
		t.Errorf("the client has ended: %v", r.clientErr)
	case r.serverErr != nil:
		t.Errorf("the server has ended the connection: %v", r.serverErr)
	case r.tooFast > 0:
		t.Errorf("the speed check failed %v times", r.tooFast)
	case math.Abs(clock-r.server.Time()) > 0.1:
		t.Errorf("the clock reads %v, want %v", clock, r.server.Time())
	case trip < 4*tick || trip > 6*tick:
		t.Errorf("the round trip is %v, want 4 to 6 ticks", trip)
	}
	if c, s := r.client.counters, r.server.counters; c.Resent+s.Resent > 0 || c.Sent > 208 {
		t.Errorf("client %+v, server %+v", c, s)
	}
}

func TestIdleStepsAllocateNothing(t *testing.T) {
	c, socket, _ := scriptedClient(t)
	var ack []byte
	idle := func() {
		for range 500 {
			p := wire.Packet{Sequence: 2, Flags: wire.PacketAck, Ack: c.out.last}
			ack, _ = p.AppendBinary(ack[:0])
			socket.arrived = append(socket.arrived, datagram{secondPort(serverAddr), ack})
			_, _ = c.Step(c.now + tick)
		}
	}
	memtest.NoAllocations(t, idle)
	switch {
	case !c.Connected():
		t.Errorf("the client has ended: %v", c.err)
	case c.out.last < 20:
		t.Errorf("only %v packets were sent", c.out.last)
	}
}

func TestCloseSendsTheLastMessagesAndDisconnects(t *testing.T) {
	r := connectedFixture(t)
	must(t, errors.Join(r.client.Send(4, numbered(1, 4)), r.client.Close(), r.client.Close()))
	r.step()
	if len(r.atServer) != 1 || !errors.Is(r.serverErr, ErrDisconnected) || !errors.Is(r.clientErr, ErrClosed) {
		t.Errorf("%d messages; client: %v; server: %v", len(r.atServer), r.clientErr, r.serverErr)
	}
}

// FuzzPeers gives each datagram a checksum that holds, so that it gets past the door.
func FuzzPeers(f *testing.F) {
	for _, p := range []wire.Packet{
		carrying(3, whole(0), whole(1)),
		{Sequence: 2, Flags: wire.PacketRequestRetransmit, Requested: []uint32{0, 2, 99}},
		{Sequence: 9, Flags: wire.PacketRejectRetransmit | wire.PacketEchoResponse | wire.PacketEchoRequest | wire.PacketAck},
	} {
		data, _ := p.AppendBinary(nil)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var p wire.Packet
		if p.Parse(data) != nil {
			return
		}
		p.Flags, p.Key, p.Sender = p.Flags&^wire.PacketEncryptedChecksum, 0, 0
		_, _, feedClient := scriptedClient(t)
		if messages, _ := feedClient(p, p); len(messages) > len(p.Fragments) {
			t.Errorf("%d messages from %d fragments", len(messages), len(p.Fragments))
		}
		_, feedServer := scriptedServerConn(t)
		if events := feedServer(tick, p, p); len(events) > len(p.Fragments)+1 {
			t.Errorf("%d events from %d fragments", len(events), len(p.Fragments))
		}
	})
}

func TestAGapOf500PacketsIsResent(t *testing.T) {
	r, lost := connectedFixture(t), 0
	r.wire.dropIn = func(*wire.Packet) bool { lost++; return lost <= 500 }
	var sent [][]byte
	for i := range 600 {
		sent = append(sent, numbered(i, wire.MaxFragmentData))
		must(t, r.session.Send(9, sent[i]))
	}
	r.within(20*time.Second, "all that was sent", func() bool { return len(r.atClient) == len(sent) })
	wantMessages(t, "client", r.atClient, sent)
	if r.server.counters.Resent < 499 {
		t.Errorf("the server counts %+v", r.server.counters)
	}
}
