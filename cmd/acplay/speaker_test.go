//go:build cgo && linux

package main

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/screentest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func TestASoundDeviceThatFailsIsReportedOnce(t *testing.T) {
	const warning, ticksAfter = "no sound device can be used", 20
	dir := baked.World(t, worldtest.Village(t))
	for name, device := range map[string]string{
		"on opening":    "type nothing",
		"while playing": `type file; file "/dev/full"; format raw; slave.pcm { type null }`,
	} {
		t.Run(name, func(t *testing.T) {
			screentest.Claim(t)
			config := filepath.Join(t.TempDir(), "alsa.conf")
			if err := os.WriteFile(config, []byte("pcm.default { "+device+" }"), 0o666); err != nil {
				t.Fatal(err)
			}
			cmd := program(t, []string{"ALSA_CONFIG_PATH=" + config}, "--cache", dir, "--size", "64x36", "--radius", "1",
				"--for", "60s", "--json", "--trace", "physics")
			out, err := cmd.StdoutPipe()
			if err != nil {
				t.Fatal(err)
			}
			cmd.Stderr = cmd.Stdout
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			warnings, ticks := 0, 0
			for lines := bufio.NewScanner(out); lines.Scan(); {
				warnings += strings.Count(lines.Text(), warning)
				if warnings == 0 || !strings.Contains(lines.Text(), `"physics"`) {
					continue
				}
				ticks++
				if ticks == ticksAfter {
					_ = cmd.Process.Signal(syscall.SIGTERM) // Wait says how it ended
				}
			}
			if err := cmd.Wait(); err != nil {
				t.Errorf("the game ended with %v", err)
			}
			if warnings != 1 {
				t.Errorf("there were %d warnings", warnings)
			}
			if ticks < ticksAfter {
				t.Errorf("the game went on for only %d ticks", ticks)
			}
		})
	}
}
