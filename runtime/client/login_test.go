package client_test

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
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func (r *rig) wantEnd(p *guest, want error, words string) {
	r.t.Helper()
	r.Await("the end", func() bool { return p.State() == client.Disconnected })
	if !errors.Is(p.problem, want) || !strings.Contains(p.problem.Error(), words) || strings.Contains(fmt.Sprint(p.problem), "secret") {
		r.t.Errorf("it ended with %q, not %q and %q", p.problem, want, words)
	}
}

func TestEachWayOfEndingHasItsOwnWords(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	wren := r.join("Wren")
	r.wantEnd(r.dial("Wren", "not secret"), client.ErrPassword, "check it")
	r.wantEnd(r.dial("Wren", "secret"), refusals.ErrInUse, "log in again")
	r.wantEnd(wren, refusals.ErrInUse, "log in again")

	bram := r.join("Bram")
	r.Server.Boot("Bram", "you \x1b[31mshouted")
	r.wantEnd(bram, refusals.ErrBooted, `"you [31mshouted"`)

	cy := r.join("Cy")
	r.Down = true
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
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	r.Wrap = func(socket link.Socket) link.Socket { return deaf{socket, 9001} }
	r.wantEnd(r.dial("Wren", "secret"), link.ErrSecondPort, "port 9001 through")
}

func TestAGarbledMessageIsReportedOnceAndALongerOneIsTaken(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	p := r.join("Wren")
	text, name := must(wire.Encode(&wire.ServerMessage{Text: "Hello"})), must(wire.Encode(&wire.ServerName{Name: "Fen"}))
	p.lines = nil
	for _, data := range [][]byte{text[:7], text[:9], name[:6], append(text, 1, 2, 3, 4)} {
		p.ReceiveData(data)
	}
	r.Run(client.TickLength)
	if len(p.lines) != 3 || !strings.Contains(p.lines[0], "ServerMessage") || !strings.Contains(p.lines[1], "ServerName") || p.lines[2] != "Hello" {
		t.Errorf("heard %q", p.lines)
	}
}

func TestAPauseIsNotHeldAgainstTheServer(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	p := r.dial("Wren", "secret")
	r.Await("the characters", func() bool { return p.State() == client.Choosing })
	create := p.Do(client.CreateCharacter{Name: "Wren"})
	r.Down = true
	r.StepServer(35 * time.Second)
	r.Do(p.Step(35 * time.Second))
	r.Down = false
	r.finish(create, client.Completed, "")
}

func TestOtherDatsAreExplainedWithTheirNumbers(t *testing.T) {
	dats := worldtest.Village(t)
	old := baked.World(t, dats)
	dats.Put(t, dat.Portal, record.NewIteration(7))
	patched := baked.World(t, dats)
	for _, c := range []struct {
		server, client string
		want           string
	}{
		{patched, old, "portal 1, local 1, cell 1"}, {old, patched, "portal 7, local 1, cell 1"},
	} {
		r := newRig(t, c.server)
		r.Offline(client.Options{}) // the server takes the first client's world
		r.World = clienttest.New(t, c.client).World
		p := r.dial("Wren", "secret")
		r.wantEnd(p, client.ErrDats, c.want)
		r.wantEnd(p, client.ErrDats, "acbake build")
	}
}

func TestEveryChoiceMakesACharacterAndABadNameDoesNot(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	r.join("Taken")
	p := r.dial("bram", "secret")
	r.Await("the characters", func() bool { return p.State() == client.Choosing })
	r.finish(p.Do(client.EnterWorld{Name: "Nobody"}), client.Refused, "has no character")
	r.finish(p.Do(client.CreateCharacter{Name: "Bram", Town: "Nowhere"}), client.Refused, `no town called "Nowhere"`)
	for name, want := range map[string]string{"René": "from A to Z", "taken": "is taken", "Forbidden One": "does not allow"} {
		r.finish(p.Do(client.CreateCharacter{Name: name}), client.Refused, want)
		if p.State() != client.Choosing {
			t.Errorf("%s left the client %s", name, p.State())
		}
	}
	for h, heritage := range must(r.World.CharacterChoices("")).Heritages {
		menu := must(r.World.CharacterChoices(heritage))
		for i, template := range menu.Templates {
			r.Clients = nil
			name := "Made " + string(rune('a'+h)) + string(rune('a'+i))
			p := r.dial(name, "secret")
			r.Await("the characters", func() bool { return p.State() == client.Choosing })
			r.finish(p.Do(client.CreateCharacter{
				Name: name, Heritage: heritage, Template: template, Gender: menu.Genders[i%len(menu.Genders)], Town: menu.Towns[i%len(menu.Towns)],
			}), client.Completed, "")
		}
	}
}
