package client

import (
	"errors"
	"io"
	"math"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/refusals"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// The speeds that a replay takes.
const (
	MinSpeed = 1.0 / 64
	MaxSpeed = 1024
)

// catchUpTime is the most real time that one step spends on a seek, or on playing faster than real time.
const catchUpTime = 50 * time.Millisecond

// ReplayOptions adjusts Replay. The zero value works.
type ReplayOptions struct {
	ServerPort uint16        // 0 to find the server by its traffic
	Warn       func(error)   // told that the file is cut short, or is of other dats; may be nil
	From       time.Duration // where to seek to first

	// Trace, unless nil, gets a line for what each message does to an object, the first time that the replay passes it.
	Trace       io.Writer
	TraceJSON   bool
	TraceObject string // the id or the name of the only object to trace

	// Played, unless nil, is called after each message, with how many of the file's first messages have been played or
	// passed over. It may use the client's queries.
	Played func(messages int)
}

// Replay makes a new client play a pcap or pcapng file, and returns its length. Steps then give the events that
// the recorded player had, and may be taken as fast as you like. The player cannot act, but for Pause, SetSpeed and Seek.
func (c *Client) Replay(path string, o ReplayOptions) (time.Duration, error) {
	if c.closed {
		return 0, ErrClosed
	}
	if c.playback() != nil || c.login.server.IsValid() || c.login.lookup != nil {
		return 0, notNow("the client has had a server; start a new one")
	}
	recording, err := replay.Load(path, o.ServerPort)
	if err != nil {
		return 0, err
	}
	for _, warning := range []string{recording.Warning, refusals.CompareDats(c.world.inner.Cache, recording.Dats)} {
		if warning != "" && o.Warn != nil {
			o.Warn(errors.New(warning))
		}
	}
	p := &playback{c: c, recording: recording, onPlayed: o.Played, warn: o.Warn, speed: 1, startAt: c.body.At, startClock: c.weather.Clock.Ticks}
	if o.Trace != nil {
		p.tracer = &replay.Tracer{Out: o.Trace, JSON: o.TraceJSON, Object: o.TraceObject}
	}
	p.rewind()
	p.traceFrom = p.ticksTo(o.From)
	p.goal, p.seeking = p.traceFrom, p.traceFrom > 0
	return recording.Length, nil
}

// Playback is how a replay stands.
type Playback struct {
	Position, Length time.Duration
	Speed            float64
	Paused, Seeking  bool
	Ended            bool `help:"all of the recording has been played"`
}

// Playback returns how the replay stands, or false if this is none.
func (c *Client) Playback() (Playback, bool) {
	p := c.playback()
	if p == nil {
		return Playback{}, false
	}
	return Playback{p.position(), p.recording.Length, p.speed, p.paused, p.seeking, p.hasEnded() && !p.seeking}, true
}

// playback is the source of a replay.
type playback struct {
	cueAt     time.Duration // of the latest cue that was played
	c         *Client
	recording *replay.Recording
	paused    bool
	speed     float64
	onPlayed  func(messages int)
	warn      func(error) // may be nil

	startAt    space.Position // how the client was before the first tick
	startClock float64

	next            int // the first cue that has not been played
	ticks, furthest int64
	owed            float64 // ticks; negative if the replay is ahead

	seeking     bool
	goal        int64
	seekRequest *Request
	checkpoints replay.Checkpoints
	restoring   bool

	tracer    *replay.Tracer // nil for none
	traceFrom int64
}

// playback returns nil unless this is a replay.
func (c *Client) playback() *playback {
	p, _ := c.source.(*playback)
	return p
}

// sessionTime is the clock of what lasts a while. Unlike gameTime it follows a replay's seeks.
func (c *Client) sessionTime() time.Duration {
	if p := c.playback(); p != nil {
		return p.position()
	}
	return c.gameTime
}

// messageTime is the sessionTime of the message in hand, also while a replay restores a checkpoint.
func (c *Client) messageTime() time.Duration {
	if p := c.playback(); p != nil {
		return p.cueAt
	}
	return c.gameTime
}

func (*playback) send(wire.Message) {}
func (*playback) close()            {}

func (p *playback) position() time.Duration {
	return min(time.Duration(p.ticks)*replay.Tick, p.recording.Length)
}

func (p *playback) hasEnded() bool { return p.ticks >= p.ticksTo(p.recording.Length) }

// ticksTo returns how many ticks play all that happens until a time.
func (p *playback) ticksTo(at time.Duration) int64 {
	if at >= p.recording.Length {
		at = max(p.recording.Length, 1)
	}
	return int64((max(at, 0) + replay.Tick - 1) / replay.Tick)
}

// pace returns how many recorded seconds pass in a real one.
func (p *playback) pace() float64 {
	if p.paused || p.seeking || p.hasEnded() {
		return 0
	}
	return p.speed
}

func (p *playback) step(dt time.Duration) {
	deadline := time.Now().Add(catchUpTime)
	if p.seeking {
		p.seek(deadline)
		return
	}
	for due := p.due(dt.Seconds() * p.pace()); due > 0 && !p.hasEnded() && p.c.failure == nil; due-- {
		p.advance()
		if p.speed > 1 && time.Now().After(deadline) { // the machine cannot keep up, so it plays as fast as it can
			p.owed = 0
			break
		}
	}
}

// due returns the ticks for a frame. Frames that each last about a whole number of ticks get that many for as long as
// it keeps within a tick of the time, so that a clock's jitter does not make the picture stutter.
func (p *playback) due(seconds float64) int64 {
	share := seconds / replay.Tick.Seconds()
	p.owed += share
	count := math.Round(share)
	if exact.Abs(p.owed-count) >= 1 {
		count = max(0, math.Round(p.owed))
	}
	p.owed -= count
	return int64(count)
}

// advance plays one tick.
func (p *playback) advance() {
	c, cues := p.c, p.recording.Cues
	p.ticks++
	now, isNew := time.Duration(p.ticks)*replay.Tick, p.ticks > p.furthest
	for ; p.next < len(cues) && cues[p.next].At <= now; p.next++ {
		cue := &cues[p.next]
		p.traceAt(cue)
		m := p.play(cue)
		if isNew {
			p.checkpoints.Note(p.next, cue, m)
		}
		if p.onPlayed != nil {
			p.onPlayed(cue.Played)
		}
	}
	p.traceAt(nil)
	c.connection.awaitDats()
	c.simulate(replay.Tick)
	c.table.Audit = nil
	if isNew {
		p.furthest = p.ticks
		p.considerCheckpoint()
		p.warnOfEmptyTrace()
	}
}

func (p *playback) warnOfEmptyTrace() {
	if p.tracer == nil || p.warn == nil || !p.hasEnded() {
		return
	}
	if err := p.tracer.CheckFound(); err != nil {
		p.warn(err)
	}
}

// play returns the cue's message, or nil if it has none.
func (p *playback) play(cue *replay.Cue) wire.Message {
	c := p.c
	p.cueAt = cue.At
	switch cue.Kind {
	case replay.Connects:
		p.connect(cue)
	case replay.Syncs:
		tickBegan := time.Duration(p.ticks-1) * replay.Tick
		c.weather.Clock.Ticks = cue.ServerTime + (tickBegan - cue.At).Seconds()
	case replay.Says:
		return p.playMessage(cue)
	case replay.Disconnects:
		if c.connection.open && cue.Direction == wire.ToClient {
			c.connection.disconnect(link.ErrDisconnected)
		} else if c.connection.open {
			c.connection.disconnect(nil)
		}
	}
	return nil
}

func (p *playback) connect(cue *replay.Cue) {
	c := p.c
	if c.State() != Connecting || c.connection.listed {
		if c.connection.open {
			c.connection.disconnect(nil)
		}
		p.begin()
		p.traceAt(cue)
	}
	if cue.UnderWay != nil {
		p.resume(cue.UnderWay)
	}
}

func (p *playback) begin() {
	p.c.combat.power = defaultPower // it outlasts a logoff, but is not yet known at the start of a recording
	p.c.connection.begin()
	p.c.setSource(p)
}

// resume puts a plain human in the world, for a recording that began when its player was already there.
func (p *playback) resume(u *replay.UnderWay) {
	c := p.c
	tables := appearance.HumanTables()
	if wardrobe, err := appearance.OpenWardrobe(c.world.inner.Cache, physics.PlayerSetup); err == nil {
		tables = wardrobe.Tables()
	} else {
		c.fail(err)
	}
	create := plainPlayer(u.Player, u.At, tables)
	create.Physics.Stamps = wire.ObjectStamps{
		Instance: u.Stamps.Instance, ServerControl: u.Stamps.ServerControl, Teleport: u.Stamps.Teleport, ForcePosition: u.Stamps.ForcePosition,
	}
	c.connection.enterWith(u.Player)
	c.table.SetPlayer(u.Player)
	c.receive(create)
	c.applySent(new(wire.LoginComplete))
}

func (p *playback) playMessage(cue *replay.Cue) wire.Message {
	c := p.c
	if !c.connection.open {
		return nil
	}
	m := c.decode(cue.Direction, cue.Message.Data)
	switch {
	case m == nil:
	case cue.Direction == wire.ToServer:
		c.applySent(m)
	case c.table.Audit == nil:
		c.receive(m)
	default:
		before := p.gauges()
		c.receive(m)
		p.tracer.TraceGauges(m, c.table.Player(), c.table.Get(c.selection.now.Object), before, p.gauges())
	}
	return m
}

// traceAt has the tracer listen to the objects, during a tick that has not been played before. The cue is nil for what
// the passing of time does.
func (p *playback) traceAt(cue *replay.Cue) {
	if p.tracer != nil && p.ticks > max(p.furthest, p.traceFrom) {
		p.tracer.Cue, p.tracer.Now = cue, p.position()
		p.c.table.Audit = p.tracer.Trace
	}
}

func (p *playback) gauges() replay.Gauges {
	c := p.c
	return replay.Gauges{Vitals: c.character.sheet.Vitals, Mode: c.combat.mode, TargetHealth: c.selection.now.Health}
}

func (c *Client) requirePlayback() (*playback, error) {
	if p := c.playback(); p != nil {
		return p, nil
	}
	return nil, notNow("it only works in a replay")
}

// Pause stops a replay, or lets it go on.
type Pause struct{ On bool }

func (a Pause) start(c *Client, r *Request) error {
	p, err := c.requirePlayback()
	if err != nil {
		return err
	}
	p.paused = a.On
	r.complete()
	return nil
}

// SetSpeed plays a replay so many times as fast. Beyond what the machine can do, it plays as fast as it can.
type SetSpeed struct {
	Speed float64 `help:"from 1/64 to 1024"`
}

func (a SetSpeed) start(c *Client, r *Request) error {
	if !(a.Speed >= MinSpeed && a.Speed <= MaxSpeed) {
		return invalid("%v is not a speed; choose from %v to %v", a.Speed, MinSpeed, MaxSpeed)
	}
	p, err := c.requirePlayback()
	if err != nil {
		return err
	}
	p.speed = a.Speed
	r.complete()
	return nil
}

func playbackAPI() []Entry {
	return []Entry{
		action("pause_replay", "Stops a replay, or lets it go on.", Pause{}, RateRequest).anyTime(),
		action("set_speed", "Plays a replay so many times as fast.", SetSpeed{}, RateRequest).anyTime(),
		action("seek_replay", "Goes to a time in a replay.", Seek{}, RateRequest).anyTime(),
		query("playback", "How the replay stands, or nothing if this is none.", func(c *Client, _ struct{}) (*Playback, error) {
			if p, replaying := c.Playback(); replaying {
				return &p, nil
			}
			return nil, nil
		}).anyTime(),
	}
}
