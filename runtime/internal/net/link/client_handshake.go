package link

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

const (
	loginInterval    = 3 * time.Second
	responseInterval = 200 * time.Millisecond
	answerTimeout    = 15 * time.Second // for any sign of a server
	// HandshakeTimeout is when a client gives up and says why. A caller's own limit on logging in must be longer.
	HandshakeTimeout = 30 * time.Second
)

// handshake lasts until the server's second port is heard from.
//
// A repeated LoginRequest destroys a half-open connection, so it is sent again only when the server has shown no sign
// of having one for a while. The network may repeat it too, which is why the password is kept to the end.
type handshake struct {
	login         wire.Secret
	cookie        uint64
	heard         bool
	answered      bool
	otherAddress  netip.AddrPort // that an answer came from
	elapsed       time.Duration  // not counting the client's own stalls
	loginAfter    time.Duration
	responseAfter time.Duration
	refusal       wire.FragmentJoiner
}

func newHandshake(account, password string) (*handshake, error) {
	const maxLength = 255
	if account == "" || len(account) > maxLength || strings.ContainsFunc(account, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, errors.New("an account name must have from 1 to 255 plain ASCII characters")
	}
	if len(password) > maxLength {
		return nil, errors.New("a password may have at most 255 bytes")
	}
	request := wire.LoginRequest{Version: wire.LoginVersion, Method: wire.LoginByPassword, Account: account, Password: wire.Secret(password)}
	defer clear(request.Password)
	login, err := request.Body()
	return &handshake{login: login}, err
}

func (c *Client) endHandshake() {
	if c.handshake != nil {
		clear(c.handshake.login)
		c.handshake = nil
	}
}

func (c *Client) stepHandshake() error {
	h := c.handshake
	h.elapsed += c.waited
	elapsed := h.elapsed
	switch {
	case h.otherAddress.IsValid() && (!h.heard && elapsed >= answerTimeout || elapsed >= HandshakeTimeout):
		return fmt.Errorf("%w: it was called at %v, and answered from %v", ErrOtherAddress, c.server, h.otherAddress)
	case !h.heard && elapsed >= answerTimeout && c.out.lastErr != nil:
		return fmt.Errorf("%w at %v: %w", ErrNoAnswer, c.server, c.out.lastErr)
	case !h.heard && elapsed >= answerTimeout:
		return fmt.Errorf("%w at %v within %v", ErrNoAnswer, c.server, answerTimeout)
	case elapsed >= HandshakeTimeout && !h.answered:
		return fmt.Errorf("%w the login at %v within %v", ErrNoAnswer, c.server, HandshakeTimeout)
	case elapsed >= HandshakeTimeout:
		return fmt.Errorf("%w, %v, though it did at the first", ErrSecondPort, secondPort(c.server))
	}
	if elapsed >= h.loginAfter {
		h.loginAfter = elapsed + loginInterval
		c.out.write(c.now, c.server, &wire.Packet{Flags: wire.PacketLoginRequest, Login: h.login})
		clear(c.out.buffer)
	}
	// ACE drops a ConnectResponse that comes while it is still checking the password.
	if h.answered && elapsed >= h.responseAfter {
		h.responseAfter = elapsed + responseInterval
		c.out.write(c.now, secondPort(c.server), &wire.Packet{Sequence: 1, Flags: wire.PacketConnectResponse, Sender: c.out.id, Cookie: h.cookie})
	}
	return nil
}

// noteOtherAddress remembers an unexpected address that sends what only this client's server could.
func (c *Client) noteOtherAddress(from netip.AddrPort, data []byte) {
	h, p := c.handshake, &c.packet
	if h == nil || p.Parse(data) != nil {
		return
	}
	offers := p.Flags.Has(wire.PacketConnectRequest) && p.Key == 0
	hasKeys := h.answered && p.Flags.Has(wire.PacketEncryptedChecksum) && c.in.keys.verify(p)
	if offers || hasKeys {
		h.otherAddress = from
	}
}

// receiveHandshake takes a packet from the server's first port.
func (c *Client) receiveHandshake(p *wire.Packet) error {
	h, elapsed := c.handshake, c.handshake.elapsed+c.waited
	// Without a ConnectRequest the client has no keys, and so cannot check an encrypted refusal.
	if h.answered && !c.in.keys.verify(p) || !p.Flags.Has(wire.PacketEncryptedChecksum) && p.Key != 0 {
		c.counters.Malformed++
		return nil
	}
	h.heard = true
	switch {
	case p.Flags.Has(wire.PacketConnectRequest) && h.answered && p.Connect.Cookie == h.cookie:
		c.counters.Duplicates++
	case p.Flags.Has(wire.PacketConnectRequest):
		h.answered, h.cookie, h.responseAfter, h.loginAfter = true, p.Connect.Cookie, elapsed, elapsed+loginInterval
		c.out.keys, c.out.id = wire.NewISAAC(p.Connect.ClientSeed), uint16(p.Connect.ClientID)
		c.in = newReceiver(p.Connect.ServerSeed)
		c.setClock(p.Connect.ServerTime, 0)
	case p.Flags.Has(wire.PacketFragments):
		return c.receiveRefusal(p)
	case p.Flags == wire.PacketAck && h.loginAfter > 0 && (h.answered || p.Sequence != 0):
		// The server is still at work on this login. Sequence 0 would mean that it sent a ConnectRequest.
		h.loginAfter = elapsed + loginInterval
	}
	return nil
}

func (c *Client) receiveRefusal(p *wire.Packet) error {
	var refused RefusedError
	for _, f := range p.Fragments {
		if data, err := c.handshake.refusal.Add(f); err != nil {
			c.counters.Malformed++
		} else if data != nil {
			refused.Messages = append(refused.Messages, Message{uint16(f.Queue), data})
		}
	}
	if len(refused.Messages) == 0 {
		return nil
	}
	c.arrived = append(c.arrived, refused.Messages...)
	return &refused
}
