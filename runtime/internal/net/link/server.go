package link

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	serverID          = 11
	maxClientDatagram = 1024
	maxConns          = 128
)

// ServerConfig sets a server up. The zero value lets everybody in.
type ServerConfig struct {
	// Login decides on a request, whose password it must not keep. To refuse, it returns the messages that say why.
	// They follow the ConnectRequest, or come without one if the version is not wire.LoginVersion.
	Login func(*ServerConn, wire.LoginRequest) (refusal []Message)
	// CheckTime is how long a password takes to check. As in ACE, a ConnectResponse is dropped meanwhile.
	CheckTime time.Duration
	// Epoch is the server's clock, in seconds, at time 0.
	Epoch float64
	// Seed decides cookies and keys, which keep nothing secret.
	Seed uint64
}

// EventKind says what happened to a connection.
type EventKind uint8

// The kinds of event.
const (
	Connected EventKind = iota + 1 // the handshake is over
	Received                       // a message has arrived
	TooFast                        // the client failed the speed check; ACE logs its character off
	Ended                          // the last event of every connection that Login accepted, connected or not
)

// Event is something that happened to a connection.
type Event struct {
	Kind    EventKind
	Conn    *ServerConn
	Message Message // for Received
	Err     error   // for Ended
}

// Server accepts connections as ACE does, and is as strict with clients as ACE is. It ignores logins beyond 128.
type Server struct {
	first, second Socket
	config        ServerConfig
	random        *rand.Rand
	conns         [maxConns]*ServerConn // by client id
	counters      Counters
	now           time.Duration
	packet        wire.Packet
	events        []Event
	reported      []Event
}

// NewServer serves on two sockets at consecutive ports, which it owns from now on.
func NewServer(first, second Socket, config ServerConfig) *Server {
	return &Server{first: first, second: second, config: config, random: rand.New(rand.NewPCG(config.Seed, serverID))}
}

// Step reads, sends what is due and returns what has happened. The list is valid until the next Step.
func (s *Server) Step(now time.Duration) []Event {
	s.now = max(s.now, now)
	s.drain(s.first, s.receiveFirst)
	s.drain(s.second, s.receiveSecond)
	s.Flush()
	clear(s.reported)
	s.reported, s.events = s.events, s.reported[:0]
	return s.reported
}

// Flush sends what the connections have been given since Step, which otherwise waits for the next.
func (s *Server) Flush() {
	for _, conn := range &s.conns {
		if conn != nil {
			conn.update()
		}
	}
}

// Time returns the server's clock, in seconds, as of the latest Step.
func (s *Server) Time() float64 { return s.config.Epoch + s.now.Seconds() }

// Close sends what is waiting and closes both sockets. Like ACE, it tells the clients nothing of its own.
func (s *Server) Close() error {
	s.Flush()
	return errors.Join(s.first.Close(), s.second.Close())
}

func (s *Server) drain(socket Socket, receive func(netip.AddrPort, []byte)) {
	for range socketQueue {
		from, data, ok := socket.Receive(s.now)
		if !ok {
			break
		}
		s.counters.Received++
		if len(data) > maxClientDatagram || s.packet.Parse(data) != nil {
			s.counters.Malformed++
			continue
		}
		receive(from, data)
		s.packet.Login = nil
	}
}

func (s *Server) receiveFirst(from netip.AddrPort, data []byte) {
	switch p := &s.packet; {
	case p.Flags.Has(wire.PacketLoginRequest):
		s.receiveLogin(from, p)
	case p.Sender >= maxConns || s.conns[p.Sender] == nil || s.conns[p.Sender].from != from:
		s.counters.Foreign++
	default:
		s.conns[p.Sender].receive(p, data)
	}
}

func (s *Server) receiveSecond(from netip.AddrPort, _ []byte) {
	if s.packet.Flags == wire.PacketCommand && s.packet.Sender == 0 {
		return // it only keeps the client's NAT open
	}
	for _, conn := range &s.conns {
		if conn != nil && s.packet.Flags.Has(wire.PacketConnectResponse) &&
			conn.cookie == s.packet.Cookie && conn.from.Addr() == from.Addr() {
			conn.connect(from)
			return
		}
	}
	s.counters.Foreign++
}

func (s *Server) receiveLogin(from netip.AddrPort, p *wire.Packet) {
	request, err := wire.ParseLoginRequest(p.Login)
	if err != nil || p.Key != 0 {
		s.counters.Malformed++
		return
	}
	if i := slices.IndexFunc(s.conns[:], func(x *ServerConn) bool { return x != nil && x.from == from }); i >= 0 {
		s.counters.Duplicates++
		if s.conns[i].state == halfOpen {
			s.conns[i].drop(errRepeatedLogin)
		}
		return
	}
	id := slices.Index(s.conns[:], nil)
	if id < 0 {
		return
	}
	offer := wire.ConnectRequest{
		ServerTime: s.Time(), Cookie: s.random.Uint64(), ClientID: uint32(id),
		ServerSeed: s.random.Uint32(), ClientSeed: s.random.Uint32(),
	}
	s.open(from, request, offer)
}

func (s *Server) open(from netip.AddrPort, request wire.LoginRequest, offer wire.ConnectRequest) {
	conn := newServerConn(s, from, offer)
	s.conns[offer.ClientID] = conn
	var refusal []Message
	if s.config.Login != nil {
		refusal = s.config.Login(conn, request)
	}
	if request.Version == wire.LoginVersion {
		conn.out.sendUnsequenced(s.now, &wire.Packet{Flags: wire.PacketConnectRequest, Connect: offer})
	}
	conn.accepted = len(refusal) == 0
	if !conn.accepted || request.Version != wire.LoginVersion {
		for _, m := range refusal {
			_ = conn.Send(m.Queue, m.Data) // the client is refused with or without it
		}
		conn.end(ErrRefused)
	}
}
