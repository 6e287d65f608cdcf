package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// tick is the one step by which a replay advances, whatever the frames are. That is what makes it repeatable.
const tick = (time.Second + 59) / 60

// The speeds that a deck takes.
const (
	MinSpeed = 1.0 / 64
	MaxSpeed = 1024
)

// Deck plays a tape in a game. It belongs to the game's goroutine.
type Deck struct {
	Paused bool
	Speed  float64 // 1 at first
	// Trace, unless nil, hears what each message does to an object, the first time that the deck passes it.
	Trace func(Change)
	// Warning says how the recording's dats differ from the cache's, or is "".
	Warning string

	game    *game.Game
	tape    *Tape
	started func(*online.Session)
	watcher online.Watcher
	opening opening

	next            int // the first cue that has not been played
	ticks, furthest int64
	owed            float64 // ticks; negative if the deck is ahead
	seeking, closed bool
	playing         *cue // nil between cues
}

// opening is how the game was before the first tick.
type opening struct {
	player space.Position
	clock  float64
}

// NewDeck takes over a game's player. Started, unless nil, is called with each new session before it hears anything:
// the first at once, and others for later connections and after a seek backwards.
func NewDeck(g *game.Game, tape *Tape, started func(*online.Session)) (*Deck, error) {
	if tape == nil || len(tape.cues) == 0 {
		return nil, fmt.Errorf("the tape %w", ErrEmpty)
	}
	d := &Deck{Speed: 1, game: g, tape: tape, started: started, opening: opening{g.Player, g.Clock.Ticks}}
	d.Warning = online.CompareDats(g.World.Cache, tape.dats)
	if err := d.rewind(); err != nil {
		return nil, err
	}
	return d, nil
}

// Session returns the latest session.
func (d *Deck) Session() *online.Session { return d.watcher.Session }

// Position returns how much of the tape has been played.
func (d *Deck) Position() time.Duration { return min(time.Duration(d.ticks)*tick, d.Length()) }

// Length returns how long the tape plays for.
func (d *Deck) Length() time.Duration { return d.tape.length }

// Done reports whether all of the tape has been played, or the deck is closed.
func (d *Deck) Done() bool { return d.closed || d.ticks >= d.ticksTo(d.Length()) }

// ticksTo returns how many ticks play all that happens until a time.
func (d *Deck) ticksTo(at time.Duration) int64 {
	if at >= d.Length() {
		at = max(d.Length(), 1)
	}
	return int64((max(at, 0) + tick - 1) / tick)
}

// Seeking reports whether a listener is being called for something that a seek passes over.
func (d *Deck) Seeking() bool { return d.seeking }

// Step lets dt real seconds pass. An error is about the cache, or the arguments.
func (d *Deck) Step(look camera.Adjustment, dt float64) (err error) {
	switch {
	case !(dt >= 0 && dt < 1e6):
		return fmt.Errorf("a step of %v seconds is out of range", dt)
	case !(d.Speed >= MinSpeed && d.Speed <= MaxSpeed):
		return fmt.Errorf("a speed of %v is out of range; choose from %v to %v", d.Speed, MinSpeed, MaxSpeed)
	}
	d.watcher.ClearHooks()
	speed := 1.0
	if !d.Paused && !d.Done() {
		speed = d.Speed
		for due := d.due(dt * speed); due > 0 && !d.Done() && err == nil; due-- {
			err = d.advance()
		}
	}
	d.game.Look(look, dt, speed)
	return err
}

// due returns the ticks for a frame. Frames that each last about a whole number of ticks get that many for as long as
// it keeps within a tick of the time, so that a clock's jitter does not make the picture stutter.
func (d *Deck) due(seconds float64) int64 {
	share := seconds / tick.Seconds()
	d.owed += share
	count := math.Round(share)
	if exact.Abs(d.owed-count) >= 1 {
		count = max(0, math.Round(d.owed))
	}
	d.owed -= count
	return int64(count)
}

// Seek goes to a time, or to the nearer end, by playing all that lies before it. It must not be called by a listener.
func (d *Deck) Seek(to time.Duration) (err error) {
	if d.closed {
		return errors.New("the replay is closed")
	}
	d.seeking, d.owed = true, 0
	defer func() { d.seeking = false }()
	goal := d.ticksTo(to)
	if goal < d.ticks {
		err = d.rewind()
	}
	for d.ticks < goal && !d.closed && err == nil {
		err = d.advance()
		d.watcher.ClearHooks()
	}
	d.game.SnapCamera()
	return err
}

func (d *Deck) rewind() error {
	if s := d.Session(); s != nil {
		s.Objects.Audit = nil
		d.watcher.Discard()
	}
	d.game.Player, d.game.Clock.Ticks = d.opening.player, d.opening.clock
	d.next, d.ticks = 0, 0
	return d.begin(&d.tape.cues[0])
}

func (d *Deck) begin(c *cue) error {
	watcher, err := online.Watch(d.game, c.server)
	if err != nil {
		return err
	}
	d.watcher = watcher
	if d.started != nil {
		d.started(watcher.Session)
	}
	return nil
}

// advance plays one tick.
func (d *Deck) advance() (err error) {
	d.ticks++
	now := time.Duration(d.ticks) * tick
	d.audit()
	for ; d.next < len(d.tape.cues) && d.tape.cues[d.next].at <= now && !d.closed; d.next++ {
		d.playing = &d.tape.cues[d.next]
		err = cmp.Or(err, d.play(d.playing, now))
	}
	d.playing = nil
	err = cmp.Or(err, d.watcher.Advance(tick))
	d.furthest = max(d.furthest, d.ticks)
	return err
}

func (d *Deck) play(c *cue, now time.Duration) error {
	switch c.kind {
	case connects:
		if d.next > 0 {
			d.Session().Close()
			if err := d.begin(c); err != nil {
				return err
			}
			d.audit()
		}
		if u := c.underWay; u != nil {
			d.watcher.Resume(u.player, u.at, u.stamps)
		}
	case syncs:
		d.game.Clock.Ticks = c.serverTime + (now - tick - c.at).Seconds() // this tick is still to be added
	case says:
		before := d.gauges()
		if m := d.watcher.Hear(c.direction, c.message.Data); m != nil && c.direction == wire.ToClient {
			d.traceGauges(m, before)
		}
	case disconnects:
		d.watcher.Disconnect(c.direction)
	}
	return nil
}

// Close ends the session, and takes its objects out of the game.
func (d *Deck) Close() {
	d.closed, d.Session().Objects.Audit = true, nil
	d.Session().Close()
}
