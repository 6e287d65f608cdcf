package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
)

// Action is something that the player can do. It is one of this package's types, such as WalkTo, Use or Say.
type Action interface {
	// start checks the action and begins it. An error refuses it. Otherwise start ends the request, or has it wait.
	start(c *Client, r *Request) error
}

// Outcome is how a Request ended.
type Outcome string

// The outcomes. A walk or a turn ends with Arrived in place of Completed.
const (
	Completed Outcome = "done"
	Arrived   Outcome = "arrived"
	Refused   Outcome = "refused" // by the client or by the server
	Blocked   Outcome = "blocked" // a walk has no way to its goal, or cannot get past something
	TimedOut  Outcome = "timed_out"
	// Interrupted is by another order, a key in the window, a teleport, death or leaving the world.
	Interrupted Outcome = "interrupted"
)

// Errors to test for with errors.Is.
var (
	ErrNotNow  = errors.New("that cannot be done now") // the client's state does not allow it
	ErrInvalid = errors.New("an argument is out of range")
)

// invalidError matches ErrInvalid, and has words of its own.
type invalidError struct{ error }

func (invalidError) Is(target error) bool { return target == ErrInvalid }

func invalid(format string, args ...any) error { return invalidError{fmt.Errorf(format, args...)} }

func notNow(format string, args ...any) error {
	return fmt.Errorf("%w, since %s", ErrNotNow, fmt.Sprintf(format, args...))
}

// Request is an action that has been asked for. It always ends, at once or in a later step.
type Request struct {
	c       *Client
	name    string // "" for one that gives no event
	outcome Outcome
	err     error
	answer  any // of a query

	parent, child *Request // a step of a sequence, and the step under way
	next          func()   // what the parent does once this step has succeeded
	mayBeRefused  bool     // and also if it is refused or blocked
	mayFail       bool     // and however it ends
	orderBefore   *Request // had the body when this one began to wait for its turn

	left      time.Duration // until it times out
	onTimeout error
	onMessage func(wire.Message)
	onStep    func()
	onEnd     func()
	drive     func(dt time.Duration) player.Input // moves the body
	navigator *navigator                          // nil unless it follows a route

	starting      bool // Do has not returned, so the caller will see a refusal
	quiet         bool // a failure is told in some other way than by a notice in the chat
	spansLobby    bool // leaving the world does not interrupt it
	spansTeleport bool // the next teleport does not interrupt it
	keepsBody     bool // it goes on driving after it has ended
}

var (
	errSuperseded = errors.New("a later order took its place")
	errTeleported = errors.New("the character was teleported")
)

// Done reports whether the request has ended, in whatever way. It suits Run.
func (r *Request) Done() bool { return r.outcome != "" }

// Outcome returns "" until the request has ended.
func (r *Request) Outcome() Outcome { return r.outcome }

// OK reports whether the request has ended with success.
func (r *Request) OK() bool { return r.outcome == Completed || r.outcome == Arrived }

// Err returns why the request has failed, in words, or nil.
func (r *Request) Err() error { return r.err }

// Cancel interrupts the request, and lets go of the body if it still has that.
func (r *Request) Cancel() { r.interrupt(errCancelled) }

var errCancelled = errors.New("it was cancelled")

// RequestEnded tells how an action ended, whoever asked for it.
type RequestEnded struct {
	Request *Request `api:"-"`
	Action  string   `help:"the action's name"`
	OK      bool     `api:"ok"`
	Outcome Outcome  `help:"done, arrived, refused, blocked, timed_out or interrupted; or a failure of a cast, as in cast_ended"`
	Err     error    `api:"error" help:"why it failed"`
}

// EventName implements Event.
func (RequestEnded) EventName() string { return "done" }

func (e RequestEnded) text() string {
	if e.Err != nil {
		return fmt.Sprintf("%s: %s: %v", e.Action, e.Outcome, e.Err)
	}
	return fmt.Sprintf("%s: %s", e.Action, e.Outcome)
}

// requests is those that have not ended, and the arbiter of the body.
type requests struct {
	pending []*Request // the oldest first, which puts a sequence before its steps
	order   *Request   // has the body
	query   *Request   // the latest to be worked on in the background
}

// Do begins an action. One that the client refuses has ended by the time that Do returns.
func (c *Client) Do(a Action) *Request {
	r := &Request{c: c, name: actionName(a)}
	r.begin(a)
	return r
}

// do is Do for the methods that return only a refusal.
func (c *Client) do(a Action) error { return c.Do(a).refusal() }

func (r *Request) refusal() error {
	if r.outcome == Refused {
		return r.err
	}
	return nil
}

func (r *Request) begin(a Action) {
	r.starting = true
	defer func() { r.starting = false }()
	switch {
	case r.c.closed:
		r.refuse(ErrClosed)
		return
	case a == nil:
		r.refuse(invalid("there is no action"))
		return
	}
	r.c.requests.pending = append(r.c.requests.pending, r)
	r.timeOutAfter(answerTime, errNoAnswer)
	if err := a.start(r.c, r); err != nil {
		r.refuse(err)
	}
}

// answerTime is how long a request waits unless its action says otherwise.
const answerTime = 5 * time.Second

var errNoAnswer = errors.New("the server did not answer; try again")

