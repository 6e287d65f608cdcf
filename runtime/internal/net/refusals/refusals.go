// Package refusals puts into words why a server or a connection has refused a client, with the next step.
package refusals

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// The refusals that callers tell apart.
var (
	ErrPassword = errors.New("the password is wrong")
	ErrDats     = errors.New("the cache was baked from other dats than the server's")
	ErrBanned   = errors.New("the account is banned")
	ErrBooted   = errors.New("the server ended the connection")
	ErrInUse    = errors.New("the account was logged in somewhere else")
	ErrBusy     = errors.New("try again in a minute")
)

// Boot goes by the words, which are all that ACE sends. It does not say which iterations it has.
func Boot(c *cache.Cache, reason string, loggingIn, comparingDats bool) error {
	reason = strings.TrimPrefix(strings.Join(strings.Fields(chat.Plain(reason)), " "), "because ")
	switch {
	case loggingIn && strings.Contains(strings.ToLower(reason), "password"):
		return fmt.Errorf("%w; check it and the account's name", ErrPassword)
	case comparingDats:
		return fmt.Errorf("%w: it has iterations %s, where the game's last were portal 2072, local 994, cell 982. The server says %q; %s",
			ErrDats, describeIterations(c), reason, rebake)
	case reason == "":
		return fmt.Errorf("%w and gave no reason; log in again, or ask its operator", ErrBooted)
	}
	return fmt.Errorf("%w, saying %q; log in again, or ask its operator", ErrBooted, reason)
}

// Ban says for how long and why.
func Ban(m *wire.AccountBanned) error {
	return fmt.Errorf("%w for %v more: %q; ask the server's operator", ErrBanned, time.Duration(m.Seconds)*time.Second, chat.Plain(m.Reason))
}

// Character explains a CharacterError, and says whether the server ends the connection over it.
func Character(reason wire.CharacterErrorReason) (final bool, problem error) {
	switch reason {
	case wire.ReasonAccountInUse:
		return true, fmt.Errorf("%w, and the server has ended both connections; log in again in a moment", ErrInUse)
	case wire.ReasonAccountInvalid, wire.ReasonNoSuchAccount, wire.ReasonAccountMissing:
		return true, fmt.Errorf("%w, or the server has no such account; check both", ErrPassword)
	case wire.ReasonServerCrash, wire.ReasonServerCrash2, wire.ReasonAccountLogin:
		return true, fmt.Errorf("%w because it is going down or is not ready; try again later", ErrBooted)
	case wire.ReasonServerFull:
		return false, fmt.Errorf("the server is full, or its world is closed; %w", ErrBusy)
	case wire.ReasonCharacterInWorld, wire.ReasonCharacterInWorldServer, wire.ReasonCharacterLocked:
		return false, fmt.Errorf("a character of this account is still in the world; %w", ErrBusy)
	default:
		return false, fmt.Errorf("the server refused, with reason %d; try again, or ask its operator", reason)
	}
}

// Creation explains why a character was not made.
func Creation(result wire.CreateResult) error {
	switch result {
	case wire.CreateNameInUse:
		return errors.New("that name is taken; choose another")
	case wire.CreateNameBanned:
		return errors.New("the server does not allow that name; choose another")
	default:
		return fmt.Errorf("the server would not make that character (answer %d); try another heritage or template, or ask its operator", result)
	}
}

// Link explains an error of the connection to a server.
func Link(err error, server netip.AddrPort) error {
	switch {
	case errors.Is(err, link.ErrSecondPort):
		return fmt.Errorf("%w; a firewall or a port forward must let UDP port %d through as well, both ways", err, server.Port()+1)
	case errors.Is(err, link.ErrOtherAddress):
		return fmt.Errorf("%w; if that is the server's own, log in there, or ask its operator to set Host in ACE's Config.js", err)
	case errors.Is(err, link.ErrNoAnswer):
		return fmt.Errorf("%w; check the address, that the server is up, and that UDP ports %d and %d are not blocked", err, server.Port(), server.Port()+1)
	case errors.Is(err, link.ErrRefused):
		return fmt.Errorf("%w; check that it is an ACE server, or ask its operator", err)
	}
	return fmt.Errorf("%w; check the network, and log in again", err)
}
