package client_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// ace is the two captures, and the dats that ACE ran on.
type ace struct {
	world *client.World
	a, b  string
}

func openACE(t testing.TB) ace {
	dir := conformance.Dir(t, "ace")
	return ace{clienttest.New(t, baked.Dats(t, dir)).World, filepath.Join(dir, "player-a.pcap"), filepath.Join(dir, "player-b.pcap")}
}

func TestACEsCaptures(t *testing.T) {
	a := openACE(t)
	for name, test := range map[string]func(*testing.T){
		"play to their end": a.toTheEnd, "give one trace": a.oneTrace, "seek as they play": a.seeks,
		"play from the middle": a.fromTheMiddle, "play the first of two clients": a.firstOfTwo, "warn of other dats": a.otherDats,
	} {
		t.Run(name, test)
	}
}

func (a ace) toTheEnd(t *testing.T) {
	const connecting, choosing, entering, playing, loggingOff, ended = client.Connecting, client.Choosing, client.Entering, client.Playing, client.LoggingOff, client.Disconnected
	for file, want := range map[string]struct {
		states   []client.State
		arrivals int
		traced   []string
	}{
		a.a: {[]client.State{connecting, choosing, entering, playing, loggingOff, choosing, entering, playing, loggingOff, choosing, ended}, 4, []string{
			`3.851 #29 SetState 0x50000001 "Wren Tallow" updated: state 0x00404410 -> 0x00400408`,
			`4.165 #33 UpdatePosition 0x50000001 "Wren Tallow" unchanged`,
			`6.519 #36 ObjectCreate 0x50000003 "Bram Oakhollow" created: name "Bram Oakhollow"; class 1;`,
			`10.528 #47 UpdatePosition 0x50000001 "Wren Tallow" updated: origin [126,96,40.005] -> [126,104.02273,40.005]`,
			`39.529 #212 UpdateMotion 0x7A9B4001 "Plank Door" updated: forward 12 -> 11`,
			`59.407 #308 UpdateHealth 0x7A9B4003 "Bogling" updated: health_share 0 -> 1`,
			`75.407 #418 ObjectDelete 0x7A9B4003 "Bogling" deleted`,
		}},
		a.b: {[]client.State{connecting, choosing, entering, choosing, entering, playing, loggingOff, choosing, ended}, 2, []string{
			`45.060 #165 ParentEvent 0x80000006 waiting`,
			`45.060 #165 ParentEvent 0x80000006 "Practice Blade" stale`,
			`107.900 0x50000001 "Wren Tallow" forgotten`,
			`115.500 0x50000001 "Wren Tallow" remembered`,
			`145.118 #394 PrivateUpdateAttribute2ndLevel 0x50000003 "Bram Oakhollow" updated: health 35 -> 0`,
		}},
	} {
		v := watch(t, a.world, file).playOut(time.Second, nil)
		same(t, "states", v.states(), want.states)
		if arrivals := len(eventsOf[client.Teleported](v.guest)); arrivals != want.arrivals || v.WorldName() != "Fenmarch" {
			t.Errorf("%s: %d arrivals in %q", file, arrivals, v.WorldName())
		}
		if v.problem != nil || v.wasGarbled() || v.warnings != nil {
			t.Errorf("%s: %v; %v; %q", file, v.problem, v.warnings, v.lines)
		}
		trace := strings.Join(strings.Fields(v.traced.String()), " ")
		for _, line := range want.traced {
			if !strings.Contains(trace, line) {
				t.Errorf("%s: the trace lacks %s", file, line)
			}
		}
		a.restsWhereReported(t, file)
	}
}

// restsWhereReported looks at the player after each report that is followed by two seconds of standing.
func (a ace) restsWhereReported(t *testing.T, file string) {
	v, rests := watch(t, a.world, file), 0
	var report *wire.AutonomousPosition
	var since time.Duration
	moving := false
	for _, c := range must(replay.Load(file, 0)).Cues {
		if report != nil && !moving && c.At > since+2*time.Second {
			v.seek(since + 2*time.Second)
			if gap := client.Distance(v.at(), report.Position); gap > 0.05 {
				t.Errorf("%s: at %v the player is at %v and not %v", file, v.playback().Position, v.at(), report.Position)
			}
			report, rests = nil, rests+1
		}
		if c.Message == nil {
			continue
		}
		switch m := must(wire.Decode(c.Direction, c.Message.Data)).(type) {
		case *wire.AutonomousPosition:
			report, since = m, c.At
		case *wire.MoveToState:
			report, since, moving = &wire.AutonomousPosition{Position: m.Position}, c.At, m.State.Forward|m.State.Sidestep|m.State.Turn != 0
		case *wire.Jump, *wire.PlayerTeleport, *wire.Use, *wire.TargetedMeleeAttack:
			report = nil
		}
	}
	t.Log(rests, "rests")
	if rests == 0 {
		t.Errorf("%s has no rests", file)
	}
}

