package client

import (
	"context"
	"errors"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

// Way is a journey that has been planned.
type Way struct {
	Length float32 `help:"metres on foot"`
	Stages []Stage
}

// Stage is a walk, and the teleport that follows it.
type Stage struct {
	From  space.Position
	Route Route  `help:"without waypoints before a recall"`
	Then  string `help:"the name of the portal or the recall; empty for the last stage"`
}

// Way returns the journey that ShowWay has planned, or false. It is only to be read.
func (c *Client) Way() (Way, bool) { return c.shownWay.way, c.shownWay.way.Stages != nil }

// ShowWay plans the journey that TravelTo would make, for Way to return. The player may go on with anything meanwhile.
type ShowWay struct {
	To space.Position
	TravelOptions
}

// HideWay forgets what ShowWay has planned.
type HideWay struct{}

func (HideWay) start(c *Client, r *Request) error {
	c.shownWay.reset()
	r.complete()
	return nil
}

// shownWay holds what ShowWay has planned.
type shownWay struct {
	base
	way      Way
	planning *Request // the latest ShowWay
}

func (f *shownWay) reset() {
	if f.planning != nil {
		f.planning.interrupt(errors.New("another way was asked for"))
	}
	f.way, f.planning = Way{}, nil
}

// plannedWay is a Way whose teleports have yet to be named.
type plannedWay struct {
	Way
	hops []journey.Hop
}

func (a ShowWay) start(c *Client, r *Request) error {
	c.shownWay.reset()
	if err := c.checkJourney(a.To, a.TravelOptions); err != nil {
		return err
	}
	q, w := c.journeyQuery(a.To, a.TravelOptions), c.world
	p := inBackground(c, func(ctx context.Context) (plannedWay, error) { return w.planWay(ctx, q) })
	c.shownWay.planning, r.onEnd, r.quiet = r, p.stop, true
	r.timeOutAfter(planTimeout, errPlanTimeout)
	r.onStep = func() {
		if !p.isDone(c.now) {
			return
		}
		for i, hop := range p.result.hops {
			p.result.Stages[i].Then = c.hopName(hop)
		}
		c.shownWay.way = p.result.Way
		r.endWith(w.inner.Explain(p.err))
	}
	return nil
}

func (w *World) planWay(ctx context.Context, q journey.Query) (way plannedWay, err error) {
	if way.hops, err = w.planJourney(ctx, q); err != nil {
		return plannedWay{}, err
	}
	walk := q.Query
	for i := 0; i <= len(way.hops); i++ {
		stage := Stage{From: walk.From}
		isLast := i == len(way.hops)
		walk.To, walk.Within = q.To, q.Within
		if !isLast && way.hops[i].Portal != nil {
			walk.To, walk.Within = way.hops[i].Portal.At.Position, journey.Reach(way.hops[i].Portal.At)
		}
		if isLast || way.hops[i].Portal != nil {
			planned, err := w.router.Plan(ctx, walk)
			if err != nil {
				return plannedWay{}, err
			}
			stage = Stage{From: planned.Start, Route: describeRoute(planned.Start, planned.Waypoints)}
		}
		way.Stages, way.Length = append(way.Stages, stage), way.Length+stage.Route.Length
		if !isLast {
			walk.From = way.hops[i].To().Position
		}
	}
	return way, nil
}
