// Package console is the view without a window: events go out as lines, and typed lines or JSON actions come in.
package console

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
)

// Options says where the lines go.
type Options struct {
	In        io.Reader // may be nil
	InputJSON bool      // each line of In is an action or a query, and not chat
	Out       io.Writer
	JSON      bool
	Events    []string // nil for the usual ones
	Warn      func(error)
	// Stepped, unless nil, is called after each step. An error ends the run.
	Stepped func() error
}

// Console belongs to its client's goroutine.
type Console struct {
	Options
	client  *client.Client
	entries map[entryKey]client.Entry
	wanted  map[string]bool
	tags    map[*client.Request]json.RawMessage // of the JSON actions that have not ended
	queries []pendingQuery

	entered, loggedOff bool
	inputChooses       bool  // a line has made, deleted or restored a character
	stateErr           error // came with the latest change of state
	failure            error // ends the run
}

type entryKey struct {
	isEvent bool
	name    string
}

// New starts to print a client's events.
func New(c *client.Client, o Options) (*Console, error) {
	wanted, err := chooseEvents(o.Events, o.JSON)
	if err != nil {
		return nil, err
	}
	v := &Console{Options: o, client: c, entries: map[entryKey]client.Entry{}, tags: map[*client.Request]json.RawMessage{}}
	for _, entry := range client.Registry() {
		v.entries[entryKey{entry.Kind == client.EventEntry, entry.Name}] = entry
	}
	if c.State() != client.Disconnected { // Subscribe begins with the present, which is not worth printing before a login
		v.wanted = wanted
	}
	c.Subscribe(v.hear)
	v.wanted = wanted
	return v, nil
}

func (v *Console) hear(event client.Event) {
	switch e := event.(type) {
	case client.StateChanged:
		v.stateErr = e.Err
	case client.RequestEnded:
		if tag, isOurs := v.tags[e.Request]; isOurs {
			delete(v.tags, e.Request)
			v.printDone(tag, e, nil)
			return
		}
	}
	switch name := event.EventName(); {
	case !v.wanted[name]:
	case v.JSON:
		v.print(formatJSON(event, v.time()))
	default:
		v.print(formatText(v.entries[entryKey{true, name}], event, v.time()))
	}
}

func (v *Console) print(line []byte) {
	if v.failure == nil {
		_, v.failure = v.Out.Write(append(line, '\n'))
	}
}

func (v *Console) time() time.Duration {
	if playback, replaying := v.client.Playback(); replaying {
		return playback.Position
	}
	return v.client.Time()
}

// Run logs in, if there is a login, and plays in real time until the context ends, the player quits, the character logs
// off or a replay ends. Without a character in the login, it takes the account's first.
func (v *Console) Run(ctx context.Context, login *client.Login) error {
	if login != nil {
		if err := v.client.Connect(ctx, *login); err != nil {
			return err
		}
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	in := input{lines: readLines(reading, v.In)}
	err := v.client.Run(ctx, func() bool {
		v.afterStep()
		v.answerQueries()
		if line, there := in.peek(); there && v.take(line) {
			in.drop()
		}
		if login != nil {
			v.chooseCharacter(login, &in)
		}
		playback, _ := v.client.Playback()
		return v.loggedOff || v.failure != nil || playback.Ended
	})
	v.interruptPending(&in)
	switch {
	case errors.Is(err, client.ErrNoCharacter):
		err = fmt.Errorf("%w with --create", err)
	case errors.Is(err, client.ErrQuit), errors.Is(err, client.ErrDisconnected), ctx.Err() != nil && errors.Is(err, ctx.Err()):
		err = nil
	}
	return cmp.Or(v.failure, err)
}

// Rush plays a replay to its end as fast as it can.
func (v *Console) Rush(ctx context.Context) error {
	for v.failure == nil && ctx.Err() == nil && !v.client.Quitting() {
		playback, _ := v.client.Playback()
		if playback.Paused {
			v.client.Do(client.Pause{On: false})
		}
		if err := v.client.Step(client.TickLength); err != nil {
			return err
		}
		v.afterStep()
		if playback.Ended { // and that step has delivered what the subscribers caused
			break
		}
	}
	return v.failure
}

func (v *Console) afterStep() {
	if v.Stepped != nil && v.failure == nil {
		v.failure = v.Stepped()
	}
}

// take carries out a line. It reports false for one that must wait, since a pipe gives its lines before the login ends.
func (v *Console) take(line string) bool {
	if v.InputJSON {
		return v.takeJSON(line)
	}
	action, _ := v.client.ParseLine(line) // what is wrong with the line shows when it is entered
	if entry, _ := client.EntryOf(action); !entry.AnyTime && v.awaitsWorld() {
		return false
	}
	r := v.client.Do(client.EnterLine{Line: line})
	if r.Outcome() == client.Refused {
		v.Warn(r.Err())
	}
	return true
}

func (v *Console) awaitsWorld() bool {
	_, replaying := v.client.Playback()
	state := v.client.State()
	return !replaying && state != client.Offline && state != client.Playing
}

// chooseCharacter enters the world with the account's first character, unless the login or the input is to choose one.
// It also notes a return to the list of characters, which ends the run.
func (v *Console) chooseCharacter(login *client.Login, in *input) {
	switch state := v.client.State(); {
	case state == client.Connecting:
		v.entered = false
	case state == client.Playing, state == client.LoggingOff: // a waiting /logoff ends Playing before it is seen here
		v.entered = true
	case state != client.Choosing || v.stateErr != nil:
	case v.entered:
		v.loggedOff = true
	case login.Character != "" || len(v.tags) > 0:
	case v.inputChooses && (!in.ended || in.first != nil):
	case len(v.client.Characters()) == 0 && v.InputJSON && !in.ended && in.first == nil: // it may yet make one
	case len(v.client.Characters()) == 0:
		v.failure = errors.New("the account has no characters; make one with --character NAME --create")
	default:
		v.failure = v.client.Enter(v.client.Characters()[0])
	}
}
