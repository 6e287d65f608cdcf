package link

import (
	"encoding/binary"
	"net/netip"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// These addresses exist only on networks in memory.
var (
	serverAddr = netip.MustParseAddrPort("127.0.0.1:9000")
	clientAddr = netip.MustParseAddrPort("127.0.0.1:50000")
)

const (
	tick     = 20 * time.Millisecond
	password = "open-sesame"
)

// fixture is a client and a server on a simulated clock.
type fixture struct {
	t       *testing.T
	now     time.Duration
	network Network
	wire    *dropFilter
	client  *Client
	server  *Server
	session *ServerConn

	atClient, atServer   []Message
	clientErr, serverErr error
	tooFast              int
}

func newFixture(t *testing.T, config ServerConfig, faults Faults) *fixture {
	t.Helper()
	r := &fixture{t: t}
	first, second := r.network.ListenPair(serverAddr)
	r.server = NewServer(first, second, config)
	r.wire = &dropFilter{Socket: Faulty(r.network.Listen(clientAddr), faults)}
	r.client = dial(t, r.wire)
	return r
}

func connectedFixture(t *testing.T) *fixture {
	t.Helper()
	r := newFixture(t, ServerConfig{Epoch: 3e8}, Faults{Delay: tick})
	r.run(2 * time.Second)
	if !r.client.Connected() {
		t.Fatalf("not connected: %v", r.clientErr)
	}
	return r
}

func dial(t testing.TB, socket Socket) *Client {
	t.Helper()
	c, err := Dial(socket, serverAddr, "wren", password)
	must(t, err)
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *fixture) step() {
	r.now += tick
	var messages []Message
	messages, r.clientErr = r.client.Step(r.now)
	r.atClient = append(r.atClient, messages...)
	for _, e := range r.server.Step(r.now) {
		switch e.Kind {
		case Connected:
			r.session, r.serverErr = e.Conn, nil
			r.session.SetInWorld(true)
		case Received:
			r.atServer = append(r.atServer, e.Message)
		case TooFast:
			r.tooFast++
		case Ended:
			r.serverErr = e.Err
		}
	}
}

func (r *fixture) run(d time.Duration) {
	for end := r.now + d; r.now < end; {
		r.step()
	}
}

// within fails unless something comes true in time.
func (r *fixture) within(limit time.Duration, what string, done func() bool) {
	r.t.Helper()
	for end := r.now + limit; !done(); r.step() {
		if r.now >= end {
			r.t.Fatalf("%s: not within %v (client: %v; server: %v)", what, limit, r.clientErr, r.serverErr)
		}
	}
}

// dropFilter drops the packets that a test picks.
type dropFilter struct {
	Socket
	dropOut, dropIn func(*wire.Packet) bool
}

func picked(pick func(*wire.Packet) bool, data []byte) bool {
	var p wire.Packet
	return pick != nil && p.Parse(data) == nil && pick(&p)
}

func (s *dropFilter) Send(now time.Duration, to netip.AddrPort, data []byte) error {
	if picked(s.dropOut, data) {
		return nil
	}
	return s.Socket.Send(now, to, data)
}

func (s *dropFilter) Receive(now time.Duration) (netip.AddrPort, []byte, bool) {
	for {
		if from, data, ok := s.Socket.Receive(now); !ok || !picked(s.dropIn, data) {
			return from, data, ok
		}
	}
}

// numbered returns a message whose bytes all depend on its number.
func numbered(number, size int) []byte {
	data := binary.LittleEndian.AppendUint32(make([]byte, 0, size), uint32(number))
	for len(data) < size {
		data = append(data, byte(number+len(data)+len(data)>>8))
	}
	return data
}
