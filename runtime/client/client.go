package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/engine"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// TickLength is the time from one Tick to the next.
const TickLength = time.Second / 30

// DefaultSkill is an offline player's level in running and jumping.
const DefaultSkill = 200

// longestStep is the most time that a step makes up for. Physics drops more too.
const longestStep = 2 * time.Second

// ErrClosed is returned by a client that has been closed.
var ErrClosed = errors.New("the client is closed")

// Options says how a client starts. The zero value works. A server overrules all of it.
type Options struct {
	// Online starts the client Disconnected, so that nothing plays offline while it waits for Connect or Replay.
	Online bool

	At       *space.Place // nil for a sensible spot on land
	Time     *float64     // fraction of the day; nil for late morning
	DayGroup *int         // nil for each day's own
	Fly      bool
	// RunSkill and JumpSkill decide how fast the player runs and how high it jumps; nil for DefaultSkill.
	RunSkill, JumpSkill *int
}

type mount = engine.Mount

// Client is one player. It belongs to one goroutine, on which its events are delivered too, and nothing happens
// between calls of Step or Run.
type Client struct {
	mount
	world  *World
	inside *engine.Engine

	now, ticked      time.Duration
	paced            time.Time // up to when real time has been stepped; zero until Run
	stepping, closed bool
	recorder         *replay.Recorder
	feed
	hands
	visit
}

// NewClient starts a player, who is offline until Connect. It must be closed.
func (w *World) NewClient(o Options) (*Client, error) {
	const lateMorning = 0.42
	g, err := game.New(w.inner, game.Options{
		At: o.At, Time: *cmp.Or(o.Time, new(lateMorning)), DayGroup: o.DayGroup, Fly: o.Fly,
		Abilities: movement.Abilities{RunSkill: *cmp.Or(o.RunSkill, new(DefaultSkill)), JumpSkill: *cmp.Or(o.JumpSkill, new(DefaultSkill))},
	})
	if err != nil {
		return nil, err
	}
	c := &Client{mount: engine.NewMount(g), world: w, feed: newFeed()}
	c.inside = engine.Of(c)
	if o.Online {
		g.Serve(nil)
		c.state.State = Disconnected
	}
	c.surveyLandblocks()
	return c, nil
}

// World returns the world that the client plays in.
func (c *Client) World() *World { return c.world }

// Time returns the sum of the client's steps.
func (c *Client) Time() time.Duration { return c.now }

// Step lets some time pass, and then delivers its events. On a server the steps must add up to real time, which Run
// sees to. An error is about the cache: what goes wrong with a server is a StateChanged.
func (c *Client) Step(dt time.Duration) error {
	if err := c.checkStep(); err != nil {
		return err
	} else if dt < 0 {
		return fmt.Errorf("a step of %v goes backwards; give 0 or more", dt)
	}
	c.stepping = true
	defer func() { c.stepping = false }()
	c.now += dt
	if !c.paced.IsZero() {
		c.paced = c.paced.Add(min(dt, time.Since(c.paced)))
	}
	c.tellOfTeleport()
	err := c.play(c.input(dt), dt.Seconds())
	c.tendVisit()
	c.checkRecording()
	c.ticked = max(c.ticked, c.now-longestStep)
	if c.now-c.ticked >= TickLength {
		c.survey()
	}
	for c.now-c.ticked >= TickLength {
		c.ticked += TickLength
		c.emit(Tick{})
	}
	c.deliver()
	return err
}

// tellOfTeleport must come between an offline teleport and any later order, which it would interrupt.
func (c *Client) tellOfTeleport() {
	if c.inside.Teleported {
		c.inside.Teleported = false
		c.arrive()
	}
}

func (c *Client) checkStep() error {
	switch {
	case c.closed:
		return ErrClosed
	case c.stepping:
		return errors.New("a client cannot be stepped or closed from one of its own events; return from the event first")
	}
	return nil
}

func (c *Client) play(in game.Input, seconds float64) error {
	if deck := c.inside.Deck; deck != nil {
		return deck.Step(in.Look, seconds)
	}
	if session := c.inside.Session; session != nil {
		return session.Step(in, seconds)
	}
	return c.inside.Game.Step(in, seconds)
}

// Run steps the client in real time, a tick at a time, until done reports true; nil never does. Otherwise it returns
// the context's error, the cache's, or why the client is Disconnected or cannot get past Choosing.
func (c *Client) Run(ctx context.Context, done func() bool) error {
	if err := c.checkStep(); err != nil {
		return err
	}
	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for done == nil || !done() {
		if err := cmp.Or(ctx.Err(), c.stalled()); err != nil {
			return err
		}
		if c.paced.IsZero() {
			c.paced = time.Now()
		}
		dt := TickLength
		if behind := time.Since(c.paced); behind > longestStep {
			dt = behind
		} else if behind < dt {
			alarm.Reset(dt - behind)
			<-alarm.C
		}
		if err := c.Step(dt); err != nil {
			return err
		}
	}
	return nil
}

// Close logs off if need be, which takes a server some seconds, and releases the client. Subscribers hear no more.
func (c *Client) Close() error {
	if err := c.checkStep(); err != nil {
		return unlessClosed(err)
	}
	c.closed, c.subscribers = true, nil
	defer c.inside.Game.Close()
	c.stop()
	err := c.leave()
	if c.recorder != nil {
		err = cmp.Or(err, c.recorder.Close())
	}
	return err
}

func unlessClosed(err error) error {
	if errors.Is(err, ErrClosed) {
		return nil
	}
	return err
}
