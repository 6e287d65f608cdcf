package client

import (
	"context"
	"errors"
)

// slowQuery registers a query that may take longer than a step. prepare reads what it needs from the client, and returns
// the work, which runs on another goroutine and so must not touch the client.
func slowQuery[A, R any](name, help string, prepare func(*Client, A) func(context.Context) (R, error)) Entry {
	entry := query(name, help, func(c *Client, a A) (R, error) { return prepare(c, a)(context.Background()) })
	entry.Begin = func(c *Client, arguments any) *Request {
		work := prepare(c, arguments.(A))
		return c.Do(backgroundQuery(func(ctx context.Context) (any, error) { return work(ctx) }))
	}
	return entry
}

// Answer returns what a query's Entry.Begin has found, or nil unless the request has ended with success.
func (r *Request) Answer() any { return r.answer }

// backgroundQuery is a query's work, as an action that ends in a later step. A client works on one at a time, so that
// a script that asks for many does not keep the plans of walks waiting.
type backgroundQuery func(context.Context) (any, error)

var errQueryTimeout = errors.New("no answer was found in time")

func (work backgroundQuery) start(c *Client, r *Request) error {
	var running *background[any]
	startIfFree := func() {
		if other := c.requests.query; other == nil || other.Done() {
			c.requests.query, running = r, inBackground(c, work)
		}
	}
	r.quiet, r.spansLobby = true, true
	r.timeOutAfter(planTimeout, errQueryTimeout)
	r.onEnd = func() { running.stop() }
	r.onStep = func() {
		switch {
		case running == nil:
			startIfFree()
		case !running.isDone(c.now):
		case running.err != nil:
			r.refuse(running.err)
		default:
			r.answer = running.result
			r.complete()
		}
	}
	startIfFree()
	return nil
}
