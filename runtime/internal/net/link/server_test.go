package link

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

func ended(events []Event, why error) bool {
	return slices.ContainsFunc(events, func(e Event) bool { return e.Kind == Ended && errors.Is(e.Err, why) })
}

func TestServerTimeouts(t *testing.T) {
	_, feed := scriptedServerConn(t)
	if !ended(feed(loginTimeout), ErrLost) {
		t.Error("ConnectResponse alone kept the session alive")
	}
	_, feed = scriptedServerConn(t)
	feed(14*time.Second, wire.Packet{Sequence: 1, Flags: wire.PacketAck})
	if ended(feed(59*time.Second, wire.Packet{Sequence: 1, Flags: wire.PacketRequestRetransmit}), ErrLost) {
		t.Error("a bare ack did not count")
	}
	if !ended(feed(time.Second), ErrLost) {
		t.Error("a retransmit request counted")
	}
}

func TestServerWaitsForEveryFragmentSequence(t *testing.T) {
	_, feed := scriptedServerConn(t)
	if events := feed(tick, carrying(2, whole(0), whole(2))); len(events) != 0 {
		t.Fatalf("%+v", events)
	}
	if events := feed(tick, carrying(3, whole(1))); len(events) != 2 || events[0].Message.Data[0] != 1 || events[1].Message.Data[0] != 2 {
		t.Errorf("%+v", events)
	}
}

func TestServerDropsWhatACEWould(t *testing.T) {
	full := wire.Fragment{Sequence: 1, Count: 1, Data: numbered(1, wire.MaxFragmentData)}
	stranger := carrying(2, whole(1))
	stranger.Sender = 1
	for name, p := range map[string]wire.Packet{
		"over 1024 bytes":     carrying(2, full, full, full),
		"another id":          stranger,
		"a key too far ahead": carrying(2+skippedKeys+1, whole(1)),
		"no opcode":           carrying(2, wire.Fragment{Sequence: 1, Count: 1, Data: []byte{1}}),
	} {
		conn, feed := scriptedServerConn(t)
		if events, n := feed(tick, p), conn.server.counters; len(events) != 0 || n.Malformed+n.Foreign != 1 {
			t.Errorf("%s: %+v, %+v", name, events, n)
		}
	}
	if _, feed := scriptedServerConn(t); !ended(feed(tick, wire.Packet{Sequence: 300, Flags: wire.PacketAck}), ErrGap) {
		t.Error("a wide gap was borne")
	}
}

// This is why the client sends no bare acks.
func TestABareAckThatOvertakesItsPacketJamsTheConnection(t *testing.T) {
	conn, feed := scriptedServerConn(t)
	third := carrying(3, whole(2))
	feed(tick, wire.Packet{Sequence: 3, Flags: wire.PacketAck}, third, carrying(2, whole(1)), third)
	if conn.contiguous != 2 {
		t.Errorf("got as far as %d", conn.contiguous)
	}
}

func TestServerRejectsRequestsForWhatItNoLongerKeeps(t *testing.T) {
	conn, feed := scriptedServerConn(t)
	must(t, conn.Send(9, numbered(0, 4)))
	feed(tick)
	feed(tick, wire.Packet{Sequence: 1, Flags: wire.PacketAck, Ack: 3}, wire.Packet{Flags: wire.PacketRequestRetransmit, Requested: []uint32{2, 3}})
	var p wire.Packet
	must(t, p.Parse(conn.server.second.(*fakeSocket).latest))
	switch {
	case p.Flags != wire.PacketRejectRetransmit:
		t.Errorf("the flags are %v, want only a rejection", p.Flags)
	case p.Sequence != 4:
		t.Errorf("the sequence is %v, want 4", p.Sequence)
	case p.Key != 0:
		t.Errorf("the key is %v, want none", p.Key)
	case !slices.Equal(p.Rejected, []uint32{2}):
		t.Errorf("rejected %v, want only 2", p.Rejected)
	case conn.server.counters.Resent != 1:
		t.Errorf("%v packets were resent, want 1", conn.server.counters.Resent)
	}
}

func TestSpeedCheck(t *testing.T) {
	for _, c := range []struct {
		rate          float32
		inWorld, want bool
	}{{1, true, false}, {1.5, true, true}, {0.5, true, true}, {1.5, false, false}} {
		conn, feed := scriptedServerConn(t)
		conn.SetInWorld(c.inWorld)
		caught := false
		for i := range uint32(16) {
			echo := keyed(wire.Packet{Sequence: 2 + i, Flags: wire.PacketEchoRequest, EchoRequest: float32(1+i) * c.rate})
			caught = caught || slices.ContainsFunc(feed(time.Second, echo), func(e Event) bool { return e.Kind == TooFast })
		}
		if caught != c.want {
			t.Errorf("%+v: caught %v", c, caught)
		}
	}
}

func TestLowerQueuesLeaveFirstAndCloseLetsThemGo(t *testing.T) {
	r := connectedFixture(t)
	for i, queue := range []uint16{10, 9, 10, 5} {
		must(t, r.session.Send(queue, numbered(i, 4)))
	}
	r.session.Close()
	r.run(time.Second)
	wantMessages(t, "client", r.atClient, [][]byte{numbered(3, 4), numbered(1, 4), numbered(0, 4), numbered(2, 4)})
	if !errors.Is(r.serverErr, ErrClosed) || !errors.Is(r.session.Send(9, numbered(0, 4)), ErrClosed) {
		t.Error(r.serverErr)
	}
}
