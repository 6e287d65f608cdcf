package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

// TravelOptions adjusts TravelTo and ShowWay. The zero value works.
type TravelOptions struct {
	Within    float32 `api:",option" help:"metres; by default 0.5"`
	NoJumps   bool    `api:",option" help:"keep to ways without drops and jumps"`
	NoRecalls bool    `api:",option"`
}

// TravelTo is WalkTo that also takes the portals and recalls that the client knows, where they are quicker or the only
// way. One that fails is left out, and the journey is planned anew.
type TravelTo struct {
	To space.Position
	TravelOptions
}

const (
	// maxHops ends a journey that portals keep sending elsewhere.
	maxHops = 40
	// portalPause is a little over the time for which ACE refuses a portal after a teleport.
	portalPause = 4 * time.Second
	// planTimeout is far more than any plan takes.
	planTimeout = time.Minute
)

var (
	errPlanTimeout     = errors.New("the journey could not be planned in time")
	errNothingHappened = errors.New("nothing happened")
)

// travel is a journey under way.
type travel struct {
	TravelTo
	c *Client
	r *Request

	planning    *background[[]journey.Hop]
	excluded    []journey.Hop // those that have failed, and the recalls that have been used
	lastFailure error
	hops        int
	examined    []wire.ObjectID
	// next is what to do once the player can act, and not before nextAt.
	next   func()
	nextAt time.Duration
}

func (c *Client) checkJourney(to space.Position, o TravelOptions) error {
	if to.Cell == 0 || !(Distance(c.body.Position(), to) <= farthestWalk) {
		return invalid("%v is not a place to go to; give a cell and finite coordinates", to)
	}
	return cmp.Or(checkWithin(o.Within), c.requireReady(), route.Require(c.world.inner.Cache))
}

func (a TravelTo) start(c *Client, r *Request) error {
	if err := c.checkJourney(a.To, a.TravelOptions); err != nil {
		return err
	}
	t := &travel{TravelTo: a, c: c, r: r}
	r.takeBody()
	r.onStep, r.onMessage = t.step, t.received
	r.quiet = true // the outcome is a word that scripts expect
	r.onEnd = func() { t.planning.stop() }
	t.plan()
	return nil
}

// journeyQuery copies all that a plan needs, so that it can run on another goroutine.
func (c *Client) journeyQuery(to space.Position, o TravelOptions) journey.Query {
	q := journey.Query{Query: route.Query{From: c.body.Position(), To: to, Within: o.Within}, Book: c.portals.usable(!o.NoRecalls)}
	if controller := c.body.Controller(); controller != nil && !o.NoJumps {
		q.JumpHeight = jumpHeightOf(controller.Abilities)
	}
	return q
}

func (w *World) planJourney(ctx context.Context, q journey.Query) ([]journey.Hop, error) {
	for i := range q.Book.Portals {
		w.completePlace(&q.Book.Portals[i].At)
		w.completePlace(&q.Book.Portals[i].To)
	}
	for i := range q.Book.Recalls {
		w.completePlace(&q.Book.Recalls[i].To)
	}
	return journey.Plan(ctx, w.router, q)
}

// completePlace finds the floor of a room or a dungeon that is only named. One that is not baked stays unreachable.
func (w *World) completePlace(p *space.Place) {
	if p.Exact || !p.Cell.Indoors() && !p.WholeLandblock {
		return
	}
	if at, err := w.inner.Resolve(*p); err == nil {
		p.Position = at
	}
}

func (t *travel) plan() {
	q, w := t.c.journeyQuery(t.To, t.TravelOptions), t.c.world
	q.Book.Portals = slices.DeleteFunc(q.Book.Portals, func(p journey.Portal) bool {
		return slices.ContainsFunc(t.excluded, func(h journey.Hop) bool { return h.Portal != nil && h.Portal.Is(&p) })
	})
	q.Book.Recalls = slices.DeleteFunc(q.Book.Recalls, func(r journey.Recall) bool {
		return slices.ContainsFunc(t.excluded, func(h journey.Hop) bool { return h.Recall != nil && h.Recall.Is(&r) })
	})
	t.r.timeOutAfter(planTimeout, errPlanTimeout)
	t.planning = inBackground(t.c, func(ctx context.Context) ([]journey.Hop, error) { return w.planJourney(ctx, q) })
}

func (t *travel) step() {
	c := t.c
	if p := t.planning; p != nil && p.isDone(c.now) {
		t.planning = nil
		t.follow(p.result, p.err)
	}
	if t.next != nil && c.isReady() && c.gameTime >= t.nextAt {
		next := t.next
		t.next, t.r.spansTeleport = nil, false
		next()
	}
}

