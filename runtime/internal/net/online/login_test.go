package online

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
)

func (r *rig) wantEnd(p *guest, want error, words string) {
	r.t.Helper()
	r.await("the end", func() bool { return p.State == Ended })
	if !errors.Is(p.Problem, want) || !strings.Contains(p.Problem.Error(), words) || strings.Contains(fmt.Sprint(p.Problem), "secret") {
		r.t.Errorf("it ended with %q, not %q and %q", p.Problem, want, words)
	}
}

func TestEachWayOfEndingHasItsOwnWords(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)), practice.Config{})
	wren := r.join("Wren")
	r.wantEnd(r.dial("Wren", "not secret"), ErrPassword, "check it")
	r.wantEnd(r.dial("Wren", "secret"), ErrInUse, "log in again")
	r.wantEnd(wren, ErrInUse, "log in again")

	bram := r.join("Bram")
	r.server.Boot("Bram", "you \x1b[31mshouted")
	r.wantEnd(bram, ErrBooted, `"you [31mshouted"`)

	cy := r.join("Cy")
	r.down = true
	r.wantEnd(cy, link.ErrLost, "check the network")
	r.wantEnd(r.dial("Di", "secret"), link.ErrNoAnswer, "9000 and 9001")
}

// deaf does not hear one port.
type deaf struct {
	link.Socket
	port uint16
}

func (s deaf) Receive(now time.Duration) (netip.AddrPort, []byte, bool) {
	for {
		from, data, ok := s.Socket.Receive(now)
		if !ok || from.Port() != s.port {
			return from, data, ok
		}
	}
}

func TestABlockedSecondPortIsNamed(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)), practice.Config{})
	socket := deaf{r.network.Listen(netip.MustParseAddrPort("127.0.0.1:20000")), 9001}
	p := &guest{Session: must(Dial(newGame(t, r.world), socket, Login{r.address, "Wren", "secret"}))}
	r.players = append(r.players, p)
	r.wantEnd(p, link.ErrSecondPort, "port 9001 through")
}

// injected delivers a test's messages in place of the server's.
type injected struct {
	link.Connection
	messages []link.Message
}

func (c injected) Step(time.Duration) ([]link.Message, error) { return c.messages, nil }

func TestAGarbledMessageIsReportedOnceAndALongerOneIsTaken(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)), practice.Config{})
	p := r.join("Wren")
	text, name := must(wire.Encode(&wire.ServerMessage{Text: "Hello"})), must(wire.Encode(&wire.ServerName{Name: "Fen"}))
	p.lines = nil
	p.connection = injected{p.connection, []link.Message{{Data: text[:7]}, {Data: text[:9]}, {Data: name[:6]}, {Data: append(text, 1, 2, 3, 4)}}}
	r.run(tick)
	if len(p.lines) != 3 || !strings.Contains(p.lines[0], "ServerMessage") || !strings.Contains(p.lines[1], "ServerName") || p.lines[2] != "Hello" {
		t.Errorf("heard %q", p.lines)
	}
}

func TestAPauseIsNotHeldAgainstTheServer(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)), practice.Config{})
	p := r.dial("Wren", "secret")
	r.await("the characters", func() bool { return p.State == Choosing })
	r.do(p.Create(must(chargen.Load(r.world.Cache)), chargen.Choices{Name: "Wren"}))
	r.now += 35 * time.Second
	r.do(p.Step(p.keys, 35))
	r.arrive(p)
}

func TestOtherDatsAreExplainedWithTheirNumbers(t *testing.T) {
	dats := worldtest.Village(t)
	old := baked.World(t, dats)
	dats.Put(t, dat.Portal, record.NewIteration(7))
	patched := baked.World(t, dats)
	for _, c := range []struct {
		server, client string
		patches        bool
		want           string
	}{
		{patched, old, false, "portal 1, local 1, cell 1"}, {old, patched, false, "portal 7, local 1, cell 1"},
		{patched, old, true, "patches up to [portal 7]"},
	} {
		r := newRig(t, c.server, practice.Config{OfferPatches: c.patches})
		r.world = openWorld(t, c.client)
		p := r.dial("Wren", "secret")
		r.wantEnd(p, ErrDats, c.want)
		r.wantEnd(p, ErrDats, "acbake build")
	}
}

func TestEveryChoiceMakesACharacterAndABadNameDoesNot(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)), practice.Config{})
	r.join("Taken")
	tables, p := must(chargen.Load(r.world.Cache)), r.dial("bram", "secret")
	r.await("the characters", func() bool { return p.State == Choosing })
	if !errors.Is(p.EnterAs("Nobody"), ErrNoSuchCharacter) || !errors.Is(p.Create(tables, chargen.Choices{Name: "René"}), chargen.ErrName) {
		t.Error("a character that is not there, or a name that cannot be sent, was taken")
	}
	for name, want := range map[string]string{"taken": "is taken", "Forbidden One": "does not allow"} {
		r.do(p.Create(tables, chargen.Choices{Name: name}))
		r.run(1)
		if p.State != Choosing || !strings.Contains(p.Problem.Error(), want) {
			t.Errorf("%s left the session %s with %v", name, p.State, p.Problem)
		}
	}
	for heritage := range tables.Menu(0).Heritages {
		menu := tables.Menu(heritage)
		for template := range menu.Templates {
			r.players = nil
			name := "Made " + string(rune('a'+heritage)) + string(rune('a'+template))
			p := r.dial(name, "secret")
			r.await("the characters", func() bool { return p.State == Choosing })
			r.do(p.Create(tables, chargen.Choices{Name: name, Heritage: heritage, Template: template, Gender: template % len(menu.Genders), Town: template % len(menu.Towns)}))
			r.arrive(p)
		}
	}
}
