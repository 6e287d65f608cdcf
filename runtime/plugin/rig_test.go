package plugin_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/plugin"
)

func TestInTheDemoWorld(t *testing.T) {
	dir := baked.World(t, worldtest.Demo(t))
	for name, play := range map[string]func(*testing.T, *clienttest.Rig){
		"Go and Lua hear the same": sameEvents, "Lua reaches every action": luaActions, "Lua asks the world": luaQuestions,
		"Lua waits for a route": luaRoutes, "large plugins fit": largePlugins, "timers": timers, "spawned functions are cancelled": cancellingSpawned, "commands": commands, "the overlay": overlay, "windows": windows, "idle ticks": idleTicks,
		"Go plugins are stopped": badGo, "Lua plugins are stopped": badLua, "a stopped plugin lets go": lettingGo,
		"require": requiring, "require is confined": confinedRequire, "required files are reloaded": reloadingRequired,
		"messages": messages, "the limits of messages": messageLimits, "the annotations": annotations,
		"reloading": reloading, "folders": folders, "old files": oldFiles, "the watcher runs by itself": watching, "encodings": encodings, "settings": settings,
		"the logger": logger, "the route walker": routeWalker, "the follower": follower, "the manual": manual, "the example in Go": goExample,
	} {
		t.Run(name, func(t *testing.T) { play(t, clienttest.New(t, dir)) })
	}
}

const road = "0xA9B40022 [97 30 48] 1 0 0 0"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func position(text string) space.Position { return must(space.ParsePlace(text)).Position }

// seat is a client with a host, and what it has been told.
type seat struct {
	*plugin.Host
	t        *testing.T
	rig      *clienttest.Rig
	client   *client.Client
	dir      string // for scripts and settings
	chat     []string
	warnings []string
}

func sit(t *testing.T, r *clienttest.Rig, c *client.Client, dir string) *seat {
	s := &seat{t: t, rig: r, client: c, dir: dir}
	s.Host = plugin.NewHost(c, plugin.Options{SettingsDir: dir, MessageDir: dir, Warn: func(err error) { s.warnings = append(s.warnings, err.Error()) }})
	c.Subscribe(func(e client.Event) {
		if line, is := e.(client.Chat); is {
			s.chat = append(s.chat, line.Line)
		}
	})
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func offline(t *testing.T, r *clienttest.Rig) *seat {
	return sit(t, r, r.Offline(client.Options{At: new(must(space.ParsePlace(road)))}), t.TempDir())
}

// connecting is a seat whose login has only begun, as it has when acplay loads its plugins.
func connecting(t *testing.T, r *clienttest.Rig, name string) *seat {
	dir := t.TempDir()
	c, login := r.Offline(client.Options{VTankFolder: dir}), clienttest.Login(name)
	login.Reconnect = true
	r.Do(c.Connect(t.Context(), login))
	return sit(t, r, c, dir)
}

func (s *seat) awaitReady() {
	s.rig.Await("being ready", func() bool { return s.client.Player().Ready })
}

func (s *seat) write(name, text string) string {
	path := filepath.Join(s.dir, name)
	s.rig.Do(os.MkdirAll(filepath.Dir(path), 0o700))
	s.rig.Do(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (s *seat) load(text string) error { return s.Load(s.write("test.lua", text)) }

// notice lets the host notice what has happened to its files.
func (s *seat) notice() {
	s.LookTwice()
	s.rig.Run(3 * client.TickLength)
}

func (s *seat) enter(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		s.rig.Do(s.Enter(line))
	}
}

func (s *seat) count(part string) (n int) {
	for _, line := range s.chat {
		if strings.Contains(line, part) {
			n++
		}
	}
	return n
}

// hear runs until a line has come that contains a text, and forgets the chat up to there.
func (s *seat) hear(part string) {
	s.t.Helper()
	for until := s.client.Time() + 3*time.Minute; ; s.rig.Run(client.TickLength) {
		if i := slices.IndexFunc(s.chat, func(line string) bool { return strings.Contains(line, part) }); i >= 0 {
			s.chat = s.chat[i+1:]
			return
		} else if s.client.Time() > until || len(s.warnings) > 0 && s.count(s.warnings[len(s.warnings)-1]) > 0 {
			s.t.Fatalf("%q is not among %q", part, s.chat)
		}
	}
}

type goPlugin func(*plugin.API) error

func (goPlugin) Name() string                { return "native" }
func (p goPlugin) Start(a *plugin.API) error { return p(a) }

func (s *seat) add(start func(a *plugin.API)) error {
	return s.Add(goPlugin(func(a *plugin.API) error {
		start(a)
		return nil
	}))
}
