package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/net/serverpatch"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

// TickLength is the time from one Tick to the next.
const TickLength = time.Second / 30

// DefaultSkill is an offline player's level in running and jumping.
const DefaultSkill = 200

// longestStep is the most time that a step makes up for. Physics drops more too.
const longestStep = 2 * time.Second

// Errors to test for with errors.Is.
var (
	ErrClosed = errors.New("the client is closed")
	ErrQuit   = errors.New("the player has quit")
)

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

	// PortalFolder keeps what is learnt of each server's portals and recalls. With "" that is lost on closing.
	PortalFolder string
	// VTankFolder holds the routes and loot profiles that FollowNav and LoadLootProfile may read.
	VTankFolder string

	// Network replaces UDP and the real clock in this module's own tests. Its type is not part of the API for programs.
	Network *link.Dialer
	// Baker replaces acbake in those tests, and is not part of the API either.
	Baker serverpatch.Baker
}

// Client is one player. It belongs to one goroutine, on which its events are delivered too, and nothing happens
// between calls of Step or Run.
type Client struct {
	world    *World
	ownWorld *World // without any server's patch
	source   source // nil while there is no server
	decoder  link.Decoder
	recorder *replay.Recorder
	table    *entity.Table
	body     *player.Player
	scene    scene.Scene
	isDrawn  bool // Scene has been called

	features
	events   eventQueue
	requests requests
	login    login
	planners sync.WaitGroup
	commands map[commandKey]Command // those that were added

	vtankFolder vtankFolder
	navProgress *navProgress // nil until a route has been followed

	now, ticked time.Duration // the sum of the steps, and of the ticks
	gameTime    time.Duration // what has been simulated, which in a replay is not the sum of the steps
	paced       time.Time     // up to when real time has been stepped; zero until Run
	failure     error         // of the cache, since the last step

	stepping, quitting, closed bool
}

// NewClient starts a player, who is offline until Connect. It must be closed.
func (w *World) NewClient(o Options) (*Client, error) {
	c := &Client{world: w, ownWorld: cmp.Or(w.unpatched, w), body: player.New(w.inner), commands: map[commandKey]Command{}, vtankFolder: vtankFolder(o.VTankFolder)}
	c.login = login{c: c, dialer: cmp.Or(o.Network, link.RealDialer())}
	c.scene = scene.Scene{World: w.inner, Solids: c.body.Solids()}
	c.scene.Ticks = slices.Grow(c.scene.Ticks, int(longestStep/TickLength)+1) // so that the first slow frame allocates nothing
	if err := c.start(o); err != nil {
		c.body.Close()
		return nil, err
	}
	c.events.discard()
	return c, nil
}

func (c *Client) start(o Options) error {
	if err := c.addFeatures(o); err != nil {
		return err
	}
	if !o.Online {
		return c.playOffline(o)
	}
	at, err := c.startingPosition(o.At)
	if err != nil {
		return err
	}
	c.setSource(nil)
	c.body.Hover(at, 0) // the view behind the login screen
	c.connection.setState(Disconnected, nil)
	return nil
}

// World returns the world that the client plays in. A server's patch replaces it; see [WorldChanged].
func (c *Client) World() *World { return c.world }

// Time returns the sum of the client's steps.
func (c *Client) Time() time.Duration { return c.now }

// Step lets some time pass, and then delivers its events. On a server the steps must add up to real time, which Run
// sees to. An error is about the cache: what goes wrong with a server is a StateChanged.
func (c *Client) Step(dt time.Duration) error {
	if err := c.checkStep(); err != nil {
		return err
	}
	if dt < 0 {
		return fmt.Errorf("a step of %v goes backwards; give 0 or more", dt)
	}
	c.stepping = true
	defer func() { c.stepping = false }()
	c.now += dt
	if !c.paced.IsZero() {
		c.paced = c.paced.Add(min(dt, time.Since(c.paced)))
	}

	c.clearCues()
	if c.source != nil {
		c.source.step(dt)
	} else {
		c.simulate(dt)
	}
	c.login.step()
	c.stepItems()
	c.portals.step()
	c.casting.expire()
	c.stepRequests(dt)
	c.checkRecording()
	c.tick()
	c.events.deliver()

	err := c.failure
	c.failure = nil
	return err
}

