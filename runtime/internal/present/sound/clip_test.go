package sound

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/mp3frame"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func TestPCMKeepsItsPitchLevelAndLength(t *testing.T) {
	for _, s := range []cache.Sound{
		{Channels: 1, Bits: 8, Rate: 8000}, {Channels: 2, Bits: 8, Rate: 22050}, {Channels: 1, Bits: 16, Rate: 11025},
		{Channels: 2, Bits: 16, Rate: 44100}, {Channels: 2, Bits: 16, Rate: 96000}, {Channels: 1, Bits: 8, Rate: 5500},
	} {
		t.Run(fmt.Sprint(s.Channels, s.Bits, s.Rate), func(t *testing.T) {
			s.Encoding = encodingPCM
			for i := range s.Rate {
				for channel := range s.Channels {
					v := loud * math.Sin(2*math.Pi*220*float64(1+channel)*float64(i)/float64(s.Rate))
					if s.Bits == 8 {
						s.Data = append(s.Data, byte(math.Round(128+v/256)))
					} else {
						s.Data = binary.LittleEndian.AppendUint16(s.Data, uint16(int16(v)))
					}
				}
			}
			h := hearSound(t, &s, Rate+100)
			for channel, want := range []float64{220, 220 * float64(s.Channels)} {
				if pitch, rms := h[:Rate].pitch(channel), h[:Rate].rms(channel); !near(pitch, want, 0.1) || !near(rms, loud/math.Sqrt2, 100) {
					t.Errorf("channel %d has %.2f Hz at %.0f", channel, pitch, rms)
				}
			}
			switch {
			case h[Rate-10 : Rate].silent():
				t.Error("it ends before one second")
			case !h[Rate+1:].silent():
				t.Error("it lasts longer than one second")
			}
		})
	}
}

// The tones are half a second of 440 Hz, with 880 Hz on the right, at an amplitude of 16000, encoded by LAME.
func mp3File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".mp3")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestMP3(t *testing.T) {
	stereo := mp3File(t, "stereo-44100")
	for name, c := range map[string]struct {
		data  []byte
		right float64
	}{
		"MPEG-1":    {stereo, 880},
		"MPEG-2":    {mp3File(t, "mono-22050"), 440},
		"MPEG-2.5":  {mp3File(t, "mono-11025"), 440},
		"tagged":    {append([]byte("ID3\x03\x00\x00\x00\x00\x00\x02\xFF\xFB"), stereo...), 880},
		"cut short": {stereo[:len(stereo)-300], 880},
	} {
		h := hearSound(t, &cache.Sound{Encoding: encodingMP3, Data: c.data}, Rate/3)[Rate/6:]
		if !near(h.pitch(0), 440, 1) || !near(h.pitch(1), c.right, 1) || !near(h.rms(0), loud/math.Sqrt2, 800) {
			t.Errorf("%s has %.1f and %.1f Hz at %.0f", name, h.pitch(0), h.pitch(1), h.rms(0))
		}
	}
}

// The reference is LAME's own decoding of a sweep with bursts of noise, which it starts 529 samples in.
func TestMPEG25AgreesWithLAME(t *testing.T) {
	const delay = 529
	want, err := os.ReadFile("testdata/noise-11025.raw")
	if err != nil {
		t.Fatal(err)
	}
	c, err := decodeMP3(mp3File(t, "noise-11025"))
	switch {
	case err != nil:
		t.Fatal(err)
	case c.rate != 11025:
		t.Fatalf("the rate is %v, want 11025", c.rate)
	case c.frames() != delay+len(want)/2:
		t.Fatalf("%v frames, want %v", c.frames(), delay+len(want)/2)
	}
	for i := range len(want) / 2 {
		if got, want := c.samples[2*(delay+i)], int16(binary.LittleEndian.Uint16(want[2*i:])); !near(float64(got), float64(want), 1) {
			t.Fatalf("sample %d is %d, not %d", i, got, want)
		}
	}
}

func FuzzRepackingGivesWholeFrames(f *testing.F) {
	for _, name := range []string{"mono-11025", "mono-22050", "noise-11025"} {
		f.Add(mp3File(f, name)[:600])
		f.Add(mp3File(f, name)[300:])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		stream, rate, err := repackLowRate(data)
		if err != nil || rate == 0 || len(stream) == 0 {
			return
		}
		size := 0
		for _, frame := range mp3frame.Frames(mp3frame.Header(stream).Rate(), stream) {
			size += len(frame)
		}
		if size != len(stream) {
			t.Errorf("%d of %d bytes are frames", size, len(stream))
		}
	})
}

func TestBadSoundsAreRefusedCheaply(t *testing.T) {
	some := make([]byte, 4000)
	bad := map[string]cache.Sound{
		"ADPCM":        {Encoding: 2, Channels: 1, Bits: 16, Rate: Rate, Data: some},
		"no channels":  {Encoding: encodingPCM, Bits: 16, Rate: Rate, Data: some},
		"24 bits":      {Encoding: encodingPCM, Channels: 1, Bits: 24, Rate: Rate, Data: some},
		"no rate":      {Encoding: encodingPCM, Channels: 1, Bits: 16, Data: some},
		"an hour long": {Encoding: encodingPCM, Channels: 1, Bits: 8, Rate: 1, Data: some},
		"half a frame": {Encoding: encodingPCM, Channels: 2, Bits: 16, Rate: Rate, Data: some[:3]},
		"empty MP3":    {Encoding: encodingMP3},
		"zeros as MP3": {Encoding: encodingMP3, Data: some},
		"MP3 at 8 kHz": {Encoding: encodingMP3, Data: append([]byte{0xFF, 0xE3, 0x18, 0xC4}, some...)},
		"a huge tag":   {Encoding: encodingMP3, Data: []byte("ID3\x03\x00\x00\xFF\xFF\xFF\xFFmore")},
	}
	memtest.Within(t, 1<<20, func() {
		for name, s := range bad {
			if _, err := decode(&s); err == nil {
				t.Errorf("%s was accepted", name)
			}
		}
	})
}

func TestDamagedMP3IsPlayedOrRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	files := [][]byte{mp3File(t, "stereo-44100")[:1000], mp3File(t, "mono-22050")[:1000], mp3File(t, "mono-11025")}
	played, refused := 0, 0
	for i := range 300 {
		data := slices.Clone(files[i%len(files)])
		for range 1 + i {
			data[rng.IntN(len(data))] = byte(rng.Uint32())
		}
		c, err := decode(&cache.Sound{Encoding: encodingMP3, Data: data})
		if err != nil {
			refused++
			continue
		}
		played++
		m := fullMixer()
		m.start(voice{clip: c, gains: gains{1, 1}})
		listen(t, m, Rate)
		if len(m.voices) > 0 {
			t.Fatalf("case %d is still playing after a second", i)
		}
	}
	if played == 0 || refused == 0 {
		t.Errorf("%d played and %d were refused", played, refused)
	}
}
