package replay

import (
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	frame    = time.Second / 30
	password = "open-sesame"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openWorld(t testing.TB, dir string) *world.World {
	t.Helper()
	w := must(world.Open(dir))
	t.Cleanup(func() { _ = w.Cache.Close() })
	return w
}

func newGame(t testing.TB, w *world.World) *game.Game {
	t.Helper()
	g := must(game.New(w, game.Options{Fly: true}))
	t.Cleanup(g.Close)
	return g
}

// heard is what a session's listener was told.
type heard struct {
	states   []online.State
	lines    []string
	vitals   []sheet.Vitals
	arrivals int
}

func (h *heard) listen(s *online.Session) {
	s.Listener.State = func(state online.State) { h.states = append(h.states, state) }
	s.Listener.Chat = func(line chat.Line) { h.lines = append(h.lines, line.Sentence) }
	s.Listener.Vitals = func(v sheet.Vitals) { h.vitals = append(h.vitals, v) }
	s.Listener.Teleported = func() { h.arrivals++ }
}

// studio is a practice server and one recorded player, on a network in memory and in simulated time.
type studio struct {
	*online.Session
	heard
	t        *testing.T
	world    *world.World
	game     *game.Game
	network  link.Network
	address  netip.AddrPort
	server   *practice.Server
	faults   link.Faults
	file     string
	recorder *Recorder
	now      time.Duration
	path     []space.Position // the player's, after each frame
}

func newStudio(t *testing.T, w *world.World, address string, faults link.Faults) *studio {
	t.Helper()
	s := &studio{t: t, world: w, game: newGame(t, w), address: netip.MustParseAddrPort(address), faults: faults, file: filepath.Join(t.TempDir(), "play.pcap")}
	first, second := s.network.ListenPair(s.address)
	s.server, s.recorder = must(practice.New(w, first, second, practice.Config{})), must(Create(s.file))
	t.Cleanup(func() { _ = s.recorder.Close() })
	return s
}

func (s *studio) dial(password string) {
	s.faults.Seed++
	socket := link.Faulty(s.network.Listen(netip.AddrPortFrom(s.address.Addr(), uint16(20000+s.faults.Seed))), s.faults)
	s.Session = must(online.Dial(s.game, s.recorder.Tap(socket, s.address), online.Login{Server: s.address, Account: "wren", Password: password}))
	s.listen(s.Session)
}

func (s *studio) join() {
	s.t.Helper()
	s.dial(password)
	s.await("the characters", func() bool { return s.State == online.Choosing })
	check(s.t, s.Create(must(chargen.Load(s.world.Cache)), chargen.Choices{Name: "Wren"}))
	s.arrive()
}

func (s *studio) arrive() {
	s.t.Helper()
	s.await("portal space", s.InPortalSpace)
	s.await("arriving", func() bool { return !s.InPortalSpace() && s.Objects.Player().Shown() })
}

func (s *studio) hold(keys game.Input, seconds float64) {
	s.t.Helper()
	for range int(seconds*30 + 0.5) {
		s.now += frame
		s.server.Step(s.now)
		check(s.t, s.Step(keys, frame.Seconds()))
		s.path = append(s.path, s.game.Player)
	}
}

func (s *studio) await(what string, done func() bool) {
	s.t.Helper()
	for until := s.now + 90*time.Second; !done(); s.hold(game.Input{}, frame.Seconds()) {
		if s.now > until {
			s.t.Fatalf("%s did not happen; the player is %s (%v), and heard %q", what, s.State, s.Problem, s.lines)
		}
	}
}

// tour walks, jumps, talks, opens a door, fights and takes a portal.
func (s *studio) tour() {
	s.t.Helper()
	s.join()
	s.hold(game.Input{Forward: -1, Turn: 1}, 1.5)
	s.hold(game.Input{Forward: 1, Jump: true}, 0.6)
	s.hold(game.Input{Forward: 1}, 0.5)
	s.hold(game.Input{}, 2)
	s.hold(game.Input{Right: -1, Slow: true}, 1.5)
	check(s.t, s.Say("Well met"))
	check(s.t, s.Say("/wave"))
	s.hold(game.Input{}, 1)
	check(s.t, s.Use(find(s.Session, practice.Door).ID))
	s.hold(game.Input{}, 8)
	check(s.t, s.Say("@tele wolf"))
	s.arrive()
	check(s.t, s.Attack(find(s.Session, practice.Wolf).ID, 1, 0.8))
	s.await("a wound", func() bool { return s.TargetHealth > 0 && s.TargetHealth < 1 })
	s.await("the kill", func() bool { return s.Selected == 0 && !s.Attacking })
	s.hold(game.Input{}, 2)
	s.hold(game.Input{Forward: -1, Turn: -1}, 2)
	s.hold(game.Input{}, 4)
}

func find(s *online.Session, name string) *entity.Object {
	for o := range s.Objects.All() {
		if o.Name() == name && o.InWorld() {
			return o
		}
	}
	return nil
}

// viewer is a deck and all that it has told.
type viewer struct {
	*Deck
	heard
	sessions []*online.Session
	changes  []Change
}

func watch(t testing.TB, w *world.World, tape *Tape) *viewer {
	t.Helper()
	v := new(viewer)
	v.Deck = must(NewDeck(newGame(t, w), tape, func(s *online.Session) { v.sessions = append(v.sessions, s); v.listen(s) }))
	v.Trace = func(c Change) { v.changes = append(v.changes, c) }
	return v
}

// playOut calls each, unless it is nil, after every frame.
func (v *viewer) playOut(t testing.TB, dt float64, each func()) *viewer {
	t.Helper()
	for !v.Done() {
		check(t, v.Step(camera.Adjustment{}, dt))
		if each != nil {
			each()
		}
	}
	return v
}

func (v *viewer) trace() (lines []string) {
	for _, c := range v.changes {
		lines = append(lines, c.String())
	}
	return lines
}

// census is what the server has said of each object.
func census(s *online.Session) (lines []string) {
	for o := range s.Objects.All() {
		lines = append(lines, fmt.Sprint(o.ID, o.Weenie, o.Physics.Stamps, o.Physics.Parent, o.InWorld(), o.IsDead()))
	}
	return lines
}

// scene is all that has been simulated, bit for bit.
func scene(s *online.Session) []string {
	lines := append(census(s), fmt.Sprint(s.State, s.Game.Player.Cell, s.Game.Player.Frame, s.Game.Clock.Ticks, s.Selected, s.Sheet.Vitals, s.InPortalSpace()))
	for o := range s.Objects.All() {
		lines = append(lines, fmt.Sprint(o.ID, o.Drawn().Cell, o.Drawn().Frame, o.Physics.State))
		if o.Figure() != nil {
			lines = append(lines, fmt.Sprint(o.Figure().Pose))
		}
	}
	return lines
}

func same[T comparable](t testing.TB, what string, got, want []T) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	t.Errorf("%s: %d and not %d, which part at %d:\n got %v\nwant %v", what, len(got), len(want), i, got[i:min(i+2, len(got))], want[i:min(i+2, len(want))])
}
