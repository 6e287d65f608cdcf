//go:build cgo && linux

package main

import (
	"bytes"
	"os"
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
	w.await("entering the world", func() bool { // typing does nothing until the screen is there, and then the name is taken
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

	out, err := program(t, []string{"AC_PASSWORD=mackerel"}, "--cache", dir, "--size", "64x36", "--radius", "1", "--no-audio", "--for", "3s",
		"-a", "wren", "-h", server.Addr().String()).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "the password is wrong") || bytes.Contains(out, []byte("mackerel")) {
		t.Errorf("a wrong password gives %v: %s", err, out)
	}
	if saved, err := os.ReadFile(settings); err != nil || bytes.Contains(saved, []byte("swordfish")) {
		t.Errorf("the settings are %s, %v", saved, err)
	}
}
