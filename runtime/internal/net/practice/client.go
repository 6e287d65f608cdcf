package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
)

// A client may send messageBurst messages at once, and one more after each messageInterval. Most are relayed to other
// clients, which would be flooded without a limit.
const (
	messageBurst    = 400
	messageInterval = 10 * time.Millisecond
)

// client is a connection that has logged in to an account.
type client struct {
	server     *Server
	session    *link.ServerConn
	account    *account
	player     *player // nil at character selection
	patchQueue patchQueue

	closed, patching, loggedBadMessage bool
	events                             uint32
	paidUntil                          time.Duration // when the rate limit's burst is fully available again
}

func (c *client) logf(format string, args ...any) {
	c.server.logf("%q "+format, append([]any{c.account.name}, args...)...)
}

func encode(m wire.Message) (link.Message, error) {
	data, err := wire.Encode(m)
	return link.Message{Queue: uint16(wire.QueueOf(wire.ToClient, m)), Data: data}, err
}

func (c *client) send(messages ...wire.Message) {
	for _, m := range messages {
		if c.closed {
			return
		}
		if e, ok := m.(wire.Event); ok {
			c.events++
			*e.Event() = wire.EventHeader{Sequence: c.events}
			if c.player != nil {
				e.Event().Player = c.player.Object
			}
		}
		if out, err := encode(m); err != nil {
			c.logf("was not sent a %v", err)
		} else {
			_ = c.session.Send(out.Queue, out.Data) // a client that is too far behind is reported as Ended
		}
	}
}

// end sends a last message and closes the connection.
func (c *client) end(last wire.Message) {
	c.send(last)
	c.session.Close()
	c.release()
}

func (c *client) boot(reason string) {
	if !c.closed {
		c.logf("is booted because %q", reason)
		c.end(&wire.AccountBoot{Reason: " because " + reason})
	}
}

// release frees the account at once. Its character stays in the world until logging off has finished.
func (c *client) release() {
	if c.closed {
		return
	}
	c.closed, c.account.client = true, nil
	if c.player != nil {
		c.player.logOff()
	}
}

func (c *client) handle(e link.Event) {
	switch {
	case e.Kind == link.Ended:
		c.logf("has gone: %v", e.Err)
		c.release()
		delete(c.server.clients, c.session)
	case c.closed:
	case e.Kind == link.Connected:
		c.logf("has connected from %v", c.session.Addr())
		c.sendCharacters()
		c.send(&wire.DDDInterrogation{Region: 1, NameRuleLanguage: 1, Product: 1, Languages: []uint32{0, 1}})
	case e.Kind == link.TooFast && c.player != nil:
		c.logf("has a clock that runs fast or slow")
		c.player.logOff()
	case e.Kind == link.Received:
		c.receive(e.Message.Data)
	}
}

// receive handles one message. As in ACE, one that is unreadable or comes in the wrong state gets no answer.
func (c *client) receive(data []byte) {
	now := c.server.now
	c.paidUntil = max(c.paidUntil, now) + messageInterval
	if c.paidUntil > now+messageBurst*messageInterval {
		c.boot("your client sent too many messages")
		return
	}
	m, err := wire.Decode(wire.ToServer, data)
	request, asksForRecord := m.(*wire.DDDRequest)
	switch {
	case err != nil:
		if !c.loggedBadMessage {
			c.logf("sent a bad %v; any more are dropped unlogged", err)
		}
		c.loggedBadMessage = true
	case c.player != nil && asksForRecord:
		c.requestRecord(request)
	case c.player != nil:
		c.player.receive(m)
	default:
		c.handleCharacterSelect(m)
	}
}

// handleCharacterSelect handles a message at character selection.
func (c *client) handleCharacterSelect(m wire.Message) {
	switch m := m.(type) {
	case *wire.DDDInterrogationResponse:
		c.compareDats(m.Dats)
	case *wire.DDDEnd:
		if c.patching {
			c.patching = false
			c.send(&wire.DDDEnd{})
		}
	case *wire.CharacterCreate:
		c.create(m)
	case *wire.CharacterDelete:
		c.delete(m)
	case *wire.CharacterRestore:
		c.restore(m)
	case *wire.CharacterEnterWorldRequest:
		c.send(&wire.CharacterEnterWorldServerReady{})
	case *wire.CharacterEnterWorld:
		c.enter(m)
	}
}
