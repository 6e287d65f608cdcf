//go:build cgo && linux

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/practice"
)

func TestRealKeysLogInMakeACharacterAndTakeAPortal(t *testing.T) {
	dir, settings := baked.World(t, worldtest.Demo(t)), filepath.Join(t.TempDir(), "acplay.toml")
	server, err := practice.Listen(practice.Options{Cache: dir, Address: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	w := openWindow(t, "--cache", dir, "--settings", settings, "--no-audio", "--server", server.Addr().String())
	w.xdotool("type", "wren\tswordfish\r")
	// Typing does nothing until the next screen is there. If that comes between the two keys, the empty name is refused.
	w.await("entering the world", func() bool {
		w.xdotool("type", "k\r")
		w.xdotool("sleep", "0.3")
		return w.latest().ticks > 0
	})
	w.xdotool("key", "Escape")
	w.ticks(30)
	w.xdotool("key", "Return", "type", "@tele 0xA9B40025 [100 100 48]\r")
	w.await("the teleport", func() bool { return w.position().Origin[0] == 100 })
	w.ticks(30)
	w.hold("s", func(p space.Position) bool { return p.Origin[1] < 99 })
	w.xdotool("key", "Return", "type", "@tele portal\r")
	w.await("the second teleport", func() bool { return w.position().Origin[0] < 99 })
	w.ticks(30)
	w.xdotool("key", "t") // the lifestone is nearer
	w.ticks(10)
	w.xdotool("key", "t", "r")
	w.await("the dungeon", func() bool { return w.position().Cell.Landblock() == 0x99A4 })

	refused := program(t, []string{"AC_PASSWORD=mackerel"}, "--cache", dir, "--size", "64x36", "--radius", "1", "--no-audio", "--for", "2m",
		"-a", "wren", "-h", server.Addr().String())
	out, err := runUntilItSays(t, refused, "the password is wrong")
	if err == nil || !strings.Contains(out, "the password is wrong") || strings.Contains(out, "mackerel") {
		t.Errorf("a wrong password gives %v: %s", err, out)
	}
	if saved, err := os.ReadFile(settings); err != nil || bytes.Contains(saved, []byte("swordfish")) {
		t.Errorf("the settings are %s, %v", saved, err)
	}
}

// runUntilItSays interrupts a program once its stderr has some words, and returns all that it wrote there.
func runUntilItSays(t *testing.T, cmd *exec.Cmd, words string) (string, error) {
	t.Helper()
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if strings.Contains(lines.Text(), words) && !strings.Contains(all.String(), words) {
			_ = cmd.Process.Signal(os.Interrupt) // one that has ended needs none
		}
		all.WriteString(lines.Text() + "\n")
	}
	return all.String(), cmd.Wait()
}
