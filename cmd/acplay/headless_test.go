package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/practice"
)

type printedEvent struct{ Event, State, Line, Name, Kind, Outcome string }

// headless runs acplay in this process, with a config folder of its own.
func headless(t *testing.T, stdin string, args ...string) (stdout string, err error) {
	t.Helper()
	var out, notes bytes.Buffer
	root := newRoot("swordfish")
	root.SilenceUsage = true
	root.SetArgs(append(args, "--headless", "--for", "60s", "--settings", filepath.Join(t.TempDir(), "acplay.toml")))
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&notes)
	err = root.ExecuteContext(t.Context())
	if strings.Contains(out.String()+notes.String(), "swordfish") {
		t.Errorf("the password is in %s%s", &out, &notes)
	}
	return out.String(), err
}

func eventsIn(t *testing.T, stdout string, names ...string) (events []printedEvent) {
	t.Helper()
	for line := range strings.Lines(stdout) {
		var e printedEvent
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatalf("%v in %s", err, line)
		} else if slices.Contains(names, e.Event) {
			events = append(events, e)
		}
	}
	return events
}

func TestHeadlessPlayIsRecordedAndReplayed(t *testing.T) {
	t.Parallel()
	dir, recording := baked.World(t, worldtest.Demo(t)), filepath.Join(t.TempDir(), "wren.pcap")
	server, err := practice.Listen(practice.Options{Cache: dir, Address: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	login := []string{"--cache", dir, "--json", "--server", server.Addr().String(), "--account"}
	if _, err := headless(t, "", append(login, "nobody")...); err == nil || !strings.Contains(err.Error(), "--create") {
		t.Errorf("an account without characters gives %v", err)
	}
	if _, err := headless(t, "", append(login, "wren", "--record", recording, "--events", "chatter")...); err == nil {
		t.Error("a mistaken start, which must leave no recording in the way, went ahead")
	}
	live, err := headless(t, "\uFEFFIts \x1b[2Jme\r\n/passwd swordfish swordfish2\n/logoff\n", append(login, "wren", "--character", "Wren", "--create", "--record", recording)...)
	file, errFile := os.ReadFile(recording)
	if err != nil || errFile != nil || bytes.Contains(file, []byte("swordfish")) {
		t.Fatal(err, errFile, live)
	}
	replayed, err := headless(t, "", "replay", recording, "--cache", dir, "--json")
	compared := []string{"chat", "teleport", "object_appeared", "object_left"}
	got, want := eventsIn(t, replayed, compared...), eventsIn(t, live, compared...)
	if err != nil || !slices.Equal(got, want) || !slices.Contains(want, printedEvent{Event: "chat", Kind: "speech", Line: `You say, "Its  [2Jme"`}) {
		t.Errorf("play gave %+v, and its replay %+v, %v", want, got, err)
	}
}

func TestHeadlessOffline(t *testing.T) {
	dir := baked.World(t, worldtest.Village(t))
	out, err := headless(t, "/tele 0xA9B40025 [100 100 48]\n/loc\n/quit\n", "--cache", dir)
	if err != nil || !strings.Contains(out, "teleport         0xA9B40025 [100.0 100.0 48.0]") || !strings.Contains(out, "Your location is: 0xA9B40025 [100.") {
		t.Errorf("%v: %s", err, out)
	}
	for want, args := range map[string][]string{
		"not an event": {"--events", "chatter"}, "give --server": {"--record", "x.pcap"}, "no login screen": {"--login"},
		"nowhere.lua": {"--plugin", "nowhere.lua"}, "nowhere.pcap": {"replay", "nowhere.pcap"}, "needs a name": {"--create"},
	} {
		if _, err := headless(t, "", append(args, "--cache", dir)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", args, err)
		}
	}
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	run(t, "/quit\n", "--cache", dir, "--headless", "--for", "-1s").Want(t, 2, "leave out --for")
}

func TestAFailedPluginIsAFinding(t *testing.T) {
	dir, script := baked.World(t, worldtest.Village(t)), filepath.Join(t.TempDir(), "bot.lua")
	for text, fails := range map[string]bool{
		`command("go", "", print)`: false,
		`if then`:                  true,
		`error("at once")`:         true,
		`command("go", "", function() error("later") end)`: true,
		`on_stop(function() error("at the end") end)`:      true,
	} {
		if err := os.WriteFile(script, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := headless(t, "/go\n/quit\n", "--cache", dir, "--plugin", script)
		if fails && (!errors.Is(err, cli.ErrFinding) || err.Error() != "a plugin failed: bot") || !fails && err != nil {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestACEsCapturesReplay(t *testing.T) {
	dats := conformance.Dir(t, "ace")
	dir := baked.Dats(t, dats)
	for file, other := range map[string]string{"player-a.pcap": "Bram Oakhollow", "player-b.pcap": "Wren Tallow"} {
		replay := []string{"replay", filepath.Join(dats, file), "--cache", dir}
		out, err := headless(t, "", append(replay, "--json")...)
		states := eventsIn(t, out, "state")
		if err != nil || states[len(states)-1].State != "disconnected" ||
			!slices.Contains(eventsIn(t, out, "object_moved", "object_appeared"), printedEvent{Event: "object_appeared", Name: other, Kind: "player"}) {
			t.Errorf("%s gives %v and %+v", file, err, states)
		}
		trace, _ := headless(t, "", append(replay, "--object", other)...)
		again, _ := headless(t, "", append(replay, "--object", other)...)
		if lines := strings.Count(trace, "\n"); lines < 10 || strings.Count(trace, other) < lines || trace != again {
			t.Errorf("the traces of %s are %s and %s", other, trace, again)
		}
		run(t, "", append(replay, "--headless", "--object", "Nobody")...).Want(t, 0, `no object "Nobody" changes`)
	}
}
