package client

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// pings counts the pings and their answers. A server answers many requests only in prose, or not at all. It works in
// order, though, so the answer to a ping that follows a request shows that it has dealt with the request.
type pings struct {
	base
	asked, answered int
}

func (p *pings) reset() { *p = pings{base: p.base} }

func (p *pings) sent(m wire.Message) {
	if _, is := m.(*wire.PingRequest); is {
		p.asked++
	}
}

func (p *pings) received(m wire.Message) {
	if _, is := m.(*wire.PingResponse); is && p.answered < p.asked {
		p.answered++
	}
}

// reaction is what a server said while it dealt with a request.
type reaction struct {
	refusal error    // the first by an error code
	remarks []string // lines of prose, which may as well be good news, or about something else
}

func (x *reaction) note(message wire.Message) {
	switch m := message.(type) {
	case *wire.ServerMessage:
		if m.Type == wire.ChatBroadcast || m.Type == wire.ChatFellowship {
			x.remarks = append(x.remarks, chat.Plain(m.Text))
		}
	case *wire.TransientString:
		x.remarks = append(x.remarks, chat.Plain(m.Text))
	case *wire.WeenieError, *wire.WeenieErrorWithString:
		x.refusal = cmp.Or(x.refusal, refusalIn(m))
	}
}

// objection returns whatever the server said, or nil. It explains a failure that is known in another way.
func (x reaction) objection() error { return x.objectionAbout("") }

// objectionAbout is objection for telling whether something has failed, so prose counts only if it has one of some words.
func (x reaction) objectionAbout(words ...string) error {
	for _, remark := range x.remarks {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(remark, word) }) {
			return cmp.Or[error](x.refusal, serverRefusal(remark))
		}
	}
	return x.refusal
}

var errIgnored = errors.New("the server ignored that")

// sendThen sends messages, and calls then once the server has dealt with them.
func (r *Request) sendThen(then func(reaction), messages ...wire.Message) {
	c := r.c
	for _, m := range messages {
		c.send(m)
	}
	c.send(new(wire.PingRequest))
	turn := c.pings.asked
	var said reaction
	r.onMessage = func(m wire.Message) {
		switch {
		case c.pings.answered >= turn:
			r.onMessage = nil
			then(said)
		case c.pings.answered == turn-1:
			said.note(m)
		}
	}
}

// demand sends messages that should at once bring about a state, and ends the request by whether they have.
func (r *Request) demand(worked func() bool, messages ...wire.Message) {
	r.sendThen(func(said reaction) {
		if worked() {
			r.complete()
		} else {
			r.refuse(cmp.Or(said.objection(), errIgnored))
		}
	}, messages...)
}

// serverCommand is the action of a message whose result is only told in the chat. An error code refuses it.
type serverCommand struct{ message wire.Message }

func (a serverCommand) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	r.sendThen(func(said reaction) {
		if said.refusal != nil {
			r.refuse(said.refusal)
		} else {
			r.complete()
		}
	}, a.message)
	return nil
}

// outgoingName returns a name as it can be sent.
func (c *Client) outgoingName(name string) (string, error) {
	name, err := c.outgoing(name)
	if err == nil && name == "" {
		return "", invalid("give a name")
	}
	return name, err
}
