package online

import (
	"cmp"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// Watcher plays a recording into a session, which follows what both sides said, sends nothing and takes no orders.
type Watcher struct{ Session *Session }

// watch is the state of a session that follows a recording.
type watch struct {
	made bool // a character has just been
	puppet
}

// Watch starts a session for a recorded connection, and takes over the game's player.
func Watch(g *game.Game, server netip.AddrPort) (Watcher, error) {
	s, err := newSession(g, server)
	if err == nil {
		s.watch = new(watch)
		g.SetAbilities(movement.Abilities{})
	}
	return Watcher{s}, err
}

// Watching reports whether the session follows a recording.
func (s *Session) Watching() bool { return s.watch != nil }

func errWatching() error { return fmt.Errorf("%w, since this is a replay", ErrNotNow) }

// Hear takes the next message of either side.
func (w Watcher) Hear(direction wire.Direction, data []byte) wire.Message {
	s := w.Session
	if s.State == Ended {
		return nil
	}
	switch m := s.decode(direction, data); {
	case m == nil:
	case direction == wire.ToServer:
		s.overhear(m)
		return m
	default:
		if create, ok := m.(*wire.PlayerCreate); ok && !s.InWorld() {
			s.enterWith(create.Object) // in case the recording lacks the request
		}
		s.handle(m)
		return m
	}
	return nil
}

// overhear does to the session what the recorded client's sending a message did to it.
func (s *Session) overhear(message wire.Message) {
	switch m := message.(type) {
	case *wire.CharacterCreate:
		s.leaveLobbyFor(Creating)
	case *wire.CharacterEnterWorldRequest:
		s.leaveLobbyFor(Entering)
	case *wire.CharacterEnterWorld:
		s.enterWith(m.Character)
	case *wire.CharacterLogOff:
		if s.State == Playing {
			s.become(LoggingOff)
		}
	case *wire.LoginComplete:
		if s.inPortal {
			s.arrive()
		}
	case *wire.QueryHealth:
		s.showSelection(m.Target)
	case *wire.TargetedMeleeAttack:
		s.showSelection(m.Target)
		s.Attacking = s.Selected != 0
	case *wire.CancelAttack:
		s.Attacking = false
	default:
		s.overhearMove(message)
	}
}

func (s *Session) showSelection(id wire.ObjectID) {
	if s.Objects.Get(id) == nil {
		id = 0
	}
	if id != s.Selected {
		s.Selected, s.TargetHealth = id, 0
	}
}

func (s *Session) leaveLobbyFor(state State) {
	if s.InWorld() || s.State == state {
		return
	}
	if s.State == Connecting && s.listed {
		s.become(Choosing)
	}
	s.Problem, s.watch.made = nil, false
	s.become(state)
}

func (s *Session) enterWith(character wire.ObjectID) {
	if !s.InWorld() {
		s.character = character
		s.leaveLobbyFor(Entering)
	}
}

// Resume puts a plain human in the world, for a recording that began when its player was already there.
func (w Watcher) Resume(player wire.ObjectID, at space.Position, stamps wire.PlayerStamps) {
	s := w.Session
	s.enterWith(player)
	s.Objects.SetPlayer(player)
	tables := appearance.HumanTables()
	wardrobe, err := appearance.OpenWardrobe(s.Game.World.Cache, physics.PlayerSetup)
	s.note(err)
	if err == nil {
		tables = wardrobe.Tables()
	}
	s.note(s.Objects.Apply(&wire.ObjectCreate{
		Object: player, Weenie: wire.WeenieDesc{Name: "Player", Type: wire.ItemCreature, Flags: wire.DescriptionPlayer},
		Physics: wire.PhysicsDesc{
			Setup: physics.PlayerSetup, MotionTable: tables.Motions, SoundTable: tables.Sounds, ScriptTable: tables.Scripts, Position: at,
			Stamps: wire.ObjectStamps{
				Instance: stamps.Instance, ServerControl: stamps.ServerControl, Teleport: stamps.Teleport, ForcePosition: stamps.ForcePosition,
			},
		},
	}))
	if s.inPortal {
		s.arrive()
	}
}

// Advance lets time pass, but for the camera. Hooks pile up until ClearHooks. An error is about the cache.
func (w Watcher) Advance(by time.Duration) error {
	s, dt := w.Session, by.Seconds()
	s.now += by
	s.waitInLobby()
	if s.watch.made && s.State == Creating {
		s.watch.made = false
		s.become(Choosing)
	}
	s.note(s.Game.Advance(s.mimic(dt), dt))
	s.catchUp()
	err := s.Objects.Continue(dt, s.Game.Player)
	err, s.failure = cmp.Or(s.failure, err), nil
	return err
}

// ClearHooks begins a frame.
func (w Watcher) ClearHooks() {
	w.Session.Game.ClearHooks()
	w.Session.Objects.ClearHooks()
}

// Disconnect ends the session as one side did.
func (w Watcher) Disconnect(direction wire.Direction) {
	if direction == wire.ToClient {
		w.Session.end(link.ErrDisconnected)
	}
	w.Session.Close()
}

// Discard ends the session without announcing a state, since in the recording it goes on.
func (w Watcher) Discard() {
	if s := w.Session; s.State != Ended {
		s.State = Ended
		s.leaveWorld()
	}
}

// CompareDats says how the dats that a recorded client had differ from a cache's, or returns "".
func CompareDats(c *cache.Cache, recorded []wire.DatIterations) string {
	var differences []string
	for _, dat := range reported() {
		ours, baked := c.Iterations[dat.Key]
		for _, theirs := range recorded {
			if baked && theirs.File == dat.Value && theirs.Total != max(0, ours.Current) {
				differences = append(differences, fmt.Sprintf("%s is at iteration %d and not %d", dat.Key, ours.Current, theirs.Total))
				break
			}
		}
	}
	if differences == nil {
		return ""
	}
	return fmt.Sprintf("the cache was baked from other dats than the recording was made with (%s), so things may be missing or misplaced; %s",
		strings.Join(differences, ", "), rebake)
}
