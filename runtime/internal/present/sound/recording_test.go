package sound

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

func recordingLastsAsLongAsPlay(t *testing.T, w *world.World) {
	for _, fps := range []int{1, 13, 60, 144, 1001} {
		h := recorded(t, w, 1, func(p *System) {
			p.Play(steadyID, place(0, 0, 0), 1, 0)
			for range 2 * fps {
				step(t, p, sheltered(), 1/float64(fps))
			}
		})
		if len(h) != 2*Rate || h[:Rate].rms(0) != loud || !h[Rate:].silent() {
			t.Errorf("two seconds at %d fps are %d frames, or the sound is not the first of them", fps, len(h))
		}
	}
}

func recordingIsAlwaysWhole(t *testing.T, w *world.World) {
	p, path := newSystem(t, w, 1), filepath.Join(t.TempDir(), "new folder", "mix.wav")
	if err := p.Record(path); err != nil {
		t.Fatal(err)
	}
	const empty = "RIFF\x44\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x44\xAC\x00\x00\x10\xB1\x02\x00\x04\x00\x10\x00" +
		"LIST\x18\x00\x00\x00INFOISFT\x0C\x00\x00\x00derethkit\x00\x00\x00data\x00\x00\x00\x00"
	if got, _ := os.ReadFile(path); string(got) != empty {
		t.Errorf("it starts as %q", got)
	}
	for tenths := 1; tenths < 12; tenths++ {
		step(t, p, sheltered(), 0.1)
		if tenths*Rate/10-len(readWAV(t, path)) > Rate/4 {
			t.Errorf("after %d tenths of a second the file has %d frames", tenths, len(readWAV(t, path)))
		}
	}
}

func recordingSaysWhyItFails(t *testing.T, w *world.World) {
	p, path := newSystem(t, w, 1), t.TempDir()
	if err := p.Record(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a folder's name gives %v", err)
	}
	if _, err := os.Stat("/dev/full"); err == nil {
		if err := p.Record("/dev/full"); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("a full disk gives %v", err)
		}
	}
	for want, spoil := range map[string]func(*recording){
		"cannot record": func(r *recording) { _ = r.file.Close() },
		"4 GB":          func(r *recording) { r.seconds = maxWAVFrames / Rate },
	} {
		path := filepath.Join(t.TempDir(), "mix.wav")
		if err := p.Record(path); err != nil {
			t.Fatal(err)
		}
		step(t, p, sheltered(), 1)
		spoil(p.recording)
		if err := p.Step(sheltered(), 1); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("the error is %v, without %q", err, want)
		}
		step(t, p, sheltered(), 1)
		if len(readWAV(t, path)) != Rate {
			t.Errorf("%q lost what came before", want)
		}
	}
	if p.Close() == nil {
		t.Error("a recording that ended early passes as whole")
	}
}

func recordingRepeatsBesideADevice(t *testing.T, w *world.World) {
	walk := func(p *System) {
		for i := range 300 {
			step(t, p, Listener{Position: place(float32(i), 0, 0), Outdoors: true}, 0.1)
		}
	}
	first := recorded(t, w, 1, walk)
	if !slices.Equal(first, recorded(t, w, 1, func(p *System) { withDevice(p, func() { walk(p) }) })) {
		t.Error("a device changes the recording")
	}
	if slices.Equal(first, recorded(t, w, 2, walk)) {
		t.Error("the seed does not")
	}
}
