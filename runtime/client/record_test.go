package client_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

const password = "open-sesame"

// studio is a practice server and one recorded player.
type studio struct {
	*rig
	*guest
	file string
	path []space.Position // the player's, after each tick
}

func newStudio(t *testing.T, dir string) *studio {
	t.Helper()
	s := &studio{rig: newRig(t, dir), file: filepath.Join(t.TempDir(), "play.pcap")}
	s.guest = newGuest(s.Offline(client.Options{Online: true}))
	s.Subscribe(func(e client.Event) {
		if _, ticks := e.(client.Tick); ticks {
			s.path = append(s.path, s.at())
		}
	})
	check(s.Record(s.file))
	return s
}

func (s *studio) logIn(password string) *client.Request {
	return s.guest.Do(client.Connect{Login: client.Login{Server: s.Address, Account: "wren", Password: password, Character: "Wren", Create: true}})
}

func (s *studio) watch() *viewer { return watch(s.t, s.Rig.World, s.file) }

// tour walks, jumps, talks, opens a door, takes a portal and fights.
func (s *studio) tour() {
	s.t.Helper()
	r, p := s.rig, s.guest
	r.finish(s.logIn(password), client.Completed, "")
	r.hold(p, client.Controls{Forward: -1, Turn: 1}, 1.5)
	r.hold(p, client.Controls{Forward: 1, Jump: true}, 0.6)
	r.hold(p, client.Controls{Forward: 1}, 0.5)
	r.Run(2 * time.Second)
	r.hold(p, client.Controls{Right: -1, Walk: true}, 1.5)
	r.Do(p.Say("Well met"))
	r.Do(p.Say("/wave"))
	r.Run(time.Second)
	r.finish(p.Do(client.Use{Object: p.find(practice.Door).ID}), client.Completed, "")
	r.Run(4 * time.Second)
	r.travel(p, "wolf")
	r.finish(p.Do(client.Attack{Object: p.find(practice.Wolf).ID, Height: wire.AttackHigh, Power: 0.8}), client.Completed, "")
	r.Run(5 * time.Second)
	r.hold(p, client.Controls{Forward: -1, Turn: -1}, 2)
	r.Run(4 * time.Second)
}

func TestRecordings(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, test := range map[string]func(*testing.T, string){
		"replay as they were played": asPlayed, "move the player as it moved": asMoved, "hold several logins": severalLogins,
		"can be cut anywhere": cutAnywhere, "can be damaged anywhere": damagedAnywhere, "take no orders": noOrders,
		"keep each footstep": footsteps, "seek from checkpoints": fromCheckpoints,
		"owe no time that the machine lacks": tooFast,
	} {
		t.Run(name, func(t *testing.T) { test(t, dir) })
	}
}

func asPlayed(t *testing.T, dir string) {
	for seed, address := range []string{"127.0.0.1:9000", "[::1]:49152", "127.0.0.1:4001", "127.0.0.1:9000"} {
		bad := float64(seed) * 0.05
		s := newStudio(t, dir)
		s.Address, s.Wrap = address, faulty(uint64(seed), bad)
		s.tour()
		v := s.watch().playOut(time.Second/60, nil)
		same(t, "objects", v.census(), s.census())
		same(t, "states", v.states(), s.states())
		same(t, "chat", v.lines, s.lines)
		same(t, "vitals", eventsOf[client.Vitals](v.guest), eventsOf[client.Vitals](s.guest))
		same(t, "kills", eventsOf[client.Killed](v.guest), eventsOf[client.Killed](s.guest))
		unrecorded := s.Time() - 2*client.TickLength - v.playback().Length
		gap, drift := client.Distance(v.at(), s.at()), v.Scene().Weather.Clock.Ticks+unrecorded.Seconds()-s.Scene().Weather.Clock.Ticks
		if gap > 0.01 || exact.Abs(drift) > 0.02 {
			t.Errorf("with faults of %v the player ends %v m off, and the clock %v s", bad, gap, drift)
		}
		if v.Abilities() != s.Abilities() || v.Combat() != s.Combat() || v.warnings != nil {
			t.Errorf("with faults of %v the replay ends with %+v, %+v and %v", bad, v.Abilities(), v.Combat(), v.warnings)
		}
		if data := must(os.ReadFile(s.file)); bytes.Contains(data, []byte(password)) || !bytes.Contains(data, []byte("wren")) {
			t.Error("the file has the password, or lacks the account")
		}
	}
}

