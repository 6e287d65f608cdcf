// Package practice is the inside of the practice server: a small world that answers a client as ACE does. It reads no
// clock and opens no socket, so a test can step it through simulated time over a link.Network.
package practice

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Tick is the interval of the simulation. Messages are answered at every Step.
const Tick = 50 * time.Millisecond

// Config sets a server up. The zero value works.
type Config struct {
	// Seed decides keys, hits and damage.
	Seed uint64
	// OfferPatches answers a client whose dats are older with DDDBegin, where it would be booted. The records are those
	// of Patches, which implies it. The world must have been baked with those.
	OfferPatches bool
	Patches      []*patch.Patch
	// Log, unless nil, is given a line for each thing of note. What a client wrote is quoted.
	Log func(line string)
}

// Server is a practice server. It belongs to one goroutine.
type Server struct {
	config  Config
	world   *world.World
	solids  *world.LazyCollision
	rules   *rules
	patches patchRecords
	link    *link.Server
	random  *rand.Rand

	now, tickAt time.Duration
	accounts    map[string]*account // by name, in lower case
	characters  []*character
	clients     map[*link.ServerConn]*client
	objects     []*object
	players     []*player
	places      []place
	market
	respawns    []task // in the order in which they are due
	lastID      wire.ObjectID
	fog         wire.EnvironChange
	suicideTime time.Duration
}

// New serves a world on two sockets at consecutive ports. Unless it fails, it owns the sockets, but never the world.
func New(w *world.World, first, second link.Socket, config Config) (*Server, error) {
	r, err := loadRules(w.Cache)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config: config, world: w, solids: world.NewLazyCollision(w.Library), rules: r, random: rand.New(rand.NewPCG(config.Seed, 0)),
		accounts: map[string]*account{}, clients: map[*link.ServerConn]*client{}, lastID: firstDynamicID, patches: indexPatches(config.Patches),
	}
	if err := s.populate(); err != nil {
		return nil, err
	}
	const passwordCheck = 30 * time.Millisecond
	s.link = link.NewServer(first, second, link.ServerConfig{Login: s.login, CheckTime: passwordCheck, Epoch: morning(w), Seed: config.Seed})
	return s, nil
}

// morning returns the server time of a morning on which the sky is one of the first two day groups, which are fair.
func morning(w *world.World) float64 {
	clock := sky.Clock{Calendar: w.Calendar}
	for day := 1; day < 100; day++ {
		clock.SetTo(day, 0.35)
		if year, date, _ := clock.Date(); sky.GroupOf(w.Calendar, len(w.Sky.Groups), year, date) < 2 {
			break
		}
	}
	return clock.Ticks
}

// Step does all that is due at a time, which counts from any fixed moment. Time lost to a long pause is not made up.
func (s *Server) Step(now time.Duration) {
	s.now = max(s.now, now)
	for _, e := range s.link.Step(s.now) {
		if c := s.clients[e.Conn]; c != nil {
			c.handle(e)
		}
	}
	for s.tickAt = max(s.tickAt, s.now-time.Second); s.tickAt <= s.now; s.tickAt += Tick {
		s.tick()
	}
	s.link.Flush()
}

func (s *Server) tick() {
	for len(s.respawns) > 0 && s.respawns[0].due <= s.now {
		s.respawns[0].run(s.now)
		s.respawns = s.respawns[1:]
	}
	for _, o := range slices.Clone(s.objects) {
		o.task.run(s.now)
		if o.onTick != nil {
			o.onTick()
		}
	}
	for _, p := range slices.Clone(s.players) {
		p.tick()
	}
	for _, c := range s.clients {
		c.sendQueuedRecords()
	}
}

// Close tells every client that the server is stopping, and closes the sockets.
func (s *Server) Close() error {
	for _, c := range s.clients {
		c.boot("the practice server is stopping")
	}
	return s.link.Close()
}

// Boot ends an account's connection with a reason, which follows "because". It reports whether there was one.
func (s *Server) Boot(account, reason string) bool {
	a := s.accounts[strings.ToLower(account)]
	if a == nil || a.client == nil {
		return false
	}
	a.client.boot(reason)
	return true
}

// Fog sends every player a fog override or an ambient sound. Players who enter later get the override too.
func (s *Server) Fog(change wire.EnvironChange) {
	if change < wire.EnvironRoar {
		s.fog = change
	}
	for _, p := range s.players {
		p.send(&wire.AdminEnvirons{Change: change})
	}
}

// Teleport sends a character anywhere, baked or not. It reports whether the character is in the world.
func (s *Server) Teleport(name string, to space.Position) bool {
	p := s.playerNamed(name)
	if p != nil {
		p.teleport(to)
	}
	return p != nil
}

// Send sends a character's client any messages, of which the server takes no note. It reports whether the character
// is in the world.
func (s *Server) Send(name string, messages ...wire.Message) bool {
	p := s.playerNamed(name)
	if p != nil {
		p.send(messages...)
	}
	return p != nil
}

// Find returns the id of the first object with a name, and where the server holds it to be.
func (s *Server) Find(name string) (id wire.ObjectID, at space.Position, found bool) {
	for _, o := range s.objects {
		if strings.EqualFold(o.name(), name) {
			return o.Object, o.at(), true
		}
	}
	return 0, space.Position{}, false
}

func (s *Server) playerNamed(name string) *player {
	for _, p := range s.players {
		if strings.EqualFold(p.name(), name) {
			return p
		}
	}
	return nil
}

func (s *Server) logf(format string, args ...any) {
	if s.config.Log != nil {
		s.config.Log(fmt.Sprintf(format, args...))
	}
}

// task is a function to run later. Assigning a new task replaces the pending one, so tasks never pile up.
type task struct {
	due time.Duration
	do  func()
}

func (t *task) pending() bool { return t.do != nil }

func (t *task) run(now time.Duration) {
	if do := t.do; do != nil && now >= t.due {
		t.do = nil
		do()
	}
}

func (s *Server) after(wait time.Duration, do func()) task { return task{s.now + wait, do} }

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
