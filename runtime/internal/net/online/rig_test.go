package online

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const tick = 1.0 / 30

// rig is a practice server and its players, on a network in memory and in simulated time.
type rig struct {
	t       *testing.T
	world   *world.World
	network link.Network
	address netip.AddrPort
	server  *practice.Server
	faults  link.Faults
	players []*guest
	now     time.Duration
	down    bool // the server is not stepped
}

type guest struct {
	*Session
	keys  game.Input
	lines []string
	sent  []wire.Message
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openWorld(t *testing.T, dir string) *world.World {
	t.Helper()
	w := must(world.Open(dir))
	t.Cleanup(func() { _ = w.Cache.Close() })
	return w
}

func newGame(t *testing.T, w *world.World) *game.Game {
	t.Helper()
	g := must(game.New(w, game.Options{Fly: true}))
	t.Cleanup(g.Close)
	return g
}

func newRig(t *testing.T, dir string, config practice.Config) *rig {
	t.Helper()
	r := &rig{t: t, world: openWorld(t, dir), address: netip.MustParseAddrPort("127.0.0.1:9000")}
	first, second := r.network.ListenPair(r.address)
	r.server = must(practice.New(r.world, first, second, config))
	return r
}

// overheard notes what a guest sends.
type overheard struct {
	link.Connection
	guest *guest
}

func (o overheard) Send(queue uint16, message []byte) error {
	o.guest.sent = append(o.guest.sent, must(wire.Decode(wire.ToServer, message)))
	return o.Connection.Send(queue, message)
}

func (r *rig) dial(account, password string) *guest {
	r.faults.Seed++
	socket := link.Faulty(r.network.Listen(netip.AddrPortFrom(r.address.Addr(), uint16(20000+r.faults.Seed))), r.faults)
	p := new(guest)
	p.Session = must(New(newGame(r.t, r.world), overheard{must(link.Dial(socket, r.address, account, password)), p}, r.address))
	p.Listener.Chat = func(line chat.Line) { p.lines = append(p.lines, line.Sentence) }
	r.players = append(r.players, p)
	return p
}

func (r *rig) join(name string) *guest {
	r.t.Helper()
	p := r.dial(name, "secret")
	r.await("the characters", func() bool { return p.State == Choosing })
	r.do(p.Create(must(chargen.Load(r.world.Cache)), chargen.Choices{Name: name}))
	r.arrive(p)
	return p
}

func (r *rig) arrive(p *guest) {
	r.t.Helper()
	r.await("portal space", p.InPortalSpace)
	r.await("arriving", func() bool { return !p.InPortalSpace() && p.Objects.Player().Shown() })
}

func (r *rig) do(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) run(seconds float64) {
	r.t.Helper()
	for ; seconds > tick/2; seconds -= tick {
		r.now += time.Second / 30
		if !r.down {
			r.server.Step(r.now)
		}
		for _, p := range r.players {
			r.do(p.Step(p.keys, tick))
		}
	}
}

func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	for until := r.now + 90*time.Second; !done(); r.run(tick) {
		if r.now > until {
			p := r.players[0]
			r.t.Fatalf("%s did not happen; the first player is %s (%v) at %v, and heard %q", what, p.State, p.Problem, p.Game.Player, p.lines)
		}
	}
}

// hold keeps keys down for a time.
func (r *rig) hold(p *guest, keys game.Input, seconds float64) {
	r.t.Helper()
	p.keys = keys
	r.run(seconds)
	p.keys = game.Input{}
}

func (r *rig) travel(p *guest, place string) {
	r.t.Helper()
	r.do(p.Say("@tele " + place))
	r.arrive(p)
}

func (p *guest) find(name string) *entity.Object {
	for o := range p.Objects.All() {
		if o.Name() == name && o.InWorld() {
			return o
		}
	}
	return nil
}

func (p *guest) heard(text string) bool {
	return slices.ContainsFunc(p.lines, func(line string) bool { return strings.Contains(line, text) })
}

func sentBy[M wire.Message](p *guest) (messages []M) {
	for _, m := range p.sent {
		if typed, ok := m.(M); ok {
			messages = append(messages, typed)
		}
	}
	return messages
}
