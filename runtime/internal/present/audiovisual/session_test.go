//go:build cgo

package audiovisual_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/console"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

// record plays a little of everything on the practice server, and returns the world and the recording's file.
func record(f *testing.F) (*client.World, string) {
	r, path := clienttest.New(f, baked.World(f, worldtest.Demo(f))), filepath.Join(f.TempDir(), "wren.pcap")
	bram, wren := r.Join("Bram"), r.Offline(client.Options{})
	r.Do(wren.Record(path))
	r.Do(wren.Connect(f.Context(), clienttest.Login("Wren")))
	r.Await("entering", func() bool { return wren.Player().Ready })
	r.Do(bram.Move(client.Controls{Forward: 1, Turn: 1}))
	r.Do(bram.Jump(0.3))
	r.Do(bram.Say("/tell Wren, hello"))
	r.Do(wren.Use(r.Find(wren, practice.Door).ID))
	r.Run(3 * time.Second)
	r.Server.Fog(wire.EnvironRedFog)
	r.Server.Send("Wren", &wire.VectorUpdate{Object: r.Find(wren, practice.Door).ID, Velocity: mgl32.Vec3{1, 2, 3}, Omega: mgl32.Vec3{0, 0, 1}, VectorStamp: 1})
	r.Do(bram.Close())
	r.Clients = r.Clients[1:]
	r.Travel(wren, "wolf")
	r.Do(wren.Attack(r.Find(wren, practice.Wolf).ID, wire.AttackLow, 1))
	r.Run(5 * time.Second)
	r.Travel(wren, "dungeon")
	r.Do(wren.Close())
	return r.World, path
}

// witness is a client with all that a window adds to it but OpenGL, and with both of the console's outputs.
type witness struct {
	*client.Client
	t          *testing.T
	network    *link.Dialer
	eye        *viewpoint.Viewpoint
	av         *audiovisual.System
	text, json bytes.Buffer
}

func newWitness(t *testing.T, w *client.World, hears bool) *witness {
	t.Helper()
	network := &link.Dialer{Resolve: link.Resolve, Sleep: func() time.Duration { return time.Minute }}
	c, err := w.NewClient(client.Options{Online: true, Network: network})
	if err != nil {
		t.Fatal(err)
	}
	v := &witness{Client: c, t: t, network: network, eye: viewpoint.New(c.Scene())}
	t.Cleanup(func() { v.do(c.Close()) })
	var options audiovisual.Options
	if hears { // which takes most of the time
		options.Recording = filepath.Join(t.TempDir(), "heard.wav")
	}
	v.av, err = audiovisual.New(c, v.eye, options)
	v.do(err)
	t.Cleanup(func() { v.do(v.av.Close()) })
	_, err = console.New(c, console.Options{Out: &v.text})
	v.do(err)
	_, err = console.New(c, console.Options{Out: &v.json, JSON: true})
	v.do(err)
	return v
}

func (v *witness) do(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

// step fails on any error, since the cache is sound, and on any number that could not be drawn.
func (v *witness) step(dt time.Duration) {
	v.do(v.Step(dt))
	v.eye.Follow(v.Scene(), camera.Adjustment{}, dt.Seconds())
	v.do(v.av.Step(dt.Seconds()))
	if at, view := v.eye.Player(), v.eye.View; !exact.Finite(at.Origin.Len(), at.Orientation.Len(), view.Eye.Len(), view.Forward.Len()) {
		v.t.Fatalf("the player is at %v, and the camera at %v", at, view)
	}
	for o := range v.Scene().Objects.All() {
		at := o.Drawn()
		sum := at.Origin.Len() + at.Orientation.Len()
		if figure := o.Figure(); figure != nil {
			for _, part := range figure.Pose {
				sum += part.Origin.Len() + part.Orientation.Len()
			}
		}
		if o.Shown() && !exact.Finite(sum) {
			v.t.Fatalf("%q is at %v as %+v", o.Name(), at, o.Figure())
		}
	}
}

func (v *witness) checkOutput() {
	steers := func(r rune) bool { return r != '\n' && unicode.IsControl(r) }
	for line := range strings.Lines(v.text.String() + v.json.String()) {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, steers) {
			v.t.Fatalf("the terminal is sent %q", line)
		}
	}
	for line := range bytes.Lines(v.json.Bytes()) {
		if !json.Valid(line) {
			v.t.Fatalf("%q is not JSON", line)
		}
	}
}

// damage edits the contents of some messages, and swaps or repeats those of others.
func damage(script []capture.Message, edits []edit) []capture.Message {
	script = slices.Clone(script)
	for _, e := range edits {
		const words = 1 << 8
		m, other := &script[e.where/words%len(script)], &script[e.value%len(script)]
		switch {
		case e.how >= 0xF8:
			m.Data, other.Data = other.Data, m.Data
		case e.how >= 0xF0:
			m.Data = other.Data
		default:
			m.Data = bytes.Clone(m.Data)
			e.apply(m.Data[4+4*(e.where%words%(len(m.Data)/4))%max(1, len(m.Data)-4):], other.Data)
		}
	}
	return script
}

