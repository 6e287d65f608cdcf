package client

import (
	"context"
	"time"
)

// background is a plan that is being made on another goroutine, so that no step waits for it.
type background[T any] struct {
	cancel context.CancelFunc
	done   chan struct{}
	result T
	err    error

	began     time.Time
	beganStep time.Duration // the same moment, in the client's time
}

func inBackground[T any](c *Client, work func(context.Context) (T, error)) *background[T] {
	ctx, cancel := context.WithCancel(context.Background())
	b := &background[T]{cancel: cancel, done: make(chan struct{}), began: time.Now(), beganStep: c.now}
	slots := c.world.planners
	c.planners.Go(func() {
		defer close(b.done)
		defer cancel()
		b.err = slots.Acquire(ctx, 1)
		if b.err != nil {
			return
		}
		defer slots.Release(1)
		b.result, b.err = work(ctx)
	})
	if c.login.dialer.IsSimulated {
		<-b.done
	}
	return b
}

// stop gives the work up. It may be called on nil.
func (b *background[T]) stop() {
	if b != nil {
		b.cancel()
	}
}

// isDone reports whether the result is there, given the sum of the client's steps. A client that is stepped faster than
// real time waits here, or planning would seem to it to take minutes.
func (b *background[T]) isDone(now time.Duration) bool {
	const slack = 250 * time.Millisecond // a step that makes up for a stall is not fast
	if ahead := now - b.beganStep - time.Since(b.began) - slack; ahead > 0 {
		select {
		case <-b.done:
		case <-time.After(ahead):
		}
	}
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}
