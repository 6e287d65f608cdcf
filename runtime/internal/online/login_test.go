package online

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/worldtest"
	"github.com/derethkit/derethkit/internal/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/chargen"
	"github.com/derethkit/derethkit/runtime/internal/link"
	"github.com/derethkit/derethkit/runtime/internal/practice"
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
		if r.run(1); p.State != Choosing || !strings.Contains(p.Problem.Error(), want) {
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

func TestAServerIsNamedByHostAndPort(t *testing.T) {
	for given, want := range map[string]string{"127.0.0.1": "127.0.0.1:9000", "127.0.0.2:9050": "127.0.0.2:9050", "[::1]:1": "[::1]:1"} {
		if got, err := Resolve(t.Context(), " "+given+" "); got.String() != want {
			t.Errorf("%q is %v, %v", given, got, err)
		}
	}
	for _, given := range []string{"", ":9000", "127.0.0.1:0", "127.0.0.1:65535", "127.0.0.1:x"} {
		if _, err := Resolve(t.Context(), given); err == nil || !strings.Contains(err.Error(), "HOST:PORT") {
			t.Errorf("%q gives %v", given, err)
		}
	}
}
