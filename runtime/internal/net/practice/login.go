package practice

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
)

// WorldName is what the server calls itself.
const WorldName = "Practice"

const (
	maxAccounts    = 256
	maxAccountName = 50
	characterSlots = 11
	maxConnections = 128
)

type account struct {
	name       string
	password   [sha256.Size]byte // only in memory, and only as a hash
	characters []*character      // the last played first
	client     *client
}

// login makes ACE's checks in ACE's order.
func (s *Server) login(session *link.ServerConn, r wire.LoginRequest) []link.Message {
	refuse := func(why string, m wire.Message) []link.Message {
		s.logf("%.60q is refused: %s", r.Account, why)
		out, _ := encode(m) // these messages always fit
		return []link.Message{out}
	}
	name, password := strings.ToLower(r.Account), sha256.Sum256(r.Password)
	a := s.accounts[name]
	switch {
	case r.Version != wire.LoginVersion:
		return refuse("wrong version", &wire.AccountBoot{Reason: " because your client is not the correct version for this server"})
	case len(r.Account) > maxAccountName || r.Method != wire.LoginByPassword:
		return refuse("too long a name, or not by password", &wire.CharacterError{Reason: wire.ReasonAccountInvalid})
	case a == nil && len(r.Password) == 0:
		return refuse("no password", &wire.CharacterError{Reason: wire.ReasonNoSuchAccount})
	case a == nil && len(s.accounts) >= maxAccounts:
		return refuse("too many accounts", &wire.CharacterError{Reason: wire.ReasonServerFull})
	case a == nil:
		a = &account{name: name, password: password}
		s.accounts[name] = a
	case a.password != password:
		return refuse("wrong password", &wire.AccountBoot{Reason: " because the password entered for this account was not correct"})
	case a.client != nil && a.client.session.Closed():
		a.client.release()
	case a.client != nil:
		a.client.end(&wire.CharacterError{Reason: wire.ReasonAccountInUse})
		return refuse("in use, so its other connection ends too", &wire.CharacterError{Reason: wire.ReasonAccountInUse})
	}
	a.client = &client{server: s, session: session, account: a}
	s.clients[session] = a.client
	return nil
}

func (c *client) sendCharacters() {
	list := &wire.CharacterList{Slots: characterSlots, Account: c.account.name, TurbineChat: true, ThroneOfDestiny: true}
	for _, ch := range c.account.characters {
		list.Characters = append(list.Characters, ch.listing())
	}
	c.send(list, &wire.ServerName{Connections: int32(len(c.server.players)), MaxConnections: maxConnections, Name: WorldName})
}

func (c *client) enter(m *wire.CharacterEnterWorld) {
	own := c.account.characters
	i := slices.IndexFunc(own, func(ch *character) bool { return ch.id == m.Character })
	if i < 0 || m.Account != c.account.name || own[i].deleted {
		c.send(&wire.CharacterError{Reason: wire.ReasonCharacterNotOwned})
		return
	}
	ch := own[i]
	if c.server.playerNamed(ch.name) != nil {
		c.send(&wire.CharacterError{Reason: wire.ReasonCharacterInWorld})
		return
	}
	copy(own[1:], own[:i])
	own[0] = ch
	c.logf("enters the world as %q", ch.name)
	c.server.enterWorld(c, ch)
}
