package replay

import (
	"encoding/json"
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
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// ace is the two captures, and the dats that ACE ran on.
type ace struct {
	world *world.World
	a, b  string
}

func openACE(t testing.TB) ace {
	dir := conformance.Dir(t, "ace")
	return ace{openWorld(t, baked.Dats(t, dir)), filepath.Join(dir, "player-a.pcap"), filepath.Join(dir, "player-b.pcap")}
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
	const choosing, creating, entering, playing, loggingOff, ended = online.Choosing, online.Creating, online.Entering, online.Playing, online.LoggingOff, online.Ended
	for file, want := range map[string]struct {
		states   []online.State
		arrivals int
		traced   []string
	}{
		a.a: {[]online.State{choosing, creating, choosing, entering, playing, loggingOff, choosing, entering, playing, loggingOff, choosing, ended}, 4, []string{
			`3.851 #29 SetState 0x50000001 "Wren Tallow" updated: state 0x00404410 -> 0x00400408`,
			`4.165 #33 UpdatePosition 0x50000001 "Wren Tallow" unchanged`,
			`6.519 #36 ObjectCreate 0x50000003 "Bram Oakhollow" created: name "Bram Oakhollow"; class 1;`,
			`10.528 #47 UpdatePosition 0x50000001 "Wren Tallow" updated: origin [126,96,40.005] -> [126,104.02273,40.005]`,
			`39.529 #212 UpdateMotion 0x7A9B4001 "Plank Door" updated: forward 12 -> 11`,
			`59.407 #308 UpdateHealth 0x7A9B4003 "Bogling" updated: health_share 0 -> 1`,
			`75.407 #418 ObjectDelete 0x7A9B4003 "Bogling" deleted`,
		}},
		a.b: {[]online.State{choosing, creating, choosing, creating, choosing, entering, playing, loggingOff, choosing, ended}, 2, []string{
			`45.060 #165 ParentEvent 0x80000006 waiting`,
			`45.060 #165 ParentEvent 0x80000006 "Practice Blade" stale`,
			`107.900 0x50000001 "Wren Tallow" forgotten`,
			`115.500 0x50000001 "Wren Tallow" remembered`,
			`145.118 #394 PrivateUpdateAttribute2ndLevel 0x50000003 "Bram Oakhollow" updated: health 35 -> 0`,
		}},
	} {
		v := watch(t, a.world, must(Load(file, 0))).playOut(t, 1, nil)
		same(t, "states", v.states, want.states)
		if s := v.Session(); v.arrivals != want.arrivals || s.Problem != nil || s.Garbled > 0 || s.World != "Fenmarch" || v.Warning != "" {
			t.Errorf("%s: %d arrivals in %q, %d garbled; %v; %s", file, v.arrivals, s.World, s.Garbled, s.Problem, v.Warning)
		}
		trace := strings.Join(strings.Fields(strings.Join(v.trace(), "|")), " ")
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
	v, rests := watch(t, a.world, must(Load(file, 0))), 0
	var report *wire.AutonomousPosition
	var since time.Duration
	moving := false
	for _, c := range v.tape.cues {
		if report != nil && !moving && c.at > since+2*time.Second {
			check(t, v.Seek(since+2*time.Second))
			if gap := steer.Toward(v.game.Player, report.Position).Len(); gap > 0.05 {
				t.Errorf("%s: at %v the player is at %v and not %v", file, v.Position(), v.game.Player, report.Position)
			}
			report, rests = nil, rests+1
		}
		if c.message == nil {
			continue
		}
		switch m := decode(c.message).(type) {
		case *wire.AutonomousPosition:
			report, since = m, c.at
		case *wire.MoveToState:
			report, since, moving = &wire.AutonomousPosition{Position: m.Position}, c.at, m.State.Forward|m.State.Sidestep|m.State.Turn != 0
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
	tape := must(Load(a.a, 0))
	want := watch(t, a.world, tape).playOut(t, 1.0/60, nil).trace()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed, threads := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(threads)
		v, random := watch(t, a.world, tape), rand.New(rand.NewPCG(uint64(seed), 0))
		for !v.Done() {
			v.Speed, v.Paused = []float64{0.25, 1, 3, 16}[random.IntN(4)], random.IntN(9) == 0
			check(t, v.Step(camera.Adjustment{Right: 3, Notches: random.NormFloat64()}, random.Float64()/10))
			if random.IntN(150) == 0 {
				check(t, v.Seek(v.Position()+time.Duration(random.NormFloat64()*float64(10*time.Second))))
			}
		}
		same(t, fmt.Sprint("the trace with seed ", seed), v.trace(), want)
		if len(v.sessions) < 2 {
			t.Error("there was no seek backwards")
		}
	}
}

func (a ace) seeks(t *testing.T) {
	tape := must(Load(a.a, 0))
	straight, seeker := watch(t, a.world, tape), watch(t, a.world, tape)
	scenes := map[time.Duration][]string{}
	var times []time.Duration
	straight.playOut(t, tick.Seconds(), func() {
		at := straight.Position()
		if straight.ticks%701 == 0 {
			scenes[at], times = scene(straight.Session()), append(times, at)
		}
	})
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(times), func(i, j int) { times[i], times[j] = times[j], times[i] })
	seeker.Trace = func(Change) {
		if !seeker.Seeking() {
			t.Error("the deck does not say that it seeks")
		}
	}
	for _, at := range times {
		check(t, seeker.Seek(at))
		if seeker.Position() != at || seeker.Seeking() {
			t.Errorf("a seek to %v ends at %v", at, seeker.Position())
		}
		same(t, fmt.Sprint("the scene at ", at), scene(seeker.Session()), scenes[at])
	}
	check(t, seeker.Seek(time.Hour))
	if !seeker.Done() || seeker.Position() != seeker.Length() || len(times) < 10 {
		t.Errorf("a seek past the end stops at %v of %v", seeker.Position(), seeker.Length())
	}
	check(t, seeker.Seek(-time.Hour))
	seeker.Trace, seeker.Speed = nil, 2
	for range 300 {
		check(t, seeker.Step(camera.Adjustment{}, 0.01))
	}
	seeker.Paused = true
	check(t, seeker.Step(camera.Adjustment{}, 1))
	if (seeker.Position() - 6*time.Second).Abs() > tick {
		t.Errorf("3 s at twice the speed end at %v", seeker.Position())
	}
}

func rewrite(t *testing.T, datagrams []capture.Datagram) *Tape {
	path := filepath.Join(t.TempDir(), "rewritten.pcap")
	file := must(os.Create(path))
	w := must(capture.NewWriter(file))
	for _, d := range datagrams {
		check(t, w.Write(d.Time, d.From, d.To, d.Data))
	}
	check(t, file.Close())
	return must(Load(path, 0))
}

func (a ace) fromTheMiddle(t *testing.T) {
	whole, part := watch(t, a.world, must(Load(a.a, 0))), watch(t, a.world, rewrite(t, must(capture.Open(a.a, capture.Options{})).Datagrams[100:]))
	check(t, whole.Seek(whole.Length()-part.Length()+20*time.Second))
	check(t, part.Seek(20*time.Second))
	s := part.Session()
	if gap := steer.Toward(s.Game.Player, whole.game.Player).Len(); s.State != online.Playing || s.Objects.Player().ID != 0x50000001 || s.Game.Figure() == nil || gap > 1 {
		t.Errorf("the session is %s, with the player %v m off", s.State, gap)
	}
	whole.playOut(t, 1, nil)
	part.playOut(t, 1, nil)
	same(t, "states", part.states, whole.states[3:])
	same(t, "chat", part.lines, whole.lines[len(whole.lines)-len(part.lines):])
}

func (a ace) firstOfTwo(t *testing.T) {
	both := slices.Concat(must(capture.Open(a.a, capture.Options{})).Datagrams, must(capture.Open(a.b, capture.Options{})).Datagrams)
	slices.SortStableFunc(both, func(x, y capture.Datagram) int { return x.Time.Compare(y.Time) })
	got, want := watch(t, a.world, rewrite(t, both)).playOut(t, 1, nil), watch(t, a.world, must(Load(a.a, 0))).playOut(t, 1, nil)
	same(t, "chat", got.lines, want.lines)
	if len(got.sessions) != 1 || len(got.changes) != len(want.changes) {
		t.Errorf("%d sessions made %d changes and not %d", len(got.sessions), len(got.changes), len(want.changes))
	}
}

func (a ace) otherDats(t *testing.T) {
	tape := must(Load(a.b, 0))
	tape.dats[slices.IndexFunc(tape.dats, func(d wire.DatIterations) bool { return d.File == wire.CellDat() })].Total++
	if v := watch(t, a.world, tape).playOut(t, 1, nil); !strings.Contains(v.Warning, "(cell is at iteration 982 and not 983)") || v.arrivals != 2 {
		t.Errorf("%d arrivals, with the warning %q", v.arrivals, v.Warning)
	}
}

func TestAChangeAsTextAndJSON(t *testing.T) {
	c := Change{1.5, 7, "UpdateObject", 0x50000001, "Wren\x1b[2J", "updated", differences(
		[]value{{"name", "a"}, {"wielder", wire.ObjectID(0)}, {"origin", [3]float32{1, 2, 3}}, {"burden", 5}},
		[]value{{"name", "b\u009b\u202e\n"}, {"wielder", wire.ObjectID(9)}, {"origin", [3]float32{1, 2, 3.5}}, {"burden", 5}})}
	if got := c.String(); strings.ContainsAny(got, "\x1b\u009b\u202e\n") || !strings.HasSuffix(got, "; wielder 0x00000000 -> 0x00000009; origin [1,2,3] -> [1,2,3.5]") {
		t.Errorf("got %q", got)
	}
	c.Name, c.Fields = "Wren", c.Fields[2:]
	const want = `{"time":1.5,"frame":7,"message":"UpdateObject","object":"0x50000001","name":"Wren","outcome":"updated","fields":[{"name":"origin","old":[1,2,3],"new":[1,2,3.5]}]}`
	if got := string(must(json.Marshal(c))); got != want {
		t.Errorf("got %s", got)
	}
}

func BenchmarkSeekThroughThreeMinutes(b *testing.B) {
	a := openACE(b)
	d := must(NewDeck(newGame(b, a.world), must(Load(a.a, 0)), nil))
	for b.Loop() {
		check(b, d.Seek(0))
		check(b, d.Seek(d.Length()))
	}
}
