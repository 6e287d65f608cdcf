package plugin

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/store"
)

// API is what one plugin sees of the game. Use it only on the client's goroutine, where its callbacks run too.
//
// A panic in a callback stops the plugin, as does going past one of the limits in docs/bots/plugins.md; in that case the
// call into the API does not return to the callback. Once the plugin has stopped, nothing that it asks for happens.
type API struct {
	host   *Host
	slot   *slot
	client *client.Client

	calls             int // callbacks under way
	stopping, stopped bool
	failed            bool
	onStop            []func()

	subscriptions map[*subscription]bool
	timers        []*timer
	dueTimers     []*timer // kept between ticks, so that they allocate nothing
	countedTimers int
	panel         Panel
	windows       []*ShownWindow
	markerKeys    []string
	markers       []Marker
	order         *client.Request // the latest that took the body
	rates         map[client.Rate]*rateLimit
	commands      []addedCommand
}

type subscription struct{ cancel func() }

func newAPI(h *Host, s *slot) *API {
	return &API{host: h, slot: s, client: h.client, subscriptions: map[*subscription]bool{}, rates: newRateLimits()}
}

// State returns how far the client has come.
func (a *API) State() client.State { return a.client.State() }

// Time returns the client's time, which timers go by.
func (a *API) Time() time.Duration { return a.client.Time() }

// Player returns the player as it is now.
func (a *API) Player() client.Player { return a.client.Player() }

// Objects returns the objects in sight, the nearest first.
func (a *API) Objects() []client.Object { return a.client.Objects() }

// Object returns one of the Objects, or false.
func (a *API) Object(id wire.ObjectID) (client.Object, bool) { return a.client.Object(id) }

// Client is for the other queries. Act through Do, so that the plugin's orders end when it stops.
func (a *API) Client() *client.Client { return a.client }

// World answers questions about the ground, cells and collision.
func (a *API) World() *client.World { return a.client.World() }

// Subscribe first calls hear with the present as events, and then with every later one. None is missed or told twice.
func (a *API) Subscribe(hear func(client.Event)) (cancel func()) {
	if !a.hasRoom(len(a.subscriptions), maxSubscriptions, "subscriptions") {
		return func() {}
	}
	var present []client.Event
	listener := func(e client.Event) { present = append(present, e) } // until there is a way to cancel
	s := &subscription{a.client.Subscribe(func(e client.Event) { listener(e) })}
	a.subscriptions[s] = true
	listener = func(e client.Event) { a.call(func() { hear(e) }) }
	for _, e := range present {
		listener(e)
	}
	return func() {
		s.cancel()
		delete(a.subscriptions, s)
	}
}

// OnStop has f called when the plugin stops for any reason, the latest first. It can still act and change settings.
func (a *API) OnStop(f func()) {
	if a.hasRoom(len(a.onStop), maxSubscriptions, "functions to call when it stops") {
		a.onStop = append(a.onStop, f)
	}
}

// Setting reads one of the plugin's settings as json.Unmarshal does. If there is none, it leaves into as it is.
func (a *API) Setting(key string, into any) error {
	if value := a.slot.settings.Get(key); value != nil {
		if err := json.Unmarshal(value, into); err != nil {
			return fmt.Errorf("the setting %q of %s cannot be read: %w", key, a.slot.name, err)
		}
	}
	return nil
}

// SetSetting keeps a value as json.Marshal writes it, or forgets the key for nil. The file follows within a second or so.
func (a *API) SetSetting(key string, value any) error {
	if a.stopped {
		return ErrStopped
	}
	err := a.slot.settings.Set(key, value)
	if errors.Is(err, store.ErrFull) {
		a.exceed(err)
	}
	return err
}

// call runs one of the plugin's callbacks. A panic unwinds to the outermost.
func (a *API) call(f func()) {
	switch {
	case a.stopped:
	case a.calls > 0:
		f()
	default:
		if err := a.try(f); err != nil {
			a.host.warn(a.stop(err))
		}
	}
}

// limitError is the panic of going past a limit, and scriptError one that already says where it happened.
type (
	limitError  struct{ error }
	scriptError struct{ error }
)

func (a *API) try(f func()) (err error) {
	a.calls++
	defer func() {
		a.calls--
		switch reason := recover().(type) {
		case nil:
		case scriptError:
			err = reason.error
		case limitError:
			err = fmt.Errorf("%s: %w", callerPos(), reason.error)
		default:
			err = fmt.Errorf("%s: panic: %v", callerPos(), reason)
		}
	}()
	f()
	return nil
}

// exceed stops the plugin. It unwinds a callback, which might otherwise go on ignoring errors for ever.
func (a *API) exceed(err error) {
	if a.calls > 0 {
		panic(limitError{err})
	}
	a.host.warn(a.stop(fmt.Errorf("%s: %w", callerPos(), err)))
}

// callerPos returns the file and line of the innermost caller that is not the host or Go's runtime.
func callerPos() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	frame, more := frames.Next()
	host := strings.TrimSuffix(frame.Function, "callerPos")
	for more && slices.ContainsFunc([]string{host, "runtime.", "internal/"}, func(own string) bool { return strings.HasPrefix(frame.Function, own) }) {
		frame, more = frames.Next()
	}
	return fmt.Sprintf("%s:%d", frame.File, frame.Line)
}

// stop takes away all that the plugin holds, and returns what to tell the player if anything went wrong.
func (a *API) stop(reason error) error {
	if a.stopping {
		return nil
	}
	a.stopping, a.failed = true, reason != nil
	for _, callback := range slices.Backward(a.onStop) {
		err := a.try(callback)
		if reason == nil {
			reason = err
		}
	}
	a.stopped, a.slot.running = true, nil
	for s := range a.subscriptions {
		s.cancel()
	}
	a.onStop, a.subscriptions, a.timers = nil, nil, nil
	a.releaseBody()
	for _, c := range a.commands {
		c.remove()
	}
	a.host.gatherOverlay()
	if reason == nil {
		return nil
	}
	a.host.noteFailure(a.slot.name)
	a.slot.problem = fmt.Errorf("plugin %s was stopped: %w%s", a.slot.name, reason, a.slot.advice())
	return a.slot.problem
}

func (s *slot) advice() string {
	if s.path == "" {
		return ""
	}
	return "; fix the file and save it to reload"
}
