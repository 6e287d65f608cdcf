package client

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// feed is the events on their way, and the state that they add up to, which is what a late subscriber is given.
type feed struct {
	subscribers []*subscriber
	queue       []Event
	emitted     int

	state      StateChanged
	vitals     Vitals
	landblocks []space.Landblock
	objects    map[wire.ObjectID]*sighting
	surveys    int
	nearby     []space.Landblock // scratch
}

type subscriber struct {
	hear func(Event) // nil once it has cancelled
	from int         // the number of the first event that its state did not include
}

type sighting struct {
	told   Object
	source *entity.Object
	name   string         // as the server has it
	plain  string         // as it is told
	latest space.Position // at the latest survey
	survey int
	order  int
}

func newFeed() feed {
	return feed{state: StateChanged{State: Offline}, objects: map[wire.ObjectID]*sighting{}}
}

// Subscribe first calls hear with the present as events: the state, the vitals, each landblock and each object. From
// then on Step calls it with every event, so nothing is missed or told twice. It may act, subscribe and cancel.
func (c *Client) Subscribe(hear func(Event)) (cancel func()) {
	present := []Event{c.state}
	if c.vitals != (Vitals{}) {
		present = append(present, c.vitals)
	}
	for _, block := range c.landblocks {
		present = append(present, LandblockLoaded{block})
	}
	for _, s := range c.sightings(func(*sighting) bool { return true }) {
		present = append(present, ObjectAppeared{s.told})
	}
	s := &subscriber{hear, c.emitted}
	c.subscribers = append(c.subscribers, s)
	was := c.stepping
	defer func() { c.stepping = was }()
	c.stepping = true
	for _, e := range present {
		hear(e)
	}
	return func() { s.hear = nil }
}

func (f *feed) emit(e Event) {
	f.queue = append(f.queue, e)
	f.emitted++
}

// deliver leaves what the subscribers cause for the next step, so that two of them cannot keep each other going.
func (f *feed) deliver() {
	first, count := f.emitted-len(f.queue), len(f.queue)
	for i := range count {
		for _, s := range f.subscribers {
			if s.hear != nil && first+i >= s.from {
				s.hear(f.queue[i])
			}
		}
	}
	f.queue = slices.Delete(f.queue, 0, count)
	f.subscribers = slices.DeleteFunc(f.subscribers, func(s *subscriber) bool { return s.hear == nil })
}

// sightings returns those that pass a test, the oldest first.
func (f *feed) sightings(wanted func(*sighting) bool) (found []*sighting) {
	for s := range maps.Values(f.objects) {
		if wanted(s) {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b *sighting) int { return cmp.Compare(a.order, b.order) })
	return found
}

func (c *Client) survey() {
	c.surveyLandblocks()
	c.surveyObjects(true)
}

func (c *Client) surveyLandblocks() {
	complete := true
	c.nearby = c.nearby[:0]
	if c.state.State == Offline || c.state.State.inWorld() {
		c.nearby, complete = c.inside.Game.AppendLandblocks(c.nearby)
	}
	if !complete || slices.Equal(c.nearby, c.landblocks) {
		return
	}
	for _, block := range c.landblocks {
		if !slices.Contains(c.nearby, block) {
			c.emit(LandblockUnloaded{block})
		}
	}
	for _, block := range c.nearby {
		if !slices.Contains(c.landblocks, block) {
			c.emit(LandblockLoaded{block})
		}
	}
	c.landblocks, c.nearby = c.nearby, c.landblocks
}

// surveyObjects tells how the session's objects differ from what has been told. Moves wait for a tick.
func (c *Client) surveyObjects(tick bool) {
	c.surveys++
	seen := 0
	session := c.inside.Session
	if c.state.State.inWorld() {
		for o := range session.Objects.All() {
			if online.Selectable(o) && o != session.Objects.Player() {
				seen++
				c.surveyObject(o, tick)
			}
		}
	}
	if seen == len(c.objects) {
		return
	}
	for _, s := range c.sightings(func(s *sighting) bool { return s.survey != c.surveys }) {
		delete(c.objects, s.told.ID)
		c.emit(ObjectLeft{s.told})
	}
}

func (f *feed) surveyObject(o *entity.Object, tick bool) {
	const stride, nudge, turn = 0.5, 0.01, 1 // metres and degrees
	s := f.objects[o.ID]
	if s == nil {
		s = &sighting{source: o, survey: f.surveys, order: f.emitted}
		s.told = s.describe()
		f.objects[o.ID], s.latest = s, s.told.Position
		f.emit(ObjectAppeared{s.told})
		return
	}
	s.source, s.survey = o, f.surveys
	now, was := s.describe(), s.told.Position
	s.told.Position = now.Position
	if now != s.told {
		s.told = now
		f.emit(ObjectChanged{now})
		return
	}
	s.told.Position = was
	if !tick {
		return
	}
	resting := now.Position == s.latest
	s.latest = now.Position
	if now.Position == was {
		return
	}
	gone := Distance(was, now.Position)
	if gone >= stride || resting && (gone >= nudge || math.Abs(math.Remainder(now.Position.Heading()-was.Heading(), 360)) >= turn) {
		s.told = now
		f.emit(ObjectMoved{now})
	}
}