// timeOutAfter replaces the request's time limit. That does not run while a step of its sequence does.
func (r *Request) timeOutAfter(limit time.Duration, reason error) {
	r.left, r.onTimeout = limit, reason
}

// run makes an action the next step of a sequence. If it succeeds, next is called unless that is nil. If it fails, so
// does the sequence.
func (r *Request) run(a Action, next func()) {
	r.child = &Request{c: r.c, parent: r, next: next}
	r.child.begin(a)
}

// try is run for a step that may be refused or blocked without ending the sequence. next gets the reason, or nil.
func (r *Request) try(a Action, next func(refusal error)) {
	step := &Request{c: r.c, parent: r, mayBeRefused: true}
	step.next = func() { next(step.err) }
	r.child = step
	step.begin(a)
}

// attempt is run for a step whose end, of whatever kind, does not end the sequence.
func (r *Request) attempt(a Action, next func(step *Request)) {
	step := &Request{c: r.c, parent: r, mayFail: true}
	step.next = func() { next(step) }
	r.child = step
	step.begin(a)
}

func (r *Request) root() *Request {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

func (r *Request) complete()        { r.end(Completed, nil) }
func (r *Request) refuse(why error) { r.end(Refused, why) }

func (r *Request) interrupt(why error) {
	r.keepsBody = false
	r.releaseBody()
	r.end(Interrupted, why)
}

func (r *Request) end(outcome Outcome, err error) {
	if r.Done() {
		return
	}
	r.outcome, r.err = outcome, err
	r.releaseBody()
	if r.child != nil {
		r.child.interrupt(err)
	}
	if r.navigator != nil {
		r.navigator.stopPlanning()
	}
	if r.onEnd != nil {
		r.onEnd()
	}
	if r.parent != nil {
		r.parent.endStep(r)
		return
	}
	_, serverSaidSo := errors.AsType[serverRefusal](err)
	if (outcome == Refused || outcome == TimedOut || outcome == NoComponents) && !r.starting && !r.quiet && !serverSaidSo {
		r.c.notice("%s", chat.Sentence(err))
	}
	if r.name != "" {
		r.c.emit(RequestEnded{r, r.name, r.OK(), outcome, err})
	}
}

func (r *Request) endStep(step *Request) {
	r.child = nil
	switch {
	case r.Done():
	case step.mayFail || (step.outcome == Refused || step.outcome == Blocked) && step.mayBeRefused:
		step.next()
	case step.outcome == Blocked:
		r.refuse(step.err)
	case !step.OK():
		r.quiet = step.quiet && step.spansLobby
		r.end(step.outcome, step.err)
	case step.next != nil:
		step.next()
	}
}

// serverRefusal is a refusal in the server's words, which the chat has shown.
type serverRefusal string

func (s serverRefusal) Error() string { return string(s) }

// refusalIn returns the refusal that a message holds, or nil.
func refusalIn(m wire.Message) error {
	if words := chat.Refusal(m); words != "" {
		return serverRefusal(words)
	}
	return nil
}

// Order returns the request that has the player's body, or nil. There is one body, and the latest order wins.
func (c *Client) Order() *Request { return c.requests.order }

// takeBody interrupts the order before it, unless that is its own sequence.
func (r *Request) takeBody() {
	order := r.root()
	if r.c.requests.order != order {
		r.c.interruptOrder(errSuperseded)
		r.c.requests.order = order
	}
}

func (r *Request) releaseBody() {
	if r.c.requests.order == r && !r.keepsBody {
		r.c.requests.order = nil
	}
}

func (c *Client) interruptOrder(why error) {
	if order := c.requests.order; order != nil {
		order.interrupt(why)
	}
}

func (c *Client) interruptAll(why error) {
	c.interruptOrder(why)
	for _, r := range c.requests.pending {
		r.interrupt(why)
	}
}

// interruptInWorld ends what cannot go on without the character.
func (c *Client) interruptInWorld() {
	why := errors.New("the character left the world")
	c.interruptOrder(why)
	for _, r := range c.requests.pending {
		if r.parent == nil && !r.outlivesCharacter() {
			r.interrupt(why)
		}
	}
}

func (r *Request) isTeleporting() bool {
	return r.outlivesTeleport() && r.c.arrival.inPortal && !r.c.character.isDead()
}

func (r *Request) outlivesTeleport() bool {
	return r.spansTeleport || r.child != nil && r.child.outlivesTeleport()
}

func (r *Request) outlivesCharacter() bool {
	return r.spansLobby || r.child != nil && r.child.outlivesCharacter()
}

func (c *Client) answerRequests(m wire.Message) {
	for _, r := range c.requests.pending {
		if !r.Done() && r.onMessage != nil {
			r.onMessage(m)
		}
	}
}

func (c *Client) stepRequests(dt time.Duration) {
	if dt > longestStep { // the client's own pause is not held against a request
		dt = 0
	}
	if order := c.requests.order; order != nil && !c.isReady() && !order.isTeleporting() {
		c.interruptOrder(c.requireReady())
	}
	for _, r := range c.requests.pending {
		if !r.Done() && r.onStep != nil {
			r.onStep()
		}
		if r.Done() || r.child != nil {
			continue
		}
		r.left -= dt
		if r.left < 0 {
			r.end(TimedOut, r.onTimeout)
		}
	}
	c.requests.pending = slices.DeleteFunc(c.requests.pending, (*Request).Done)
}
