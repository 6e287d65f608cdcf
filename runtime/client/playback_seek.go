package client

import (
	"errors"
	"math"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/net/replay"
)

// Seek goes to a time in a replay, or to the nearer end. It takes as many steps as it needs, which give the events that
// it passes. In a long recording it starts from a checkpoint, and the events from before that are left out.
type Seek struct{ To time.Duration }

func (a Seek) start(c *Client, r *Request) error {
	p, err := c.requirePlayback()
	if err != nil {
		return err
	}
	if p.seekRequest != nil {
		p.seekRequest.interrupt(errors.New("a later seek took its place"))
	}
	p.seeking, p.goal, p.owed, p.seekRequest = true, p.ticksTo(a.To), 0, r
	r.spansLobby = true
	r.timeOutAfter(math.MaxInt64, nil) // it gets nearer with every step
	r.onEnd = func() { p.seeking, p.seekRequest = false, nil }
	return nil
}

func (p *playback) seek(deadline time.Time) {
	c := p.c
	checkpoint := p.checkpoints.Before(p.goal)
	switch {
	case checkpoint != nil && (p.goal < p.ticks || checkpoint.Ticks > p.ticks):
		p.restore(checkpoint)
	case p.goal < p.ticks:
		p.rewind()
	}
	for p.ticks < p.goal && c.failure == nil {
		p.advance()
		c.clearCues()
		if time.Now().After(deadline) {
			break
		}
	}
	c.body.Jumps++ // so that the camera does not glide after the player
	if p.ticks < p.goal {
		return
	}
	p.seeking = false
	if p.seekRequest != nil {
		p.seekRequest.complete()
	}
}

// rewind goes back to before the first tick.
func (p *playback) rewind() {
	c := p.c
	p.begin()
	c.body.Hover(p.startAt, 0)
	c.weather.Clock.Ticks = p.startClock
	p.next, p.ticks = 0, 0
}

func (p *playback) considerCheckpoint() {
	c := p.c
	if p.checkpoints.AddWork(c.table.Len()) && c.State() == Playing && !c.arrival.inPortal {
		p.checkpoints.Add(replay.Checkpoint{
			Ticks: p.ticks, Next: p.next, Clock: c.weather.Clock.Ticks, Player: c.body.Position(), Objects: c.table.Snapshot(),
			Places: c.inventory.places.Clone(),
		})
	}
}

// restore applies the messages that still mattered at a checkpoint, with no time between them. Subscribers hear only
// of the state that this comes to.
func (p *playback) restore(checkpoint *replay.Checkpoint) {
	c := p.c
	p.begin()
	c.events.muted, p.restoring = true, true
	for _, cue := range checkpoint.Cues() {
		p.play(&p.recording.Cues[cue])
	}
	p.restoring = false
	c.movement.place(checkpoint.Player)
	c.table.Restore(checkpoint.Objects)
	c.inventory.places = checkpoint.Places.Clone()
	c.inventory.publish()
	c.looting.publish()
	c.weather.Clock.Ticks = checkpoint.Clock
	p.ticks, p.next = checkpoint.Ticks, checkpoint.Next
	c.fail(c.table.Continue(0, checkpoint.Player))
	c.clearCues()
	c.landblocks.publish()
	c.objects.publishMoves()
	c.events.muted = false
	for _, e := range c.present() {
		c.emit(e)
	}
}
