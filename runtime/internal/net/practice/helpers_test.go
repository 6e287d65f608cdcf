package practice

import (
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const password = "open-sesame"

// demo is baked once for all tests.
var demo struct {
	once sync.Once
	dir  string
}

func TestMain(m *testing.M) {
	var err error
	if demo.dir, err = os.MkdirTemp("", "practice"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(demo.dir)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// testServer is a server and its clients, on a network in memory and a simulated clock.
type testServer struct {
	*Server
	t       *testing.T
	network link.Network
	address netip.AddrPort
	faults  link.Faults
	clock   time.Duration
	bots    []*bot
	log     []string
}

func newTestServer(t *testing.T, config Config) *testServer {
	t.Helper()
	demo.once.Do(func() {
		_, err := bake.Run(t.Context(), bake.Options{Dats: worldtest.Demo(t).Save(t), Cache: demo.dir, Area: &space.Area{Min: 0x99A4, Max: 0xAAB5}})
		must(t, err)
	})
	return newTestServerOn(t, demo.dir, config)
}

func newTestServerOn(t *testing.T, cacheDir string, config Config) *testServer {
	t.Helper()
	w, err := world.Open(cacheDir)
	must(t, err)
	r := &testServer{t: t, address: netip.MustParseAddrPort("127.0.0.1:9000")}
	config.Log = func(line string) { r.log = append(r.log, line) }
	first, second := r.network.ListenPair(r.address)
	r.Server, err = New(w, first, second, config)
	must(t, err)
	t.Cleanup(func() {
		must(t, r.Close())
		must(t, w.Cache.Close())
		for _, line := range r.log {
			if strings.Contains(line, password) || strings.ContainsAny(line, "\n\x1b") || strings.Contains(line, "was not sent") {
				t.Errorf("the log has %q", line)
			}
		}
	})
	return r
}

func (r *testServer) run(d time.Duration) {
	r.t.Helper()
	for end := r.clock + d; r.clock < end; {
		r.clock += Tick / 2
		for _, b := range r.bots {
			b.step()
		}
		r.Step(r.clock)
	}
}

// bot is a scripted client.
type bot struct {
	r       *testServer
	link    *link.Client
	account string
	id      wire.ObjectID
	got     []wire.Message
}

func (b *bot) step() {
	b.r.t.Helper()
	messages, _ := b.link.Step(b.r.clock)
	for _, m := range messages {
		decoded, err := wire.Decode(wire.ToClient, m.Data)
		must(b.r.t, err)
		b.got = append(b.got, decoded)
	}
}

func (r *testServer) dial(account, password string) *bot {
	r.t.Helper()
	socket := r.network.Listen(netip.AddrPortFrom(r.address.Addr(), uint16(50000+len(r.bots))))
	client, err := link.Dial(link.Faulty(socket, r.faults), r.address, account, password)
	must(r.t, err)
	b := &bot{r: r, link: client, account: account}
	r.bots = append(r.bots, b)
	for i := 0; i < 100 && len(b.got) == 0; i++ {
		r.run(200 * time.Millisecond)
	}
	return b
}

func (b *bot) send(messages ...wire.Message) {
	b.r.t.Helper()
	for _, m := range messages {
		data, err := wire.Encode(m)
		must(b.r.t, err)
		must(b.r.t, b.link.Send(uint16(wire.QueueOf(wire.ToServer, m)), data))
	}
}

// ask forgets what has come so far, sends, and waits for the answers.
func (b *bot) ask(messages ...wire.Message) *bot {
	b.r.t.Helper()
	for _, other := range b.r.bots {
		other.got = nil
	}
	b.send(messages...)
	b.r.run(3 * Tick)
	return b
}

func (b *bot) request(name string) *wire.CharacterCreate {
	m := &wire.CharacterCreate{
		Account: b.account, Name: name, Heritage: 1, Gender: 1, Appearance: wire.Appearance{HeadgearStyle: wire.NoHeadgear, HairStyle: 1},
		Strength: 80, Endurance: 60, Coordination: 70, Quickness: 100, Focus: 10, Self: 10, Skills: make([]wire.Training, wire.SkillSlots),
	}
	m.Skills[wire.SkillRun], m.Skills[wire.SkillJump] = wire.TrainingSpecialized, wire.TrainingTrained
	return m
}

// arrive takes a new account as far as portal space.
func (r *testServer) arrive(name string) *bot {
	r.t.Helper()
	b := r.dial(strings.ToLower(name), password)
	b.id = await[*wire.CharacterCreateResponse](b.ask(b.request(name))).Character.ID
	await[*wire.PlayerCreate](b.ask(&wire.CharacterEnterWorld{Character: b.id, Account: b.account}))
	return b
}

func (r *testServer) play(name string) *bot {
	r.t.Helper()
	b := r.arrive(name)
	await[*wire.SetState](b.ask(&wire.LoginComplete{}))
	return b
}

func (r *testServer) find(name string) (wire.ObjectID, space.Position) {
	r.t.Helper()
	id, at, found := r.Find(name)
	if !found {
		r.t.Fatalf("there is no %s; the log is %q", name, r.log)
	}
	return id, at
}

func (b *bot) stand(at space.Position) *bot {
	return b.ask(&wire.AutonomousPosition{Position: at, Contact: true})
}

func all[M wire.Message](b *bot) (found []M) {
	for _, m := range b.got {
		if typed, ok := m.(M); ok {
			found = append(found, typed)
		}
	}
	return found
}

// await returns the first message of a type that has come, or comes within a minute.
func await[M wire.Message](b *bot) M {
	b.r.t.Helper()
	for range time.Minute / Tick {
		if found := all[M](b); len(found) > 0 {
			return found[0]
		}
		b.r.run(Tick)
	}
	b.r.t.Fatalf("no %T came; the log is %q", *new(M), b.r.log)
	panic("unreachable")
}

// about returns the positions, motions and states that have come for one object.
func about[M wire.Message](b *bot, id wire.ObjectID) []M {
	return slices.DeleteFunc(all[M](b), func(m M) bool { return subject(m) != id })
}

func subject(m wire.Message) wire.ObjectID {
	switch m := m.(type) {
	case *wire.UpdatePosition:
		return m.Object
	case *wire.UpdateMotion:
		return m.Object
	case *wire.SetState:
		return m.Object
	case *wire.ObjectCreate:
		return m.Object
	case *wire.ObjectDelete:
		return m.Object
	}
	return 0
}

// want compares the kinds of what has come, leaving out the player's age and the villagers' moves.
func (b *bot) want(kinds string) {
	b.r.t.Helper()
	var got []string
	for _, m := range b.got {
		_, created := m.(*wire.ObjectCreate)
		o := b.r.object(subject(m))
		if age, ok := m.(*wire.UpdateInt); ok && age.Property == wire.IntAge || !created && o != nil && o.onTick != nil && o.monster == nil {
			continue
		}
		got = append(got, strings.TrimPrefix(fmt.Sprintf("%T", m), "*wire."))
	}
	if want := strings.Fields(kinds); !slices.Equal(got, want) {
		b.r.t.Fatalf("%s got %v, want %v", b.account, got, want)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}