func (t *travel) follow(hops []journey.Hop, err error) {
	switch {
	case errors.Is(err, ErrNoWay) && t.examinePortal():
	case err != nil:
		t.r.end(Blocked, cmp.Or(t.lastFailure, t.c.world.inner.Explain(err)))
	case len(hops) == 0:
		t.walk(t.To, t.Within, func(why error) {
			if why == nil {
				t.r.end(Arrived, nil)
			} else {
				t.r.end(Blocked, why)
			}
		})
	case t.hops >= maxHops:
		t.r.end(Blocked, errors.New("the portals do not lead where they did"))
	case hops[0].Portal != nil:
		t.goToPortal(hops[0])
	default:
		t.take(hops[0], recallAction(hops[0].Recall))
	}
}

// examinePortal asks where a portal in sight leads, and reports whether there is one to ask about.
func (t *travel) examinePortal() bool {
	known := t.c.portals.all().Portals
	for _, o := range t.c.FindObjects(ObjectSearch{Kind: KindPortal}) {
		seen := portalEntry(t.c.table.Get(o.ID))
		isKnown := seen == nil || slices.ContainsFunc(known, func(p journey.Portal) bool { return p.Is(seen) && p.To.Cell != 0 })
		if !isKnown && !slices.Contains(t.examined, o.ID) {
			t.examined = append(t.examined, o.ID)
			t.r.try(Examine{o.ID}, func(error) { t.plan() })
			return true
		}
	}
	return false
}

func (t *travel) walk(to space.Position, within float32, then func(why error)) {
	t.r.try(WalkTo{to, WalkOptions{Within: within, NoJumps: t.NoJumps}}, then)
}

func (t *travel) giveUp(hop journey.Hop, why error) {
	t.excluded, t.lastFailure, t.r.spansTeleport = append(t.excluded, hop), why, false
	t.plan()
}

func (t *travel) goToPortal(hop journey.Hop) {
	const shortOf = 2 // metres more, so that the walk does not end in the portal
	p := hop.Portal
	t.walk(p.At.Position, journey.Reach(p.At)+shortOf, func(why error) {
		portal := t.c.findPortal(p)
		switch {
		case why != nil:
			t.giveUp(hop, fmt.Errorf("%s cannot be reached: %w", p.Name, why))
		case portal == nil:
			t.giveUp(hop, fmt.Errorf("%s is not at %s", p.Name, positionText(p.At.Position)))
		default:
			t.next, t.nextAt = func() { t.take(hop, Use{Object: portal.ID}) }, t.c.arrival.began+portalPause
		}
	})
}

func (c *Client) findPortal(wanted *journey.Portal) *entity.Object {
	for _, t := range c.objects.inOrder {
		if seen := portalEntry(t.source); seen != nil && seen.Is(wanted) {
			return t.source
		}
	}
	return nil
}

func recallAction(r *journey.Recall) Action {
	if r.Spell != 0 {
		return Cast{Spell: r.Spell}
	}
	return Recall{ToLifestone + RecallPlace(slices.Index(journey.Commands(), r.Command))}
}

func (c *Client) hopName(hop journey.Hop) string {
	if hop.Portal != nil {
		return hop.Portal.Name
	}
	if hop.Recall.Spell != 0 {
		return c.spellName(hop.Recall.Spell)
	}
	return strings.ToUpper(hop.Recall.Command[:1]) + hop.Recall.Command[1:] + " recall"
}

// take uses a portal or a recall. If the teleport comes, received goes on with the journey.
func (t *travel) take(hop journey.Hop, action Action) {
	const delay = 3 * time.Second // for which a server may have ended the use before it teleports
	t.hops++
	if hop.Recall != nil {
		t.excluded = append(t.excluded, hop) // once is enough, even if it leads elsewhere than it did
	}
	t.r.spansTeleport = true
	t.r.try(action, func(refusal error) {
		t.next = func() {
			t.giveUp(hop, fmt.Errorf("%s does not work: %w", t.c.hopName(hop), cmp.Or(refusal, errNothingHappened)))
		}
		if refusal == nil {
			t.nextAt = t.c.gameTime + delay
		}
	})
	if !t.r.Done() {
		t.r.takeBody() // a recall lets go of it
	}
}

func (t *travel) received(m wire.Message) {
	if _, teleports := m.(*wire.PlayerTeleport); !teleports || !t.r.spansTeleport {
		return
	}
	if step := t.r.child; step != nil {
		step.next = nil
		step.complete()
	}
	t.r.timeOutAfter(planTimeout, errors.New("the character did not come out of portal space"))
	t.next, t.nextAt, t.lastFailure = t.plan, 0, nil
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

func journeysAPI() []Entry {
	return []Entry{
		action("travel_to", "Goes to a place on foot, through the portals that are known and by recalls.", TravelTo{}, RateMove).returnsOutcome(),
		action("show_way", "Plans a journey without making it, for the query way and the map.", ShowWay{}, RateRequest),
		action("hide_way", "Forgets the journey that show_way planned.", HideWay{}, RateRequest),
		getter("way", "The journey that show_way planned, or nothing.", func(c *Client) *Way { return orNil(c.Way()) }),
		getter("portals", "The portals that have been seen, taken or loaded.", (*Client).Portals),
	}
}