// spoil leaves alone the login, and any message that could no longer be written.
func spoil(script []capture.Message, v worldtest.Vandal) {
	inWorld := false
	for i := range script {
		m, _ := wire.Decode(wire.ToClient, script[i].Data)
		if _, enters := m.(*wire.PlayerDescription); m == nil || !enters && !inWorld {
			continue
		}
		inWorld = true
		v.Spoil(m)
		if data, err := wire.Encode(m); err == nil {
			script[i].Data = data
		}
	}
}

// FuzzSession has a server say what the practice server said, with edits, to a client that acts on what it sees.
// Unless the seed is 0, a share of all numbers is spoilt too.
func FuzzSession(f *testing.F) {
	world, path := record(f)
	recorded, err := capture.Open(path, capture.Options{})
	if err != nil {
		f.Fatal(err)
	}
	script := slices.DeleteFunc(recorded.Messages, func(m capture.Message) bool { return m.Direction != wire.ToClient })
	ids := slices.Concat(slices.Sorted(maps.Keys(worldtest.Demo(f)[dat.Portal])), []space.ID{0xFFFF, 0xFFFFFFFF})
	for i := range 6 {
		f.Add(randomEdits(20*i), uint64(0))
		f.Add([]byte{}, uint64(1+i))
	}
	f.Fuzz(func(t *testing.T, input []byte, seed uint64) {
		var network link.Network
		address, v := netip.MustParseAddrPort(clienttest.Address), newWitness(t, world, seed%8 == 1)
		first, second := network.ListenPair(address)
		server := link.NewServer(first, second, link.ServerConfig{})
		v.network.Listen = func(netip.AddrPort) (link.Socket, error) {
			return network.Listen(netip.AddrPortFrom(address.Addr(), 20000)), nil
		}
		v.do(v.Connect(t.Context(), clienttest.Login("Wren")))
		var session *link.ServerConn
		step := func(dt time.Duration) {
			for _, e := range server.Step(v.Time()) {
				session = e.Conn
			}
			v.step(dt)
		}
		for session == nil {
			step(client.TickLength)
		}
		messages := damage(script, editsOf(input))
		if seed != 0 {
			spoil(messages, worldtest.Vandal{Random: rand.New(rand.NewPCG(seed, 0)), Rarity: 4 << (seed % 5), IDs: ids})
		}
		for i, m := range messages {
			_ = session.Send(uint16(m.Queue), m.Data) // the client may have left
			for wait := messages[min(i+1, len(messages)-1)].Time.Sub(m.Time); wait > time.Millisecond; wait -= 5 * client.TickLength {
				step(min(wait, 5*client.TickLength))
			}
			if objects := v.Objects(); i%16 == 0 && len(objects) > 0 { // each of these may be refused
				o := objects[i/16%len(objects)]
				_, _ = v.Use(o.ID), v.Attack(o.ID, wire.AttackHigh, 1)
				if i%32 == 0 {
					_, _ = v.WalkTo(o.Position, client.WalkOptions{})
					_ = v.Jump(0.2)
				}
			}
		}
		v.checkOutput()
		if len(input) == 0 && seed == 0 && (strings.Count(v.text.String(), "teleport") != 3 || !strings.Contains(v.text.String(), "Bram tells you")) {
			t.Errorf("without edits, the client printed:\n%s", &v.text)
		}
	})
}

// FuzzReplay plays a recording with edits anywhere in its file, seeks back and traces all that changes.
func FuzzReplay(f *testing.F) {
	world, path := record(f)
	recorded, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	for _, count := range []int{0, 2, 5, 10, 20, 40} {
		f.Add(randomEdits(count))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		file, path := bytes.Clone(recorded), filepath.Join(t.TempDir(), "damaged.pcap")
		for _, e := range editsOf(input) {
			e.apply(file[e.where%len(file):], recorded[e.value%len(file):])
		}
		v := newWitness(t, world, false)
		v.do(os.WriteFile(path, file, 0o600))
		length, err := v.Replay(path, client.ReplayOptions{Trace: &v.text})
		if err != nil {
			if len(input) == 0 || !strings.Contains(err.Error(), path) {
				t.Fatal(err)
			}
			return
		}
		for v.Time() < min(length, time.Minute) {
			v.step(10 * client.TickLength)
		}
		v.do(v.Say("/seek 2s"))
		v.step(client.TickLength)
		v.checkOutput()
		if len(input) == 0 && !strings.Contains(v.text.String(), "Bram tells you") {
			t.Errorf("without edits, the client printed:\n%s", &v.text)
		}
	})
}
