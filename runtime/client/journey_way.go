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
func (c *Client) Way() (Way, bool) { return c.portals.shown, c.portals.shown.Stages != nil }

// ShowWay plans the journey that TravelTo would make, for Way to return. The player may go on with anything meanwhile.
type ShowWay struct {
	To space.Position
	TravelOptions
}

// HideWay forgets what ShowWay has planned.
type HideWay struct{}

func (HideWay) start(c *Client, r *Request) error {
	c.portals.hideWay()
	r.complete()
	return nil
}

func (f *portals) hideWay() {
	if f.showing != nil {
		f.showing.interrupt(errors.New("another way was asked for"))
	}
	f.shown, f.showing = Way{}, nil
}

// plannedWay is a Way whose teleports have yet to be named.
type plannedWay struct {
	Way
	hops []journey.Hop
}

func (a ShowWay) start(c *Client, r *Request) error {
	c.portals.hideWay()
	if err := c.checkJourney(a.To, a.TravelOptions); err != nil {
		return err
	}
	q, w := c.journeyQuery(a.To, a.TravelOptions), c.world
	p := inBackground(c, func(ctx context.Context) (plannedWay, error) { return w.planWay(ctx, q) })
	c.portals.showing, r.onEnd, r.quiet = r, p.stop, true
	r.timeOutAfter(planTime, errors.New("the journey could not be planned in time"))
	r.onStep = func() {
		if !p.isDone(c.now) {
			return
		}
		for i, hop := range p.result.hops {
			p.result.Stages[i].Then = c.hopName(hop)
		}
		c.portals.shown = p.result.Way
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

// goalOf completes a place as a person gives it. Map coordinates name a square of land, and a room any of its floor.
func (c *Client) goalOf(place space.Place) (TravelTo, error) {
	const roughly = space.CellSize / 2
	if place.Exact {
		return TravelTo{To: place.Position}, nil
	}
	at, err := c.world.inner.Resolve(place)
	if at.Cell.Indoors() {
		return TravelTo{To: at}, err
	}
	return TravelTo{at, TravelOptions{Within: roughly}}, err
}

func parseGo(c *Client, rest string) (Action, error) {
	place, err := space.ParsePlace(rest)
	if err != nil {
		return nil, err
	}
	return c.goalOf(place)
}
