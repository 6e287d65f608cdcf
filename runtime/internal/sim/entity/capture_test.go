package entity

import (
	"encoding/hex"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const (
	wren, bram, plankDoor, bogling, blade wire.ObjectID = 0x50000001, 0x50000003, 0x7A9B4001, 0x7A9B4003, 0x80000006

	cellar space.Landblock = 0x01D9
)

// replay plays a capture in its own time, and makes each check just before the message with that index. The player is
// wherever the server last had it.
func (s *scene) replay(path string, checks map[int]func()) {
	s.Clear()
	for _, b := range append(slices.Collect(space.Area{Min: 0xA8B3, Max: 0xAAB5}.Landblocks()), cellar) {
		s.solids.Add(must(s.world.Library.Load(b)))
	}
	messages, played := must(capture.Open(path, capture.Options{})).Messages, 0.0
	for i, raw := range messages {
		for ; played < raw.Time.Sub(messages[0].Time).Seconds(); played += frame {
			s.play(frame)
		}
		if check := checks[i]; check != nil {
			check()
			delete(checks, i)
		}
		if raw.Direction != wire.ToClient {
			continue
		}
		m := must(wire.Decode(wire.ToClient, raw.Data))
		if _, off := m.(*wire.CharacterLogOff); off {
			s.Clear()
		}
		s.send(m)
		if s.player != nil {
			s.here = s.player.reported
			s.player.animator.Advance(1)
		}
	}
	s.want(len(checks) == 0 && len(s.objects) == 0 && s.Refused == 0, "checks %v were not reached, or %d things refused", slices.Collect(maps.Keys(checks)), s.Refused)
}

func (s *scene) wantShown(want ...string) {
	s.Helper()
	var got []string
	for o := range s.All() {
		s.want(o.Figure() != nil, "%s has no figure", o.Name())
		if o.Shown() {
			got = append(got, o.Name())
		}
	}
	slices.Sort(got)
	s.want(slices.Equal(got, want), "%q are shown, want %q", got, want)
}

func (s *scene) wantArmed() {
	s.Helper()
	s.want(len(s.Get(wren).Figure().Held) == 1 && s.Get(blade).Holder() == s.Get(wren), "Wren does not hold the blade")
}

func lane(x, y float32) space.Position { return spot(village, x, y, 40) }

func TestACE(t *testing.T) {
	dir := conformance.Dir(t, "ace")
	w := open(t, baked.Dats(t, dir))
	t.Run("as Wren saw it", func(t *testing.T) { asWren(newScene(t, w), filepath.Join(dir, "player-a.pcap")) })
	t.Run("as Bram saw it", func(t *testing.T) { asBram(newScene(t, w), filepath.Join(dir, "player-b.pcap")) })
	t.Run("holtburger", func(t *testing.T) { holtburger(t, w) })
}

func asWren(s *scene, path string) {
	s.replay(path, map[int]func(){
		38: func() { s.wantShown("Bogling", "Cellar Portal", "Plank Door") },
		45: func() {
			s.wantShown("Bogling", "Bram Oakhollow", "Cellar Portal", "Plank Door", "Wren Tallow")
			s.wantAt(bram, lane(130, 94), 0.05)
			s.wantAt(plankDoor, lane(113.1, 105.42), 0.01)
			s.want(len(s.objects) == 12 && s.Player().Figure().Model.Colors != nil, "%d objects, or Wren is not dyed", len(s.objects))
		},
		182: func() { s.want(s.Steering(), "using the door from afar does not lead there") },
		221: func() { s.wantState(plankDoor, motion.On) },
		261: func() { s.wantArmed(); s.wantState(plankDoor, motion.Off) },
		306: func() { s.wantState(bogling, motion.RunForward); s.wantAt(bogling, lane(126, 81), 0.7) },
		409: func() { s.wantState(bogling, motion.Dead); s.wantAt(bogling, lane(126, 83), 0.5) },
		464: func() {
			s.wantShown("Lane Portal", "Wren Tallow")
			s.want(s.Get(plankDoor) != nil, "the door is forgotten before ACE forgets it")
		},
		470: func() { s.want(s.Get(plankDoor) == nil, "the door is not forgotten") },
		489: func() { s.wantShown("Bram Oakhollow", "Cellar Portal", "Plank Door", "Wren Tallow") },
		542: func() {
			s.wantShown("Bram Oakhollow", "Cellar Portal", "Corpse of Bram Oakhollow", "Plank Door", "Wren Tallow")
			placings := slices.DeleteFunc(slices.Clone(s.log), func(line string) bool { return line[:4] != "plac" })
			s.want(slices.Equal(placings, []string{"placed 0", "placed 1", "placed 1", "placed 2"}), "the player was %q", placings)
		},
		589: func() {
			s.wantShown("Bram Oakhollow", "Cellar Portal", "Plank Door", "Wren Tallow")
			s.wantArmed()
			s.wantAt(bram, lane(130, 94), 0.05)
		},
	})
}

func asBram(s *scene, path string) {
	s.replay(path, map[int]func(){
		48: func() { s.wantState(wren, motion.RunForward); s.wantAt(wren, lane(126, 104), 1) },
		74: func() { s.wantAt(wren, lane(126.3, 102.2), 0.1) },
		75: func() { s.wantState(wren, motion.Falling) },
		86: func() { s.wantAt(wren, spot(village, 126, 88.7, 40.4), 1) },
		120: func() {
			s.wantAt(wren, spot(village, 110.8, 106.6, 40.1), 0.1)
			s.want(s.Get(wren).Position().Cell == 0xA9B40101, "Wren is not in the house")
		},
		136: func() { s.wantArmed(); s.wantAt(wren, lane(115, 104.4), 0.1) },
		202: func() {
			s.wantState(bogling, motion.Dead)
			way := physics.Toward(s.Get(wren).Position(), s.Get(bogling).Position())
			s.want(way.Len() < 2 && math.Abs(s.Get(wren).Drawn().Heading()-180) < 5, "Wren is at %v, %v from the bogling", s.Get(wren).Drawn(), way)
		},
		231: func() { s.wantAt(wren, spot(cellar, 20, -31, 0), 1) },
		235: func() { s.wantShown("Bram Oakhollow", "Cellar Portal", "Plank Door") },
		238: func() { s.wantArmed(); s.wantState(wren, motion.WalkForward) }, // it never said that it had stopped
		243: func() { s.wantAt(wren, lane(51, 24+2.6*3.12), 0.2) },           // through a wall, and on for 2.6 s
		250: func() { s.wantAt(wren, lane(51, 25), 0.05) },                   // put back from a jump
		293: func() { s.wantAt(wren, lane(126, 99), 0.05) },
		298: func() { s.wantShown("Bram Oakhollow", "Cellar Portal", "Corpse of Bram Oakhollow", "Plank Door") },
		308: func() { s.wantArmed(); s.wantAt(wren, lane(126, 99), 0.05) },
		326: func() { s.wantShown("Bram Oakhollow", "Cellar Portal", "Plank Door") },
	})
}

// holtburger's messages name models and places of the real game, which this cache mostly lacks.
func holtburger(t *testing.T, w *world.World) {
	s, created := newScene(t, w), 0
	for _, line := range conformance.Lines[struct{ Hex string }](t, "net", "holtburger.messages.jsonl") {
		m := must(wire.Decode(wire.ToClient, must(hex.DecodeString(line.Hex))))
		s.send(m)
		if c, ok := m.(*wire.ObjectCreate); ok && s.Get(c.Object) != nil && s.Get(c.Object).Name() == c.Weenie.Name {
			created++
		}
		s.play(frame)
	}
	s.want(created == 140 && s.Refused == 0, "%d objects were created and %d things refused", created, s.Refused)
}
