package replay

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

func TestRecordings(t *testing.T) {
	w := openWorld(t, baked.World(t, worldtest.Demo(t)))
	for name, test := range map[string]func(*testing.T, *world.World){
		"replay as they were played": asPlayed, "move the player as it moved": asMoved, "hold several logins": severalLogins,
		"can be cut anywhere": cutAnywhere, "can be damaged anywhere": damagedAnywhere, "take no orders": noOrders,
		"survive a full disk": fullDisk, "keep each footstep": footsteps,
	} {
		t.Run(name, func(t *testing.T) { test(t, w) })
	}
}

func asPlayed(t *testing.T, w *world.World) {
	for seed, address := range []string{"127.0.0.1:9000", "[::1]:49152", "127.0.0.1:4001", "127.0.0.1:9000"} {
		bad := float64(seed) * 0.05
		s := newStudio(t, w, address, link.Faults{Seed: uint64(seed), Loss: bad, Duplicate: bad, Reorder: bad})
		s.tour()
		v := watch(t, w, must(Load(s.file, 0))).playOut(t, 1.0/60, nil)
		got := v.Session()
		same(t, "objects", census(got), census(s.Session))
		if !reflect.DeepEqual(v.heard, s.heard) {
			t.Errorf("with faults of %v the replay heard\n%v\nand the player\n%v", bad, v.heard, s.heard)
		}
		gap, drift := steer.Toward(got.Game.Player, s.game.Player).Len(), got.Game.Clock.Ticks+(s.now-frame-v.Length()).Seconds()-s.game.Clock.Ticks
		if gap > 0.01 || exact.Abs(drift) > 0.02 || got.Sheet.Abilities != s.Sheet.Abilities || got.Mode != s.Mode || v.Warning != "" {
			t.Errorf("with faults of %v the player ends %v m off and the clock %v s, in mode %v; %s", bad, gap, drift, got.Mode, v.Warning)
		}
		if data := must(os.ReadFile(s.file)); bytes.Contains(data, []byte(password)) || !bytes.Contains(data, []byte("wren")) {
			t.Error("the file has the password, or lacks the account")
		}
	}
}

func asMoved(t *testing.T, w *world.World) {
	s := newStudio(t, w, "127.0.0.1:9000", link.Faults{})
	s.tour()
	v := watch(t, w, must(Load(s.file, 0)))
	var worst, longest float32
	var previous space.Position
	var selected, airborne bool
	v.playOut(t, tick.Seconds(), func() {
		got := v.Session()
		if !got.InWorld() || got.InPortalSpace() {
			previous = space.Position{}
			return
		}
		if v.ticks%2 == 0 {
			worst = max(worst, steer.Toward(got.Game.Player, s.path[v.ticks/2]).Len())
		}
		if previous.Cell != 0 {
			longest = max(longest, steer.Toward(previous, got.Game.Player).Len())
		}
		previous, airborne = got.Game.Player, airborne || !got.Game.Status().Grounded
		selected = selected || got.Attacking && got.TargetHealth > 0 && got.Objects.Get(got.Selected).Name() == practice.Wolf
	})
	t.Logf("at most %v m from the live player, and %v m in a tick", worst, longest)
	if worst > 0.5 || longest > 0.3 || !selected || !airborne {
		t.Errorf("the player strayed by %v m and went %v m in a tick; fought: %v; jumped: %v", worst, longest, selected, airborne)
	}
}

