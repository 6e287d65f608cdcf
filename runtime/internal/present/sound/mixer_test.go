package sound

import (
	"math"
	"slices"
	"testing"
)

func fillVoices(m *mixer, c *clip, priority float32) {
	for range maxVoices {
		m.start(voice{clip: c, gains: gains{1, 1}, priority: priority})
	}
}

func TestLoudSumsSaturate(t *testing.T) {
	for value, want := range map[int16]int16{30000: math.MaxInt16, -30000: math.MinInt16} {
		m := fullMixer()
		fillVoices(m, steady(value, 10), 0)
		if got := listen(t, m, 1)[0]; got != [2]int16{want, want} {
			t.Errorf("sixteen of %d give %v", value, got)
		}
	}
}

func TestOnlyAHigherPriorityTakesAVoice(t *testing.T) {
	m := fullMixer()
	m.start(voice{clip: steady(10000, Rate), gains: gains{1, 1}, priority: 0.2})
	h := listen(t, m, 10)
	for range maxVoices - 1 {
		m.start(voice{clip: steady(1, Rate), gains: gains{1, 1}, priority: 0.5})
	}
	m.start(voice{clip: steady(500, Rate), gains: gains{1, 1}, priority: 0.2})
	if h = append(h, listen(t, m, 10)...); h[19][0] != 10015 {
		t.Errorf("an equal priority left %d", h[19][0])
	}
	m.start(voice{clip: steady(20, Rate), gains: gains{1, 1}, priority: 0.9})
	for range 100 {
		h = append(h, listen(t, m, 7)...)
	}
	if last := h[len(h)-1][0]; last != 35 || h.biggestJump() > 50 {
		t.Errorf("a higher priority left %d, with a jump of %d", last, h.biggestJump())
	}
}

func TestAFloodOfEverHigherPrioritiesStaysWithinTheVoices(t *testing.T) {
	m := fullMixer()
	for priority := range 100 {
		fillVoices(m, steady(1, Rate), float32(priority))
		listen(t, m, 1)
	}
	if got := listen(t, m, 1000)[999][0]; got != maxVoices || cap(m.voices) != 2*maxVoices {
		t.Errorf("%d voices sound, of %d", got, cap(m.voices))
	}
}

func TestAChangeOfVolumeGlides(t *testing.T) {
	m := fullMixer()
	m.start(voice{clip: steady(loud, Rate), gains: gains{1, 1}, bus: ambientBus})
	h := listen(t, m, 10)
	m.setVolume([buses]float32{effectsBus: 1, ambientBus: 0.25})
	if h = append(h, listen(t, m, 2000)...); h[2009][0] != loud/4 || h.biggestJump() > 20 {
		t.Errorf("it ends at %d, with a jump of %d", h[2009][0], h.biggestJump())
	}
}

func TestGameTimeEndsSoundsOnlyWhenNothingReads(t *testing.T) {
	for _, read := range []bool{false, true} {
		m := fullMixer()
		m.start(voice{clip: steady(loud, Rate), gains: gains{1, 1}})
		for range 4 {
			m.advanceUnread(Rate / 2)
			if read {
				listen(t, m, 1)
			}
		}
		if listen(t, m, 1).silent() == read {
			t.Errorf("being read is %v, and so is being silent", read)
		}
	}
}

func TestTheSizeOfReadsChangesNothing(t *testing.T) {
	saw := &clip{channels: 2, rate: 11025}
	for i := range 2000 {
		saw.samples = append(saw.samples, int16(i*997))
	}
	whole, pieces := fullMixer(), fullMixer()
	whole.start(voice{clip: saw, gains: gains{0.5, 1}})
	pieces.start(voice{clip: saw, gains: gains{0.5, 1}})
	var got stereoFrames
	for size := FrameBytes; len(got) < 5000; size += 37 {
		data := make([]byte, size)
		n, err := pieces.Read(data)
		if err != nil || n != size-size%FrameBytes {
			t.Fatalf("a read of %d gave %d, %v", size, n, err)
		}
		got = append(got, framesOf(data[:n])...)
	}
	if !slices.Equal(got, listen(t, whole, len(got))) {
		t.Error("the mixes differ")
	}
}

func BenchmarkMixASecondOfEveryVoice(b *testing.B) {
	m, out := fullMixer(), make([]byte, Rate*FrameBytes)
	c := &clip{samples: steady(100, 22050).samples, channels: 1, rate: 22050}
	b.ReportAllocs()
	for b.Loop() {
		fillVoices(m, c, 0)
		_, _ = m.Read(out)
	}
}
