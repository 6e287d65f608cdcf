package online

import (
	"errors"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// The refusals.
var (
	ErrPassword = errors.New("the password is wrong")
	ErrDats     = errors.New("the cache was baked from other dats than the server's")
	ErrBanned   = errors.New("the account is banned")
	ErrBooted   = errors.New("the server ended the connection")
	ErrInUse    = errors.New("the account was logged in somewhere else")
	ErrBusy     = errors.New("try again in a minute")
)

// reported is the dats whose iterations a server is told, by their names in a cache.
func reported() [3]cache.Pair[string, wire.DatFile] {
	return [...]cache.Pair[string, wire.DatFile]{
		{Key: "portal", Value: wire.PortalDat()}, {Key: "local", Value: wire.LanguageDat()}, {Key: "cell", Value: wire.CellDat()},
	}
}

// iterationsOf leaves out a dat that was not baked, which a server then does not compare.
func iterationsOf(c *cache.Cache) *wire.DDDInterrogationResponse {
	const english = 1
	m := &wire.DDDInterrogationResponse{Language: english}
	for _, dat := range reported() {
		if iteration, baked := c.Iterations[dat.Key]; baked {
			m.Dats = append(m.Dats, wire.AllIterations(dat.Value, max(0, iteration.Current)))
		}
	}
	return m
}

func (s *Session) ourIterations() string {
	var parts []string
	for _, dat := range reported() {
		if iteration, baked := s.Game.World.Cache.Iterations[dat.Key]; baked {
			parts = append(parts, fmt.Sprint(dat.Key, " ", iteration.Current))
		}
	}
	return strings.Join(parts, ", ")
}

const rebake = "fetch that server's dats and bake them with 'acbake build'"

func (s *Session) explainPatches(m *wire.DDDBegin) error {
	var theirs []string
	for _, dat := range reported() {
		var newest int32
		for _, r := range m.Revisions {
			if r.File == dat.Value {
				newest = max(newest, r.Iteration)
			}
		}
		if newest > 0 {
			theirs = append(theirs, fmt.Sprint(dat.Key, " ", newest))
		}
	}
	return fmt.Errorf("%w: it has iterations %s, and the server wants to send patches up to [%s], which acplay does not take; %s",
		ErrDats, s.ourIterations(), strings.Join(theirs, ", "), rebake)
}

// explainBoot goes by the words, which are all that ACE sends. It does not say which iterations it has.
func (s *Session) explainBoot(reason string) error {
	reason = strings.TrimPrefix(strings.Join(strings.Fields(chat.Plain(reason)), " "), "because ")
	switch lower := strings.ToLower(reason); {
	case s.State == Connecting && strings.Contains(lower, "password"):
		return fmt.Errorf("%w; check it and the account's name", ErrPassword)
	case s.datsAsked && !s.datsAgreed:
		return fmt.Errorf("%w: it has iterations %s, where the game's last were portal 2072, local 994, cell 982. The server says %q; %s",
			ErrDats, s.ourIterations(), reason, rebake)
	case reason == "":
		return fmt.Errorf("%w and gave no reason; log in again, or ask its operator", ErrBooted)
	}
	return fmt.Errorf("%w, saying %q; log in again, or ask its operator", ErrBooted, reason)
}

// explainError also says whether the server ends the connection over it.
func explainError(reason wire.CharacterErrorReason) (final bool, problem error) {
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

func explainCreation(result wire.CreateResult) error {
	switch result {
	case wire.CreateNameInUse:
		return errors.New("that name is taken; choose another")
	case wire.CreateNameBanned:
		return errors.New("the server does not allow that name; choose another")
	default:
		return fmt.Errorf("the server would not make that character (answer %d); try another heritage or template, or ask its operator", result)
	}
}

func (s *Session) explain(err error) error {
	switch {
	case errors.Is(err, link.ErrSecondPort):
		return fmt.Errorf("%w; a firewall or a port forward must let UDP port %d through as well, both ways", err, s.server.Port()+1)
	case errors.Is(err, link.ErrOtherAddress):
		return fmt.Errorf("%w; if that is the server's own, log in there, or ask its operator to set Host in ACE's Config.js", err)
	case errors.Is(err, link.ErrNoAnswer):
		return fmt.Errorf("%w; check the address, that the server is up, and that UDP ports %d and %d are not blocked", err, s.server.Port(), s.server.Port()+1)
	case errors.Is(err, link.ErrRefused):
		return fmt.Errorf("%w; check that it is an ACE server, or ask its operator", err)
	}
	return fmt.Errorf("%w; check the network, and log in again", err)
}