// simulate moves the sky, the player and the objects. While an order steers the player it cuts a long frame up, or the
// player would pass its goal.
func (c *Client) simulate(dt time.Duration) {
	const longestSteer = 100 * time.Millisecond
	for dt > longestSteer && dt <= longestStep && (c.Order() != nil || c.table.Steering()) {
		c.advance(longestSteer)
		dt -= longestSteer
	}
	c.advance(dt)
}

func (c *Client) advance(dt time.Duration) {
	c.gameTime += dt
	c.weather.advance(dt)
	c.movement.advance(dt)
	c.fail(c.table.Continue(dt.Seconds(), c.body.At))
}

// tick samples what moves, which is the only state that has no event of its own when it changes.
func (c *Client) tick() {
	c.ticked = max(c.ticked, c.now-longestStep)
	if c.now-c.ticked >= TickLength {
		c.landblocks.publish()
		c.objects.publishMoves()
	}
	for c.now-c.ticked >= TickLength {
		c.ticked += TickLength
		c.emit(Tick{})
	}
}

// fail keeps an error of the cache for Step to return.
func (c *Client) fail(err error) {
	if c.failure == nil {
		c.failure = err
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

// Run steps the client in real time, a tick at a time, until done reports true; nil never does. Otherwise it returns
// the context's error, the cache's, ErrQuit, or why the client is Disconnected or cannot get past Choosing.
func (c *Client) Run(ctx context.Context, done func() bool) error {
	if err := c.checkStep(); err != nil {
		return err
	}
	for done == nil || !done() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.stalled(); err != nil {
			return err
		}
		if err := c.Step(c.awaitTick()); err != nil {
			return err
		}
	}
	return nil
}

// awaitTick sleeps until the next step is due, and returns its length.
func (c *Client) awaitTick() time.Duration {
	if c.paced.IsZero() {
		c.paced = time.Now()
	}
	behind := time.Since(c.paced)
	switch {
	case behind <= longestStep:
		time.Sleep(TickLength - behind)
	case c.playback() == nil:
		return behind
	default: // a replay has no server to catch up with
		c.paced = time.Now()
	}
	return TickLength
}

// stalled returns why the client will get no further by itself, or nil.
func (c *Client) stalled() error {
	state := c.connection.state
	switch {
	case c.quitting:
		return ErrQuit
	case c.playback() != nil:
		return nil
	case state.State == Disconnected:
		return cmp.Or(state.Err, ErrDisconnected)
	case state.State == Choosing:
		return state.Err
	}
	return nil
}

// Quit asks the program that runs the client to end: Run returns ErrQuit, and Quitting reports true.
type Quit struct{}

func (Quit) start(c *Client, r *Request) error {
	c.quitting = true
	r.complete()
	return nil
}

// Quitting reports whether Quit has been done.
func (c *Client) Quitting() bool { return c.quitting }

// Close logs off if need be, which takes a server some seconds, and releases the client. Subscribers hear no more.
func (c *Client) Close() error {
	if c.closed {
		return nil
	}
	if err := c.checkStep(); err != nil {
		return err
	}
	defer c.body.Close()
	c.events.subscribers = nil
	c.login.forget()
	err := c.logOffAndWait()
	c.connection.disconnect(nil)
	c.setSource(nil)
	c.interruptAll(ErrClosed)
	c.planners.Wait()
	err = errors.Join(err, c.portals.store.flush())
	c.closed = true
	if c.recorder != nil {
		err = errors.Join(err, c.recorder.Close())
	}
	return err
}

func clientAPI() []Entry {
	return []Entry{
		event[Tick]("Comes 30 times a second, after the other events of its step.", nil),
		event("An action has ended.", RequestEnded.text),
		action("quit", "Logs off and ends the program.", Quit{}, RateRequest).anyTime().returnsAtOnce(),
		query("time", "Seconds since the client started, which timers go by.", func(c *Client, _ struct{}) (time.Duration, error) { return c.now, nil }),
		query("unix_time", "Seconds since 1970.", func(*Client, struct{}) (int64, error) { return time.Now().Unix(), nil }),
	}
}
