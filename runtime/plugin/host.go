// Package plugin runs plugins on a client: Go values, and Lua files that are reloaded when they are saved. Both see the
// same API, which docs/bots/plugins.md describes. A plugin that fails or floods is stopped, and the game goes on.
package plugin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/store"
	"github.com/derethkit/derethkit/runtime/internal/lua/watch"
)

// APIVersion goes up when the API gains something. Nothing is taken away.
const APIVersion = 2

// ErrStopped is returned to a plugin that has been stopped, and by a host that has been closed.
var ErrStopped = errors.New("the plugin has been stopped")

// Plugin is a plugin written in Go.
type Plugin interface {
	// Name is shown to the player, and names the file of settings.
	Name() string
	// Start sets the plugin up and returns. The player may not be in the world yet.
	Start(*API) error
}

// Options adjusts a host. The zero value works.
type Options struct {
	// SettingsDir gets a file for each plugin that has settings. With "" they are kept in memory.
	SettingsDir string
	// MessageDir gets the private folder through which clients message each other. "" is the user's cache folder, which
	// acplay uses too.
	MessageDir string
	// Warn, unless nil, hears that a plugin was stopped, could not be reloaded or could not save its settings. The chat
	// does too. Neither hears of an error that a method of Host returns.
	Warn func(error)
}

// Panel is a plugin's text in the overlay. It has no control characters.
type Panel struct {
	Title  string
	Lines  []string
	Plugin string // the name of its plugin, which identifies it while its title changes
}

// Host runs the plugins of one client, on the client's goroutine and by its time.
type Host struct {
	client      *client.Client
	options     Options
	unsubscribe func()
	removeList  func() // nil if another host of the client has /plugins
	closed      bool
	failed      []string

	slots     []*slot
	panels    []Panel
	markers   []Marker
	windows   []*ShownWindow
	watcher   *watch.Watcher // nil until there is something to watch
	messenger messenger
}

// slot is what outlasts a plugin's reloads.
type slot struct {
	name     string
	path     string // "" for a Go plugin
	settings *store.Store
	running  *API  // nil while it is stopped
	problem  error // the latest

	file     watch.File     // the Lua file as it was last read
	required *watch.Watcher // the files that its latest start has required; nil for none
}

// NewHost makes a host with no plugins. Close it before the client.
func NewHost(c *client.Client, o Options) *Host {
	h := &Host{client: c, options: o}
	h.removeList, _ = c.AddCommand(client.Command{Name: "plugins", Help: "lists the plugins", Run: h.list})
	h.unsubscribe = c.Subscribe(func(e client.Event) {
		if _, ticked := e.(client.Tick); ticked {
			h.tick()
		}
	})
	return h
}

// Add starts a plugin. One that has been stopped may be added again.
func (h *Host) Add(p Plugin) error {
	s, err := h.slotFor(p.Name(), "")
	if err != nil {
		return err
	}
	return h.start(s, p.Start)
}

func (h *Host) slotFor(name, path string) (*slot, error) {
	const longest = 100
	if h.closed {
		return nil, ErrStopped
	}
	if name == "" || name != plain(name, longest) || name[0] == '.' || strings.ContainsAny(name, `/\:*?"<>|`) {
		return nil, fmt.Errorf("%q cannot name a plugin; use up to %d letters, digits, spaces and dashes", name, longest)
	}
	for _, s := range h.slots {
		if !strings.EqualFold(s.name, name) { // as some file systems compare the files of settings
			continue
		}
		if s.running != nil && (path == "" || path != s.path) {
			return nil, fmt.Errorf("a plugin named %s is already running; rename one of the two", s.name)
		}
		if path != s.path {
			s.forgetRequired()
		}
		s.path = path
		return s, nil
	}
	s := &slot{name: name, path: path, settings: store.New(h.options.SettingsDir, name)}
	h.slots = append(h.slots, s)
	return s, nil
}

func (h *Host) start(s *slot, start func(*API) error) error {
	if err := s.settings.Read(); err != nil {
		h.noteFailure(s.name)
		s.problem = fmt.Errorf("plugin %s was not started: %w", s.name, err)
		return s.problem
	}
	a := newAPI(h, s)
	s.running, s.problem = a, nil
	var refusal error
	if err := errors.Join(a.try(func() { refusal = start(a) }), refusal); err != nil {
		_ = a.stop(err) // it is the slot's problem now
	}
	return s.problem
}

func (h *Host) tick() {
	h.reload()
	h.messenger.deliver(h.client)
	for _, s := range h.slots {
		if s.running != nil {
			s.running.fireTimers()
		}
		h.warn(s.settings.Tend(h.client.Time()))
	}
}

func (h *Host) warn(err error) {
	if err == nil {
		return
	}
	h.client.Print(err.Error())
	if h.options.Warn != nil {
		h.options.Warn(err)
	}
}

// Failed returns the names of the plugins that could not be started or reloaded, or were stopped by an error, even if
// they have started since.
func (h *Host) Failed() []string { return slices.Clone(h.failed) }

func (h *Host) noteFailure(name string) {
	if !slices.Contains(h.failed, name) {
		h.failed = append(h.failed, name)
	}
}

// Panels returns the plugins' panels. They are the host's own, and good until a plugin next runs.
func (h *Host) Panels() []Panel { return h.panels }

// Markers returns the plugins' markers. They are the host's own, and good until a plugin next runs.
func (h *Host) Markers() []Marker { return h.markers }

func (h *Host) gatherOverlay() {
	h.panels, h.markers, h.windows = h.panels[:0], h.markers[:0], h.windows[:0]
	for _, s := range h.slots {
		if a := s.running; a != nil {
			if a.panel.Title != "" || len(a.panel.Lines) > 0 {
				h.panels = append(h.panels, a.panel)
			}
			h.markers = append(h.markers, a.markers...)
			h.windows = append(h.windows, a.windows...)
		}
	}
}

// Close stops every plugin and saves its settings.
func (h *Host) Close() error {
	if h.closed {
		return nil
	}
	h.closed = true
	h.unsubscribe()
	if h.removeList != nil {
		h.removeList()
	}
	if h.watcher != nil {
		h.watcher.Close()
	}
	h.messenger.close()
	var problems []error
	for _, s := range slices.Backward(h.slots) {
		if s.running != nil {
			problems = append(problems, s.running.stop(nil))
		}
		s.forgetRequired()
		problems = append(problems, s.settings.Flush())
	}
	return errors.Join(problems...)
}
