package client

import "slices"

// Event is one of the types of this package that have an EventName.
type Event interface {
	// EventName returns the name that Lua plugins and acplay's JSON have for the event.
	EventName() string
}

// Tick comes for every TickLength of the client's time, after the other events of its step.
type Tick struct{}

// EventName implements Event.
func (Tick) EventName() string { return "tick" }

// usualEvents is room for the events of a busy step, so that the queue seldom has to grow.
const usualEvents = 256

// eventQueue holds events from when the state changes until the end of the step.
type eventQueue struct {
	subscribers []*subscriber
	queue       []Event
	emitted     int
	muted       bool // while a replay restores a checkpoint
}

type subscriber struct {
	hear func(Event) // nil once it has cancelled
	from int         // the number of the first event that its present did not include
}

// Subscribe first calls hear with the present as events: the state, the vitals, each landblock, each object and so on.
// From then on Step calls it with every event, so nothing is missed or told twice. It may act, subscribe and cancel.
func (c *Client) Subscribe(hear func(Event)) (cancel func()) {
	present := c.present()
	s := &subscriber{hear, c.events.emitted}
	c.events.subscribers = append(c.events.subscribers, s)

	was := c.stepping
	defer func() { c.stepping = was }()
	c.stepping = true
	for _, e := range present {
		hear(e)
	}
	return func() { s.hear = nil }
}

func (c *Client) present() (events []Event) {
	for _, f := range c.all {
		events = f.appendPresent(events)
	}
	return events
}

func (c *Client) emit(e Event) {
	if q := &c.events; !q.muted {
		q.queue = append(q.queue, e)
		q.emitted++
	}
}

// deliver leaves what the subscribers cause for the next step, so that two of them cannot keep each other going.
func (q *eventQueue) deliver() {
	first, count := q.emitted-len(q.queue), len(q.queue)
	for i := range count {
		for _, s := range q.subscribers {
			if s.hear != nil && first+i >= s.from {
				s.hear(q.queue[i])
			}
		}
	}
	q.queue = slices.Delete(q.queue, 0, count)
	q.subscribers = slices.DeleteFunc(q.subscribers, func(s *subscriber) bool { return s.hear == nil })
}

func (q *eventQueue) discard() { q.queue = make([]Event, 0, usualEvents) }