func asMoved(t *testing.T, dir string) {
	s := newStudio(t, dir)
	s.tour()
	v := s.watch()
	var worst, longest float32
	var previous space.Position
	var selected, airborne bool
	v.playOut(replay.Tick, func() {
		if v.State() != client.Playing || v.Player().InPortalSpace {
			previous = space.Position{}
			return
		}
		if ticks := v.playback().Position / replay.Tick; ticks%2 == 0 {
			worst = max(worst, client.Distance(v.at(), s.path[ticks/2+1])) // the first tick only looked the server up
		}
		if previous.Cell != 0 {
			longest = max(longest, client.Distance(previous, v.at()))
		}
		previous, airborne = v.at(), airborne || !v.Player().Grounded
		selected = selected || v.Player().Attacking && v.Selection().Health > 0 && v.Selection().Name == practice.Wolf
	})
	t.Logf("at most %v m from the live player, and %v m in a tick", worst, longest)
	if worst > 0.5 || longest > 0.3 || !selected || !airborne {
		t.Errorf("the player strayed by %v m and went %v m in a tick; fought: %v; jumped: %v", worst, longest, selected, airborne)
	}
}

func severalLogins(t *testing.T, dir string) {
	s := newStudio(t, dir)
	s.finish(s.logIn(password), client.Completed, "")
	s.finish(s.guest.Do(client.EnterWorld{Name: "Wren"}), client.Completed, "")
	s.finish(s.guest.Do(client.Disconnect{}), client.Completed, "")
	s.Rig.Run(10 * time.Second)
	s.finish(s.logIn("wrong"), client.Refused, "password is wrong")
	s.Rig.Run(5 * time.Second)
	s.finish(s.logIn(password), client.Completed, "")
	s.Rig.Run(time.Second)

	v := s.watch().playOut(replay.Tick, nil)
	same(t, "states", v.states(), s.states())
	same(t, "objects", v.census(), s.census())
	if !slices.ContainsFunc(eventsOf[client.StateChanged](v.guest), func(e client.StateChanged) bool { return errors.Is(e.Err, client.ErrPassword) }) {
		t.Error("the replay does not show the wrong password")
	}
	v.seek(0)
	if len(v.census()) > 0 || v.State() != client.Connecting {
		t.Errorf("going back kept %v, and is %s", v.census(), v.State())
	}
}

func shortRecording(t *testing.T, dir string) (w *client.World, data []byte, scratch string) {
	s := newStudio(t, dir)
	s.finish(s.logIn(password), client.Completed, "")
	s.hold(s.guest, client.Controls{Forward: 1}, 0.2)
	return s.Rig.World, must(os.ReadFile(s.file)), filepath.Join(t.TempDir(), "scratch.pcap")
}

func cutAnywhere(t *testing.T, dir string) {
	w, data, file := shortRecording(t, dir)
	check(os.WriteFile(file, data, 0o600))
	whole := watch(t, w, file).playOut(time.Second, nil).trace()
	played, warned, cues := 0, 0, -1
	for size := len(data) - 1; size >= 0; size-- {
		check(os.Truncate(file, int64(size)))
		recording, err := replay.Load(file, 0)
		if err != nil {
			if size > 1000 || !strings.Contains(err.Error(), file) || !errors.Is(err, replay.ErrEmpty) && !errors.Is(err, capture.ErrFormat) {
				t.Fatalf("the first %d bytes give %v", size, err)
			}
			continue
		}
		if strings.Contains(recording.Warning, "cut short") {
			warned++
		}
		if len(recording.Cues) != cues { // the others are the same recording
			got := watch(t, w, file).playOut(time.Second, nil).trace()
			same(t, "trace", got, whole[:min(len(got), len(whole))])
			played, cues = played+1, len(recording.Cues)
		}
	}
	if played < 10 || warned < len(data)*3/4 {
		t.Errorf("%d cuts of %d bytes were played, and %d had a warning", played, len(data), warned)
	}
}

