//go:build cgo && linux

package main

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/view"
)

// heard returns the seconds and the mean loudness of a recording.
func heard(t *testing.T, path string) (seconds, loudness float64) {
	t.Helper()
	const header, bytesASecond = 76, 44100 * 4
	file, err := os.ReadFile(path)
	if err != nil || len(file) <= header || string(file[8:12]) != "WAVE" {
		t.Fatalf("%d bytes were recorded: %v", len(file), err)
	}
	for i := header; i < len(file); i += 2 {
		loudness += math.Abs(float64(int16(binary.LittleEndian.Uint16(file[i:]))))
	}
	return float64(len(file)-header) / bytesASecond, 2 * loudness / float64(len(file)-header)
}

func TestRainIsHeardOutdoorsAndNotInADungeon(t *testing.T) {
	dir, path := baked.World(t, worldtest.Demo(t)), filepath.Join(t.TempDir(), "mix.wav")
	listen := func(at, group string) float64 {
		shot(t, dir, "--size", "16x9", "--radius", "1", "--wait", "2s", "--audio-out", path, "--at", at, "--day-group", group)
		seconds, loudness := heard(t, path)
		if math.Abs(seconds-2) > 0.01 {
			t.Errorf("the recording lasts %v s", seconds)
		}
		return loudness
	}
	dry, rain := listen("A9B4", "1"), listen("A9B4", "2")
	if below, belowRain := listen("0x99A40100", "1"), listen("0x99A40100", "2"); dry < 10 || rain < 1.5*dry || below != belowRain {
		t.Errorf("dry and rainy days sound %.0f and %.0f loud, and in the dungeon %.0f and %.0f", dry, rain, below, belowRain)
	}
}

func TestAHeadlessRunIsHeard(t *testing.T) {
	dir, path := baked.World(t, worldtest.Village(t)), filepath.Join(t.TempDir(), "mix.wav")
	run(t, "", "--cache", dir, "--headless", "--for", "2s", "--audio-out", path, "--settings", filepath.Join(t.TempDir(), "acplay.toml")).Want(t, 0, "")
	if _, loudness := heard(t, path); loudness < 1 {
		t.Errorf("the recording is %.1f loud", loudness)
	}
}

func TestTheVolumeSettingIsHeardInPlay(t *testing.T) {
	dir, folder := baked.World(t, worldtest.Village(t)), t.TempDir()
	play := func(volume string) float64 {
		path, settings := filepath.Join(folder, "mix.wav"), filepath.Join(folder, "acplay.toml")
		if err := os.WriteFile(settings, []byte("[sound]\nvolume = "+volume), 0o600); err != nil {
			t.Fatal(err)
		}
		w := openWindow(t, "--cache", dir, "--settings", settings, "--audio-out", path, "--no-audio")
		w.ticks(20)
		w.xdotool("key", "shift+Escape")
		if err := w.cmd.Wait(); err != nil {
			t.Fatal(err)
		}
		_, loudness := heard(t, path)
		return loudness
	}
	if loud, silent := play("1"), play("0"); loud < 5 || silent > 0 {
		t.Errorf("full volume is %.1f loud, and none %.1f", loud, silent)
	}
}

// A slow machine only makes fewer ticks, so this cannot fail for want of speed.
func TestAWindowWithoutTheFocusSlowsDown(t *testing.T) {
	dir, settings := baked.World(t, worldtest.Village(t)), filepath.Join(t.TempDir(), "acplay.toml")
	if err := os.WriteFile(settings, []byte("[window]\nbackground_rate = 5"), 0o600); err != nil {
		t.Fatal(err)
	}
	w := openWindow(t, "--cache", dir, "--settings", settings, "--size", "64x36")
	openWindow(t, "--cache", dir, "--size", "64x36")
	first, start := w.ticks(3).ticks, time.Now()
	if ticks := w.ticks(10).ticks - first; float64(ticks) > 2+10*time.Since(start).Seconds() {
		t.Errorf("it made %d ticks in %v", ticks, time.Since(start))
	}
}

func TestTheBenchmarkReports(t *testing.T) {
	screentest.Claim(t)
	out, err := program(t, nil, "bench", "--cache", baked.World(t, worldtest.Demo(t)), "--for", "2s", "--size", "64x36", "--object-radius", "2", "--json").Output()
	var report view.Report
	var keys map[string]any
	if err != nil || json.Unmarshal(out, &report) != nil || json.Unmarshal(out, &keys) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, key := range []string{"first_frame_ms", "cpu_p99_ms", "draw_calls_max", "heap_mb"} {
		if value, _ := keys[key].(float64); value <= 0 {
			t.Errorf("%s is %v", key, keys[key])
		}
	}
	if _, has := keys["holes"]; !has || report.DrawCallsMax > 400 || report.TeleportMS <= 0 {
		t.Errorf("got %s", out)
	}
}