func (a ace) oneTrace(t *testing.T) {
	want := watch(t, a.world, a.a).playOut(time.Second/60, nil).trace()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed, threads := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(threads)
		v, random, wentBack := watch(t, a.world, a.a), rand.New(rand.NewPCG(uint64(seed), 0)), false
		for !v.playback().Ended {
			v.Do(client.SetSpeed{Speed: []float64{0.25, 1, 3, 16}[random.IntN(4)]})
			v.Do(client.Pause{On: random.IntN(9) == 0})
			v.step(time.Duration(random.Int64N(int64(time.Second / 10))))
			if random.IntN(150) == 0 {
				by := time.Duration(random.NormFloat64() * float64(10*time.Second))
				v.seek(v.playback().Position + by)
				wentBack = wentBack || by < 0
			}
		}
		same(t, fmt.Sprint("the trace with seed ", seed), v.trace(), want)
		if !wentBack {
			t.Error("there was no seek backwards")
		}
	}
}

func (a ace) seeks(t *testing.T) {
	straight, seeker := watch(t, a.world, a.a), watch(t, a.world, a.a)
	scenes := map[time.Duration][]string{}
	var times []time.Duration
	straight.playOut(replay.Tick, func() {
		if at := straight.playback().Position; at%(701*replay.Tick) == 0 {
			scenes[at], times = straight.simulated(), append(times, at)
		}
	})
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(times), func(i, j int) { times[i], times[j] = times[j], times[i] })
	for _, at := range times {
		seeker.seek(at)
		if p := seeker.playback(); p.Position != at || p.Seeking {
			t.Errorf("a seek to %v ends as %+v", at, p)
		}
		same(t, fmt.Sprint("the scene at ", at), seeker.simulated(), scenes[at])
	}
	seeker.seek(time.Hour)
	if p := seeker.playback(); !p.Ended || p.Position != p.Length || len(times) < 10 {
		t.Errorf("after %d seeks, one past the end ends as %+v", len(times), p)
	}
	seeker.seek(-time.Hour)
	seeker.Do(client.SetSpeed{Speed: 0.5})
	for range 300 {
		seeker.step(10 * time.Millisecond)
	}
	seeker.Do(client.Pause{On: true})
	seeker.step(time.Second)
	if at := seeker.playback().Position; (at - 1500*time.Millisecond).Abs() > replay.Tick {
		t.Errorf("3 s at half the speed end at %v", at)
	}
}

func rewrite(t testing.TB, datagrams []capture.Datagram) string {
	path := filepath.Join(t.TempDir(), "rewritten.pcap")
	file := must(os.Create(path))
	w := must(capture.NewWriter(file))
	for _, d := range datagrams {
		check(w.Write(d.Time, d.From, d.To, d.Data))
	}
	check(file.Close())
	return path
}

func (a ace) fromTheMiddle(t *testing.T) {
	whole, part := watch(t, a.world, a.a), watch(t, a.world, rewrite(t, must(capture.Open(a.a, capture.Options{})).Datagrams[100:]))
	whole.seek(whole.playback().Length - part.playback().Length + 20*time.Second)
	part.seek(20 * time.Second)
	if gap := client.Distance(part.at(), whole.at()); part.State() != client.Playing || part.Player().ID != 0x50000001 || part.self().Figure() == nil || gap > 1 {
		t.Errorf("the client is %s, with the player %v m off", part.State(), gap)
	}
	whole.playOut(time.Second, nil)
	part.playOut(time.Second, nil)
	same(t, "states", part.states()[1:], whole.states()[2:])
	same(t, "chat", part.lines, whole.lines[len(whole.lines)-len(part.lines):])
}

func (a ace) firstOfTwo(t *testing.T) {
	both := slices.Concat(must(capture.Open(a.a, capture.Options{})).Datagrams, must(capture.Open(a.b, capture.Options{})).Datagrams)
	slices.SortStableFunc(both, func(x, y capture.Datagram) int { return x.Time.Compare(y.Time) })
	got, want := watch(t, a.world, rewrite(t, both)).playOut(time.Second, nil), watch(t, a.world, a.a).playOut(time.Second, nil)
	same(t, "chat", got.lines, want.lines)
	same(t, "states", got.states(), want.states())
	if len(got.trace()) != len(want.trace()) {
		t.Errorf("there were %d changes and not %d", len(got.trace()), len(want.trace()))
	}
}

func (a ace) otherDats(t *testing.T) {
	v := watch(t, clienttest.New(t, baked.World(t, worldtest.Village(t))).World, a.b).playOut(time.Second, nil)
	if arrivals := len(eventsOf[client.Teleported](v.guest)); !strings.Contains(fmt.Sprint(v.warnings), "cell is at iteration 1 and not 982") || arrivals != 2 {
		t.Errorf("%d arrivals, with the warnings %v", arrivals, v.warnings)
	}
}

func BenchmarkSeekThroughThreeMinutes(b *testing.B) {
	a := openACE(b)
	v := watch(b, a.world, a.a)
	for b.Loop() {
		v.seek(0)
		v.seek(time.Hour)
	}
}
