package client

import (
	"context"
	"time"

	"github.com/derethkit/derethkit/internal/route"
)

// planning is a route that is being planned on another goroutine, so that no step waits for it.
type planning struct {
	cancel context.CancelFunc
	done   chan struct{}
	route  *route.Route
	err    error

	began   time.Time
	stepped time.Duration // since then
}

func (c *Client) beginPlanning(q route.Query) *planning {
	ctx, cancel := context.WithCancel(context.Background())
	p, w := &planning{cancel: cancel, done: make(chan struct{}), began: time.Now()}, c.world
	c.planners.Go(func() {
		defer close(p.done)
		defer cancel()
		p.err = w.planners.Acquire(ctx, 1)
		if p.err != nil {
			return
		}
		defer w.planners.Release(1)
		p.route, p.err = w.router.Plan(ctx, q)
	})
	return p
}

// isDone accounts for a step, and reports whether the result is there. A client that is stepped faster than real time
// waits here, or planning would seem to it to take minutes.
func (p *planning) isDone(dt time.Duration) bool {
	const slack = 50 * time.Millisecond
	ahead := p.stepped - time.Since(p.began) - slack
	p.stepped += dt
	if ahead > 0 {
		select {
		case <-p.done:
		case <-time.After(ahead):
		}
	}
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
