package link

import (
	"bytes"
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// ACE's timings and limits.
const (
	loginTimeout     = 15 * time.Second
	connTimeout      = 60 * time.Second
	ackInterval      = 2 * time.Second
	timeSyncInterval = 20 * time.Second
	resendWindow     = 120 * time.Second
	lingerTime       = 2 * time.Second
	skippedKeys      = 256
)

const maxUnacked = 1 << 14 // packets that a client has not acked

var errRepeatedLogin = fmt.Errorf("%w: the client repeated its LoginRequest", ErrLost)

type connState uint8

const (
	halfOpen connState = iota
	open
	ending // still answers retransmit requests for a moment
	gone
)

// ServerConn is the server's side of one connection.
type ServerConn struct {
	server   *Server
	id       uint32
	from     netip.AddrPort
	cookie   uint64
	state    connState
	accepted bool
	err      error

	out     sender
	outbox  []Message
	waiting int // fragments in the outbox
	echo    *wire.EchoResponse

	keys       keyWindow
	inbox      inbox
	contiguous uint32            // the latest packet handled
	held       map[uint32][]byte // datagrams that came early
	speed      speedCheck

	checkedAt, deadline, ackAt, syncAt, requestAt time.Duration
}

func newServerConn(s *Server, from netip.AddrPort, offer wire.ConnectRequest) *ServerConn {
	return &ServerConn{
		server: s, id: offer.ClientID, from: from, cookie: offer.Cookie,
		out:  sender{socket: s.first, to: from, counters: &s.counters, keys: wire.NewISAAC(offer.ServerSeed), id: serverID, iteration: 1},
		keys: newKeyWindow(offer.ClientSeed, skippedKeys), inbox: newInbox(1), contiguous: 1, held: map[uint32][]byte{},
		checkedAt: s.now + s.config.CheckTime, deadline: s.now + loginTimeout, ackAt: s.now + ackInterval,
	}
}

// Addr returns the client's address.
func (s *ServerConn) Addr() netip.AddrPort { return s.from }

// SetInWorld turns the speed check on or off. ACE makes it only while a character is in the world.
func (s *ServerConn) SetInWorld(in bool) {
	if in != s.speed.on {
		s.speed = speedCheck{on: in}
	}
}

// Send copies a message, to leave with the server's next Step or Flush. As in ACE, lower queues then leave first. A
// client too far behind to be sent more is dropped, so a caller may leave errors other than ErrMessageSize to Ended.
func (s *ServerConn) Send(queue uint16, message []byte) error {
	if s.err != nil {
		return s.err
	}
	if err := checkSize(message); err != nil {
		return err
	}
	s.waiting += fragmentsIn(message)
	if s.waiting > maxQueued {
		s.end(ErrBacklog)
		return ErrBacklog
	}
	s.outbox = append(s.outbox, Message{queue, bytes.Clone(message)})
	return nil
}

// Close ends the connection. What it was given is still sent; beyond that, as with ACE, the client hears nothing.
func (s *ServerConn) Close() { s.end(ErrClosed) }

func (s *ServerConn) report(e Event) {
	e.Conn = s
	s.server.events = append(s.server.events, e)
}

// Closed reports whether the connection has ended. It is true a little before Step returns the Ended event.
func (s *ServerConn) Closed() bool { return s.err != nil }

func (s *ServerConn) end(err error) {
	if s.err != nil {
		return
	}
	s.state, s.err, s.deadline = ending, err, s.server.now+lingerTime
	if s.accepted {
		s.report(Event{Kind: Ended, Err: err})
	}
}

func (s *ServerConn) drop(err error) {
	s.end(err)
	s.state, s.server.conns[s.id] = gone, nil
	s.out, s.outbox, s.inbox, s.held = sender{}, nil, inbox{}, nil
}

func (s *ServerConn) connect(from netip.AddrPort) {
	if s.state == halfOpen && s.server.now >= s.checkedAt {
		s.state, s.out.socket, s.out.to, s.syncAt = open, s.server.second, from, s.server.now
		s.report(Event{Kind: Connected})
	}
}

func (s *ServerConn) update() {
	now := s.server.now
	if now >= s.deadline {
		s.drop(fmt.Errorf("%w: the client has gone quiet", ErrLost))
		return
	}
	s.sendHeaders(now)
	if s.state != halfOpen {
		slices.SortStableFunc(s.outbox, func(a, b Message) int { return cmp.Compare(a.Queue, b.Queue) })
		for _, m := range s.outbox {
			s.out.enqueue(m)
		}
		clear(s.outbox)
		s.outbox, s.waiting = s.outbox[:0], 0
	}
	for len(s.out.queued) > 0 {
		p := wire.Packet{Flags: wire.PacketEncryptedChecksum}
		s.out.fill(&p)
		s.sendNew(&p)
	}
	s.out.dropOldest(func(k sentPacket) bool { return now-k.sentAt > resendWindow || s.out.last-k.sequence >= maxUnacked })
}

func (s *ServerConn) sendHeaders(now time.Duration) {
	var p wire.Packet
	if now >= s.ackAt {
		p.Flags, p.Ack, s.ackAt = wire.PacketAck, s.contiguous, now+ackInterval
	}
	if s.state == open && now >= s.syncAt {
		p.Flags |= wire.PacketEncryptedChecksum | wire.PacketTimeSync
		p.TimeSync, s.syncAt = s.server.Time(), now+timeSyncInterval
	}
	if s.echo != nil {
		p.Flags |= wire.PacketEncryptedChecksum | wire.PacketEchoResponse
		p.EchoResponse, s.echo = *s.echo, nil
	}
	if p.Flags == wire.PacketAck {
		s.out.sendUnsequenced(now, &p)
	} else if p.Flags != 0 {
		s.sendNew(&p)
	}
}

// sendNew skips sequence 1, which the server never uses.
func (s *ServerConn) sendNew(p *wire.Packet) {
	s.out.last = max(s.out.last, 1)
	s.out.sendNew(s.server.now, p)
}