func severalLogins(t *testing.T, w *world.World) {
	s := newStudio(t, w, "127.0.0.1:9000", link.Faults{})
	s.join()
	check(t, s.LogOff())
	s.await("the characters", func() bool { return s.State == online.Choosing })
	check(t, s.EnterAs("Wren"))
	s.arrive()
	s.Close()
	s.hold(game.Input{}, 10)
	s.dial("wrong")
	s.await("a refusal", func() bool { return s.State == online.Ended })
	s.hold(game.Input{}, 5)
	s.dial(password)
	s.await("the characters", func() bool { return s.State == online.Choosing })
	check(t, s.EnterAs("Wren"))
	s.arrive()
	s.hold(game.Input{}, 1)
	check(t, s.recorder.Close())

	v := watch(t, w, must(Load(s.file, 0)))
	first := v.playOut(t, tick.Seconds(), nil).sessions[0]
	same(t, "states", v.states, s.states)
	same(t, "objects", census(v.Session()), census(s.Session))
	if len(v.sessions) != 3 || !errors.Is(v.sessions[1].Problem, online.ErrPassword) || len(census(first)) > 0 || first.Problem != nil {
		t.Errorf("%d sessions, of which the first ended with %v and kept %v", len(v.sessions), first.Problem, census(first))
	}
	last, states := v.Session(), len(v.states)
	check(t, v.Seek(0))
	if len(census(last)) > 0 || len(v.states) != states || v.Session().State != online.Connecting {
		t.Errorf("going back kept %v and announced %v", census(last), v.states[states:])
	}
}

func shortRecording(t *testing.T, w *world.World) (data []byte, scratch string) {
	s := newStudio(t, w, "127.0.0.1:9000", link.Faults{})
	s.join()
	s.hold(game.Input{Forward: 1}, 0.2)
	return must(os.ReadFile(s.file)), filepath.Join(t.TempDir(), "scratch.pcap")
}

func cutAnywhere(t *testing.T, w *world.World) {
	data, file := shortRecording(t, w)
	check(t, os.WriteFile(file, data, 0o600))
	whole := watch(t, w, must(Load(file, 0))).playOut(t, 1, nil).trace()
	played, warned, cues := 0, 0, -1
	for size := len(data) - 1; size >= 0; size-- {
		check(t, os.Truncate(file, int64(size)))
		tape, err := Load(file, 0)
		if err != nil {
			if size > 1000 || !strings.Contains(err.Error(), file) || !errors.Is(err, ErrEmpty) && !errors.Is(err, capture.ErrFormat) {
				t.Fatalf("the first %d bytes give %v", size, err)
			}
			continue
		}
		if strings.Contains(tape.Warning, "cut short") {
			warned++
		}
		if len(tape.cues) != cues { // the others are the same tape
			got := watch(t, w, tape).playOut(t, 1, nil).trace()
			same(t, "trace", got, whole[:min(len(got), len(whole))])
			played, cues = played+1, len(tape.cues)
		}
	}
	if played < 10 || warned < len(data)*3/4 {
		t.Errorf("%d cuts of %d bytes were played, and %d had a warning", played, len(data), warned)
	}
}