func damagedAnywhere(t *testing.T, dir string) {
	w, data, file := shortRecording(t, dir)
	random, played := rand.New(rand.NewPCG(1, 2)), 0
	for range 150 {
		damaged := bytes.Clone(data)
		for range 8 {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		check(os.WriteFile(file, damaged, 0o600))
		if _, err := replay.Load(file, 0); err != nil {
			continue
		}
		v := watch(t, w, file)
		v.seek(time.Hour)
		if v.playback().Ended {
			played++
		}
		check(v.Close())
	}
	if played < 100 {
		t.Errorf("only %d damaged files were played", played)
	}
}

func noOrders(t *testing.T, dir string) {
	w, data, file := shortRecording(t, dir)
	check(os.WriteFile(file, data, 0o600))
	v := watch(t, w, file).playOut(time.Second, nil)
	before, door := v.simulated(), v.find(practice.Door).ID
	for _, action := range []client.Action{
		client.Say{Line: "hello"}, client.Use{Object: door}, client.Attack{Object: door, Height: wire.AttackLow}, client.SetCombat{On: true},
		client.LogOff{}, client.EnterWorld{Name: "Wren"}, client.Select{Object: door}, client.Controls{Forward: 1}, client.Fly{On: true}, client.Disconnect{},
	} {
		if err := v.Do(action).Err(); !errors.Is(err, client.ErrNotNow) {
			t.Errorf("%T gives %v", action, err)
		}
	}
	v.step(time.Second)
	same(t, "a finished replay", v.simulated(), before)
	if err := v.Do(client.SetSpeed{}).Err(); !errors.Is(err, client.ErrInvalid) {
		t.Errorf("a speed of 0 gives %v", err)
	}
}

// footsteps are raised once each, whether a frame has many ticks or none.
func footsteps(t *testing.T, dir string) {
	s := newStudio(t, dir)
	s.tour()
	var counts []map[bool]int
	for _, dt := range []time.Duration{time.Second / 60, time.Second / 200, time.Second / 10} {
		v, count := s.watch(), map[bool]int{}
		v.playOut(dt, func() {
			for o := range v.Scene().Objects.All() {
				count[o == v.self()] += len(o.Hooks())
			}
		})
		counts = append(counts, count)
	}
	if len(slices.CompactFunc(counts, maps.Equal)) != 1 || counts[0][true] == 0 || counts[0][false] == 0 {
		t.Errorf("the player (true) and the others raised %v hooks", counts)
	}
}

// crowd has the server tell of many copies of the wolf around the player, and returns a function that moves some of them.
func crowd(r *clienttest.Rig, p *guest, count int) (shuffle func()) {
	wolf, centre, random := p.find(practice.Wolf), p.at(), rand.New(rand.NewPCG(5, 6))
	spot := func() space.Position {
		at := centre
		at.Origin = at.Origin.Add(mgl32.Vec3{8 * random.Float32(), 8 * random.Float32(), 0})
		return at
	}
	const firstID = 0x7F000000
	for i := range count {
		create := &wire.ObjectCreate{Object: firstID + wire.ObjectID(i), Weenie: wolf.Weenie, Model: wolf.Model, Physics: wolf.Physics}
		create.Physics.Position, create.Physics.Stamps = spot(), wire.ObjectStamps{}
		r.Server.Send("Wren", create)
	}
	var stamp wire.Stamp
	return func() {
		stamp++
		for range count / 10 {
			r.Server.Send("Wren", &wire.UpdatePosition{Object: firstID + wire.ObjectID(random.IntN(count)), Position: spot(), PositionStamp: stamp, Flags: wire.PositionGrounded})
		}
	}
}

func fromCheckpoints(t *testing.T, dir string) {
	s := newStudio(t, dir)
	s.tour()
	s.travel(s.guest, "village")
	s.Rig.Run(time.Minute) // until there is another wolf
	shuffle := crowd(s.Rig, s.guest, 100)
	for second := range 200 {
		shuffle()
		s.hold(s.guest, client.Controls{Forward: 1, Turn: 1}, 1)
		if second == 100 {
			s.travel(s.guest, "dungeon")
		}
	}

	v, heard := s.watch(), new(model)
	v.Subscribe(heard.hear(t))
	type moment struct {
		at      time.Duration
		census  []string
		player  client.Player
		combat  client.Combat
		objects int
	}
	var moments []moment
	v.playOut(13*time.Second, func() {
		moments = append(moments, moment{v.playback().Position, v.census(), v.Player(), v.Combat(), len(v.Objects())})
	})
	for i, m := range slices.Backward(moments) {
		v.lines = nil
		v.seek(m.at)
		same(t, fmt.Sprint("the objects at ", m.at), v.census(), m.census)
		if p := v.Player(); p.Vitals != m.player.Vitals || client.Distance(p.Position, m.player.Position) > 0.5 || v.Combat() != m.combat {
			t.Errorf("at %v there is %+v and %+v, not %+v and %+v", m.at, p, v.Combat(), m.player, m.combat)
		}
		if len(heard.objects) != m.objects || heard.vitals != m.player.Vitals {
			t.Errorf("at %v a subscriber knows %d objects of %d, and %+v", m.at, len(heard.objects), m.objects, heard.vitals)
		}
		if i == len(moments)-2 && v.heard("Well met") {
			t.Error("a step back played the recording from its start")
		}
	}
}

// A message that takes longer than a whole step may take stands for a slow machine.
func tooFast(t *testing.T, dir string) {
	s := newStudio(t, dir)
	s.tour()
	v := &viewer{guest: newGuest(must(s.Rig.World.NewClient(client.Options{Online: true}))), t: t}
	defer func() { s.Rig.Do(v.Close()) }()
	must(v.Replay(s.file, client.ReplayOptions{Played: func(int) { time.Sleep(60 * time.Millisecond) }}))
	s.Rig.Do(v.Do(client.SetSpeed{Speed: client.MaxSpeed}).Err())
	s.Rig.Do(v.Step(time.Second))
	reached := v.playback()
	if reached.Ended {
		t.Fatal("one step played all that was due, however long that took")
	}
	s.Rig.Do(v.Do(client.SetSpeed{Speed: 1}).Err())
	s.Rig.Do(v.Step(client.TickLength))
	if played := v.playback().Position - reached.Position; played > 2*client.TickLength {
		t.Errorf("the next step of one tick played %v", played)
	}

	seek := v.Do(client.Seek{To: reached.Length})
	s.Rig.Do(v.Step(client.TickLength))
	seek.Cancel()
	if p := v.playback(); seek.Outcome() != client.Interrupted || p.Seeking || p.Ended {
		t.Errorf("a seek that was cancelled after a step is %v, and the replay %+v", seek.Outcome(), p)
	}
}

// The recording is of a player who runs in circles among 100 creatures, of which ten move each second.
func BenchmarkStepBackInThreeHours(b *testing.B) {
	r, file := clienttest.New(b, baked.World(b, worldtest.Demo(b))), filepath.Join(b.TempDir(), "long.pcap")
	p := newGuest(r.Offline(client.Options{Online: true}))
	r.Do(p.Record(file))
	r.Do(p.Connect(b.Context(), clienttest.Login("Wren")))
	r.Await("entering", func() bool { return p.Player().Ready })
	shuffle := crowd(r, p, 100)
	r.Do(p.Move(client.Controls{Forward: 1, Turn: 1}))
	for range 3 * 60 * 60 {
		shuffle()
		r.Run(time.Second)
	}
	v := watch(b, r.World, file)
	v.seek(3 * time.Hour)
	var longest time.Duration
	for b.Loop() {
		began := time.Now()
		v.seek(v.playback().Position - 10*time.Second)
		longest = max(longest, time.Since(began))
	}
	b.ReportMetric(longest.Seconds(), "longest-s")
}
