package sound

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

const encodingPCM, encodingMP3 = 1, 0x55

const (
	village   space.Landblock = 0xA9B4
	loud                      = 16000 // the level of the steady sounds
	steadyID  space.ID        = 0x0A00F001
	blipID    space.ID        = 0x0A00F002
	brokenID  space.ID        = 0x0A00F003
	missingID space.ID        = 0x0A00F004
	tableID   space.ID        = 0x2000F001
)

// steady is a sound that stays at one value, so that any sample of the mix shows its gain.
func steady(value int16, frames int) *clip {
	c := &clip{samples: make([]int16, frames), channels: 1, rate: Rate}
	for i := range c.samples {
		c.samples[i] = value
	}
	return c
}

func wave(id space.ID, encoding uint16, c *clip) *record.Wave {
	format, _ := binary.Append(nil, binary.LittleEndian, []uint16{encoding, 1, Rate, 0, 0, 0, 2, 16, 0})
	data, _ := binary.Append(nil, binary.LittleEndian, c.samples)
	return &record.Wave{Header: record.Header{ID: id}, Format: format, Data: data}
}

func openWorld(t testing.TB, dats worldtest.World) *world.World {
	t.Helper()
	w, err := world.Open(baked.World(t, dats))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Cache.Close() })
	return w
}

// testWorld is the demo's village with the sounds above.
func testWorld(t testing.TB) *world.World {
	t.Helper()
	dats := worldtest.Village(t)
	dats.Put(t, dat.Portal, wave(steadyID, encodingPCM, steady(loud, Rate)))
	dats.Put(t, dat.Portal, wave(blipID, encodingPCM, steady(loud, 100)))
	dats.Put(t, dat.Portal, wave(brokenID, encodingMP3, steady(loud, 100)))
	dats.Put(t, dat.Portal, &record.SoundTable{Header: record.Header{ID: tableID}, Sounds: record.Entries[record.SoundType, record.SoundData]{
		{Key: 1, Value: record.SoundData{Entries: []record.SoundEntry{{ID: steadyID, Probability: 1, Volume: 0.1}}}},
		{Key: 2, Value: record.SoundData{Entries: []record.SoundEntry{{ID: blipID, Probability: 1, Volume: 1}}}},
	}})
	return openWorld(t, dats)
}

// place is a point measured from the middle of the village's landblock.
func place(east, north, up float32) space.Position {
	p, _ := space.Position{Cell: village.Cell(1), Frame: space.Frame{Origin: mgl32.Vec3{96 + east, 96 + north, up}}}.Rebased()
	return p
}

func newSystem(t testing.TB, w *world.World, seed uint64) *System {
	t.Helper()
	p, err := New(w, seed)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func step(t testing.TB, p *System, l Listener, dt float64) {
	t.Helper()
	if err := p.Step(l, dt); err != nil {
		t.Fatal(err)
	}
}

// stereoFrames is stereo frames.
type stereoFrames [][2]int16

func framesOf(data []byte) stereoFrames {
	h := make(stereoFrames, len(data)/FrameBytes)
	for i := range 2 * len(h) {
		h[i/2][i%2] = int16(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return h
}

func listen(t testing.TB, mix io.Reader, frames int) stereoFrames {
	t.Helper()
	data := make([]byte, frames*FrameBytes)
	if _, err := io.ReadFull(mix, data); err != nil {
		t.Fatal(err)
	}
	return framesOf(data)
}

// readWAV believes the header, as a media player would.
func readWAV(t testing.TB, path string) stereoFrames {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if riff, size := binary.LittleEndian.Uint32(data[4:]), binary.LittleEndian.Uint32(data[wavHeaderBytes-4:]); int(riff) != len(data)-8 || int(size) != len(data)-wavHeaderBytes {
		t.Fatalf("a file of %d bytes states sizes of %d and %d", len(data), riff, size)
	}
	return framesOf(data[wavHeaderBytes:])
}

// recorded returns the sound that a new System records while a script runs.
func recorded(t testing.TB, w *world.World, seed uint64, script func(*System)) stereoFrames {
	t.Helper()
	p, path := newSystem(t, w, seed), filepath.Join(t.TempDir(), "mix.wav")
	if err := p.Record(path); err != nil {
		t.Fatal(err)
	}
	script(p)
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	return readWAV(t, path)
}

func (h stereoFrames) rms(channel int) float64 {
	sum := 0.0
	for _, frame := range h {
		sum += float64(frame[channel]) * float64(frame[channel])
	}
	return math.Sqrt(sum / float64(len(h)))
}

func (h stereoFrames) silent() bool { return h.rms(0) == 0 && h.rms(1) == 0 }

// pitch counts rising crossings of zero in a second.
func (h stereoFrames) pitch(channel int) float64 {
	first, last, cycles := 0, 0, -1
	for i := 1; i < len(h); i++ {
		if h[i-1][channel] < 0 && h[i][channel] >= 0 {
			last, cycles = i, cycles+1
			if cycles == 0 {
				first = i
			}
		}
	}
	return float64(cycles) * Rate / float64(last-first)
}

func (h stereoFrames) biggestJump() (jump int) {
	for i := 1; i < len(h); i++ {
		change := int(h[i][0]) - int(h[i-1][0])
		jump = max(jump, change, -change)
	}
	return jump
}

func fullMixer() *mixer { return newMixer([buses]float32{1, 1}) }

func hearSound(t *testing.T, s *cache.Sound, frames int) stereoFrames {
	t.Helper()
	c, err := decode(s)
	if err != nil {
		t.Fatal(err)
	}
	m := fullMixer()
	m.start(voice{clip: c, gains: gains{1, 1}})
	return listen(t, m, frames)
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }
