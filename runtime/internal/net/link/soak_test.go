package link

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func badNetwork(seed uint64) Faults {
	return Faults{Seed: seed, Loss: 0.1, Duplicate: 0.1, Reorder: 0.1, Delay: 30 * time.Millisecond}
}

func wantMessages(t *testing.T, side string, got []Message, want [][]byte) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("the %s got %d messages of %d", side, len(got), len(want))
	}
	for i := range want {
		if !bytes.Equal(got[i].Data, want[i]) {
			t.Fatalf("the %s's message %d is wrong", side, i)
		}
	}
}

func TestTenMinutesOnABadNetworkLoseAndRepeatNothing(t *testing.T) {
	for seed := range uint64(5) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := newFixture(t, ServerConfig{Seed: seed, CheckTime: 300 * time.Millisecond}, badNetwork(seed))
			r.within(HandshakeTimeout, "connecting", r.client.Connected)
			random := rand.New(rand.NewPCG(seed, 1))
			chatter := func(sent [][]byte, send func(uint16, []byte) error) [][]byte {
				if random.IntN(4) > 0 {
					return sent
				}
				size := 4 + random.IntN(120)
				if random.IntN(20) == 0 {
					size += random.IntN(5000)
				}
				m := numbered(len(sent), size)
				must(t, send(9, m))
				return append(sent, m)
			}
			var up, down [][]byte
			for end := r.now + 10*time.Minute; r.now < end; r.step() {
				up, down = chatter(up, r.client.Send), chatter(down, r.session.Send)
			}
			r.run(10 * time.Second)
			wantMessages(t, "server", r.atServer, up)
			wantMessages(t, "client", r.atClient, down)
			c, s := r.client.counters, r.server.counters
			t.Logf("%d up, %d down, round trip %v\nclient %+v\nserver %+v", len(up), len(down), r.client.pace.roundTrip, c, s)
			switch {
			case r.clientErr != nil:
				t.Errorf("client: %v", r.clientErr)
			case r.serverErr != nil:
				t.Errorf("server: %v", r.serverErr)
			case r.tooFast > 0:
				t.Errorf("the speed check failed %v times", r.tooFast)
			case c.Malformed+s.Malformed > 0:
				t.Errorf("the client counts %v malformed datagrams and the server %v", c.Malformed, s.Malformed)
			}
			if min(c.Resent, s.Resent, c.Duplicates, s.Duplicates, c.OutOfOrder, s.OutOfOrder) < 500 {
				t.Error("the network was not bad")
			}
		})
	}
}

// A duplicated LoginRequest destroys the half-open connection, so this needs fresh starts as well as repeats.
func TestHandshakeOnABadNetwork(t *testing.T) {
	for seed := range uint64(300) {
		r := newFixture(t, ServerConfig{Seed: seed, CheckTime: 300 * time.Millisecond}, badNetwork(seed))
		r.within(HandshakeTimeout, fmt.Sprint("seed ", seed), r.client.Connected)
		must(t, r.client.Send(5, numbered(1, 8)))
		r.within(10*time.Second, fmt.Sprint("a message with seed ", seed), func() bool { return len(r.atServer) == 1 })
	}
}
