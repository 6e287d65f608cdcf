// Package console is the view without a window: events go out as lines, and typed lines come in.
package console

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/derethkit/derethkit/internal/codec/usertext"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/engine"
	"github.com/derethkit/derethkit/runtime/plugin"
)

// Options says where the lines go.
type Options struct {
	In     io.Reader // may be nil
	Out    io.Writer
	JSON   bool
	Events []string // nil for the usual ones
	Warn   func(error)
	// Stepped, unless nil, is called after each step. An error ends the run.
	Stepped func() error
}

// Console belongs to its client's goroutine.
type Console struct {
	Options
	client *client.Client
	inside *engine.Engine

	entered, quit bool
	failure       error
}

// New starts to print a client's events.
func New(c *client.Client, o Options) (*Console, error) {
	wanted, err := chooseEvents(o.Events, o.JSON)
	if err != nil {
		return nil, err
	}
	v := &Console{Options: o, client: c, inside: engine.Of(c)}
	begun := c.State() != client.Disconnected // before a login, that is no news
	c.Subscribe(func(e client.Event) {
		if begun && wanted[e.EventName()] && v.failure == nil {
			_, v.failure = o.Out.Write(append(format(e, v.time(), o.JSON), '\n'))
		}
	})
	begun = true
	return v, nil
}

func (v *Console) time() time.Duration {
	if deck := v.inside.Deck; deck != nil {
		return deck.Position()
	}
	return v.client.Time()
}

// Run logs in, if there is a login, and plays in real time until the context ends, /quit is typed, the character logs off
// or a replay ends. Without a character in the login, it takes the account's first.
func (v *Console) Run(ctx context.Context, host *plugin.Host, login *client.Login) error {
	if login != nil {
		if err := v.client.Connect(ctx, *login); err != nil {
			return err
		}
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	lines := readLines(reading, v.In)
	var held *string
	err := v.client.Run(ctx, func() bool {
		v.afterStep()
		if held == nil {
			select {
			case line := <-lines:
				held = &line
			default:
			}
		}
		if held != nil && v.enter(*held, host) {
			held = nil
		}
		v.choose(login)
		return v.quit || v.failure != nil || v.inside.Deck != nil && v.inside.Deck.Done()
	})
	if errors.Is(err, client.ErrNoCharacter) {
		err = fmt.Errorf("%w with --create", err)
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return cmp.Or(v.failure, err)
}

// Rush plays a replay to its end as fast as it can.
func (v *Console) Rush(ctx context.Context) (err error) {
	for done := false; !done && err == nil && v.failure == nil && ctx.Err() == nil; {
		done = v.inside.Deck.Done() // one more step delivers what a seek has left
		v.inside.Deck.Paused = false
		err = v.client.Step(client.TickLength)
		v.afterStep()
	}
	return cmp.Or(v.failure, err)
}

func (v *Console) afterStep() {
	if v.Stepped != nil && v.failure == nil {
		v.failure = v.Stepped()
	}
}

// enter reports false for a line that must wait for the world, as one from a pipe does.
func (v *Console) enter(line string, host *plugin.Host) bool {
	switch state, command := v.client.State(), strings.ToLower(strings.TrimSpace(line)); {
	case command == "/quit", command == "/logoff" && state == client.Offline:
		v.quit = true
	case state != client.Offline && state != client.Playing && v.inside.Deck == nil:
		return false
	default:
		if err := host.Enter(line); err != nil {
			v.Warn(err)
		}
	}
	return true
}

func (v *Console) choose(login *client.Login) {
	switch state, characters := v.client.State(), v.client.Characters; {
	case login == nil:
	case state == client.Connecting:
		v.entered = false
	case state == client.Playing:
		v.entered = true
	case state != client.Choosing:
	case v.entered:
		v.quit = true
	case login.Character != "" || v.inside.Session.Problem != nil:
	case len(characters()) == 0:
		v.failure = errors.New("the account has no characters; make one with --character NAME --create")
	default:
		v.failure = v.client.Enter(characters()[0])
	}
}

// readLines cuts off what is beyond any line that could be sent. The end of the input does not end the game.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	const longest = 8 << 10
	lines := make(chan string)
	if in == nil {
		return lines
	}
	go func() {
		reader := bufio.NewReaderSize(usertext.NewReader(in), longest)
		for isRest := false; ; {
			line, hasRest, err := reader.ReadLine()
			if err != nil {
				return
			}
			if !isRest {
				select {
				case lines <- string(line):
				case <-ctx.Done():
					return
				}
			}
			isRest = hasRest
		}
	}()
	return lines
}
