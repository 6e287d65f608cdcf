package client

import (
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// useTime is how long a use may take once the server has the player under way.
const useTime = 30 * time.Second

// using counts the uses that the server has not finished. It answers each with one UseDone, which does not say for
// which, and also when a later use has replaced it.
type using struct {
	base
	begun []time.Duration
}

func (u *using) reset() { u.begun = nil }

func (u *using) sent(m wire.Message) {
	if _, is := m.(*wire.Use); is {
		now := u.c.gameTime
		u.begun = slices.DeleteFunc(u.begun, func(at time.Duration) bool { return now-at > useTime })
		u.begun = append(u.begun, now)
	}
}

func (u *using) received(m wire.Message) {
	if _, is := m.(*wire.UseDone); is && len(u.begun) > 0 {
		u.begun = u.begun[1:]
	}
}

// Use uses a door, a portal, a lifestone or anything else. The player goes there first.
type Use struct{ Object wire.ObjectID }

// Use is Do for Use.
func (c *Client) Use(id wire.ObjectID) error { return c.do(Use{id}) }

func (a Use) start(c *Client, r *Request) error {
	const farthest, near = 40, 20 // metres; ACE gives up a walk after 15 s
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	object, err := c.findObject(a.Object)
	if err != nil {
		return err
	}
	r.takeBody()
	u := &use{c: c, r: r, object: object}
	if Distance(c.body.Position(), object.Position()) > farthest {
		r.run(approach{object, near}, u.send)
	} else {
		u.send()
	}
	return nil
}

// use is a Use that has been sent.
type use struct {
	c       *Client
	r       *Request
	object  *entity.Object
	reached bool
	refusal error
}

func (u *use) send() {
	c, r := u.c, u.r
	r.timeOutAfter(useTime, errNoAnswer)
	r.onMessage, r.onStep = u.received, u.checkReach
	r.onEnd = func() {
		if !r.OK() {
			c.movement.stopSteering()
		}
	}
	c.movement.halt()
	c.send(&wire.Use{Object: u.object.ID})
}

// checkReach is needed since ACE ends a use whose walk has failed as it ends one that has worked.
func (u *use) checkReach() {
	const usualRadius, slack = 0.6, 0.5
	self := u.c.table.Player()
	if self == nil {
		return
	}
	gap := steer.EdgeDistance(
		steer.Subject{Position: u.c.body.Position(), Radius: self.Radius(), Height: self.Height()},
		steer.Subject{Position: u.object.Position(), Radius: u.object.Radius(), Height: u.object.Height()},
	)
	u.reached = u.reached || gap <= float64(max(u.object.Weenie.UseRadius, usualRadius)+slack)
}

func (u *use) received(m wire.Message) {
	_, isUseDone := m.(*wire.UseDone)
	if _, teleports := m.(*wire.PlayerTeleport); teleports {
		u.r.complete()
		return
	}
	if isUseDone && len(u.c.using.begun) > 0 { // it is an earlier use's
		return
	}
	if u.refusal == nil {
		u.refusal = refusalIn(m)
	}
	if !isUseDone {
		return
	}
	u.checkReach()
	switch {
	case u.refusal != nil:
		u.r.refuse(u.refusal)
	case !u.reached:
		u.r.refuse(fmt.Errorf("%s is out of reach; go nearer", chat.OneLine(u.object.Name())))
	default:
		u.r.complete()
	}
}

func useAPI() []Entry {
	return []Entry{
		action("use", "Goes to an object and uses it.", Use{}, RateRequest).returnsAtOnce(),
	}
}
