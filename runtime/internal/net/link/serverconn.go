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
func (conn *ServerConn) Addr() netip.AddrPort { return conn.from }

// SetInWorld turns the speed check on or off. ACE makes it only while a character is in the world.
func (conn *ServerConn) SetInWorld(in bool) {
	if in != conn.speed.on {
		conn.speed = speedCheck{on: in}
	}
}

// Send copies a message, to leave with the server's next Step or Flush. As in ACE, lower queues then leave first. A
// client too far behind to be sent more is dropped, so a caller may leave errors other than ErrMessageSize to Ended.
func (conn *ServerConn) Send(queue uint16, message []byte) error {
	if conn.err != nil {
		return conn.err
	}
	if err := checkSize(message); err != nil {
		return err
	}
	conn.waiting += fragmentsIn(message)
	if conn.waiting > maxQueued {
		conn.end(ErrBacklog)
		return ErrBacklog
	}
	conn.outbox = append(conn.outbox, Message{queue, bytes.Clone(message)})
	return nil
}

// Close ends the connection. What it was given is still sent; beyond that, as with ACE, the client hears nothing.
func (conn *ServerConn) Close() { conn.end(ErrClosed) }

func (conn *ServerConn) report(e Event) {
	e.Conn = conn
	conn.server.events = append(conn.server.events, e)
}

// Closed reports whether the connection has ended. It is true a little before Step returns the Ended event.
func (conn *ServerConn) Closed() bool { return conn.err != nil }

func (conn *ServerConn) end(err error) {
	if conn.err != nil {
		return
	}
	conn.state, conn.err, conn.deadline = ending, err, conn.server.now+lingerTime
	if conn.accepted {
		conn.report(Event{Kind: Ended, Err: err})
	}
}

func (conn *ServerConn) drop(err error) {
	conn.end(err)
	conn.state, conn.server.conns[conn.id] = gone, nil
	conn.out, conn.outbox, conn.inbox, conn.held = sender{}, nil, inbox{}, nil
}

func (conn *ServerConn) connect(from netip.AddrPort) {
	if conn.state == halfOpen && conn.server.now >= conn.checkedAt {
		conn.state, conn.out.socket, conn.out.to, conn.syncAt = open, conn.server.second, from, conn.server.now
		conn.report(Event{Kind: Connected})
	}
}

func (conn *ServerConn) update() {
	now := conn.server.now
	if now >= conn.deadline {
		conn.drop(fmt.Errorf("%w: the client has gone quiet", ErrLost))
		return
	}
	conn.sendHeaders(now)
	if conn.state != halfOpen {
		slices.SortStableFunc(conn.outbox, func(a, b Message) int { return cmp.Compare(a.Queue, b.Queue) })
		for _, m := range conn.outbox {
			conn.out.enqueue(m)
		}
		clear(conn.outbox)
		conn.outbox, conn.waiting = conn.outbox[:0], 0
	}
	for len(conn.out.queued) > 0 {
		p := wire.Packet{Flags: wire.PacketEncryptedChecksum}
		conn.out.fill(&p)
		conn.sendNew(&p)
	}
	conn.out.dropOldest(func(k sentPacket) bool { return now-k.sentAt > resendWindow || conn.out.last-k.sequence >= maxUnacked })
}

func (conn *ServerConn) sendHeaders(now time.Duration) {
	var p wire.Packet
	if now >= conn.ackAt {
		p.Flags, p.Ack, conn.ackAt = wire.PacketAck, conn.contiguous, now+ackInterval
	}
	if conn.state == open && now >= conn.syncAt {
		p.Flags |= wire.PacketEncryptedChecksum | wire.PacketTimeSync
		p.TimeSync, conn.syncAt = conn.server.Time(), now+timeSyncInterval
	}
	if conn.echo != nil {
		p.Flags |= wire.PacketEncryptedChecksum | wire.PacketEchoResponse
		p.EchoResponse, conn.echo = *conn.echo, nil
	}
	if p.Flags == wire.PacketAck {
		conn.out.sendUnsequenced(now, &p)
	} else if p.Flags != 0 {
		conn.sendNew(&p)
	}
}

// sendNew skips sequence 1, which the server never uses.
func (conn *ServerConn) sendNew(p *wire.Packet) {
	conn.out.last = max(conn.out.last, 1)
	conn.out.sendNew(conn.server.now, p)
}