func damagedAnywhere(t *testing.T, w *world.World) {
	data, file := shortRecording(t, w)
	random, g, played := rand.New(rand.NewPCG(1, 2)), newGame(t, w), 0
	for range 150 {
		damaged := bytes.Clone(data)
		for range 8 {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		check(t, os.WriteFile(file, damaged, 0o600))
		if tape, err := Load(file, 0); err == nil {
			d := must(NewDeck(g, tape, nil))
			d.Trace = func(c Change) { _ = c.String() }
			if err := d.Seek(time.Hour); err == nil && d.Done() {
				played++
			} else {
				t.Error(err)
			}
			d.Close()
		}
	}
	if played < 100 {
		t.Errorf("only %d damaged files were played", played)
	}
}

func noOrders(t *testing.T, w *world.World) {
	data, file := shortRecording(t, w)
	check(t, os.WriteFile(file, data, 0o600))
	v := watch(t, w, must(Load(file, 0))).playOut(t, 1, nil)
	s := v.Session()
	door := find(s, practice.Door).ID
	for i, err := range []error{s.Say("hello"), s.Use(door), s.Attack(door, wire.AttackLow, 1), s.SetCombat(true), s.LogOff(), s.EnterAs("Wren"), s.Step(game.Input{}, 1)} {
		if !errors.Is(err, online.ErrNotNow) {
			t.Errorf("order %d gives %v", i, err)
		}
	}
	before, eye := scene(s), s.Game.View.Eye
	s.Select(door)
	check(t, v.Step(camera.Adjustment{Right: 90}, 0.5))
	same(t, "a finished replay", scene(s), before)
	if s.Game.View.Eye.Sub(eye).Len() < 1 {
		t.Error("the camera stands still")
	}
	v.Speed = 0
	if v.Step(camera.Adjustment{}, 1) == nil {
		t.Error("a speed of 0 is taken")
	}
	v.Close()
	if s.State != online.Ended || len(census(s)) > 0 || v.Seek(0) == nil {
		t.Errorf("a closed deck is %s", s.State)
	}
}

// footsteps are raised once each, whether a frame has many ticks or none.
func footsteps(t *testing.T, w *world.World) {
	s := newStudio(t, w, "127.0.0.1:9000", link.Faults{})
	s.tour()
	tape := must(Load(s.file, 0))
	var counts [][2]int
	for _, dt := range []float64{1.0 / 60, 1.0 / 200, 0.1} {
		v, count := watch(t, w, tape), [2]int{}
		v.playOut(t, dt, func() {
			count[0] += len(v.game.Hooks())
			for o := range v.Session().Objects.All() {
				if o != v.Session().Objects.Player() {
					count[1] += len(o.Hooks())
				}
			}
		})
		counts = append(counts, count)
	}
	if len(slices.Compact(counts)) != 1 || counts[0][0] == 0 || counts[0][1] == 0 {
		t.Errorf("the player and the others raised %v hooks", counts)
	}
}

type smallDisk struct {
	bytes.Buffer
	room int
}

func (d *smallDisk) Write(data []byte) (int, error) {
	n, _ := d.Buffer.Write(data[:min(len(data), d.room-d.Len())])
	if n < len(data) {
		d.room *= 2 // and somebody makes room
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (*smallDisk) Close() error { return nil }

func fullDisk(t *testing.T, w *world.World) {
	s, disk := newStudio(t, w, "127.0.0.1:9000", link.Faults{}), &smallDisk{room: 2000}
	check(t, s.recorder.Close())
	s.recorder = record("full.pcap", disk)
	s.join()
	if first, second := s.recorder.Failure(), s.recorder.Failure(); !errors.Is(first, syscall.ENOSPC) || second != nil {
		t.Errorf("the failure is told as %v, and then as %v", first, second)
	}
	if err := s.recorder.Close(); !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "full.pcap") || disk.Len() != 2000 {
		t.Errorf("closing gives %v after %d bytes", err, disk.Len())
	}
}

func TestAFileIsNeverOverwritten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "precious.pcap")
	check(t, os.WriteFile(file, []byte("precious"), 0o600))
	if _, err := Create(file); !errors.Is(err, fs.ErrExist) || string(must(os.ReadFile(file))) != "precious" {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheServersTrafficIsRecorded(t *testing.T) {
	var network link.Network
	file, client, server := filepath.Join(t.TempDir(), "a.pcap"), netip.MustParseAddrPort("127.0.0.1:5000"), netip.MustParseAddrPort("127.0.0.1:9000")
	r := must(Create(file))
	socket := r.Tap(network.Listen(client), server)
	for _, from := range []string{"127.0.0.1:8999", "127.0.0.1:9000", "127.0.0.1:9001", "127.0.0.1:9002", "127.0.0.2:9000"} {
		check(t, network.Listen(netip.MustParseAddrPort(from)).Send(0, client, []byte("x")))
		socket.Receive(0)
	}
	check(t, r.Close())
	if c := must(capture.Open(file, capture.Options{Port: 9000})); c.Frames != 2 || time.Since(c.Datagrams[0].Time).Abs() > time.Hour {
		t.Errorf("got %+v", c)
	}
}
