package client

import (
	"reflect"
	"slices"
	"sync"
)

// EntryKind is what an Entry describes.
type EntryKind string

// The kinds of entry.
const (
	EventEntry  EntryKind = "event"
	ActionEntry EntryKind = "action"
	QueryEntry  EntryKind = "query"
)

// Rate is which of a plugin's limits an action counts against.
type Rate string

// The rates.
const (
	RateChat    Rate = "chat"
	RateRequest Rate = "request"
	RateMove    Rate = "move"
	RatePrint   Rate = "print"
)

// Return is what an action's Lua function does unless it is given the option wait.
type Return string

// The ways to return.
const (
	ReturnAtEnd   Return = "at_end"  // it waits, and returns true or else nil, a message and the outcome
	ReturnAtOnce  Return = "at_once" // it returns true unless the client refuses the action
	ReturnOutcome Return = "outcome" // it waits, and returns the outcome
)

// Entry describes an event, an action or a query. Lua's functions and tables, JSON, the checks of arguments and the
// reference are all derived from the entries and from the Go types that they hold.
type Entry struct {
	Kind       EntryKind
	Name, Help string
	// Value is the zero value of an event, or the arguments of an action or a query with their defaults.
	Value any

	// Text, unless nil, puts an event into a line for people.
	Text func(Event) string

	Rate   Rate
	Return Return
	// AnyTime marks an action or a query that need not wait for the character to be in the world.
	AnyTime bool

	// Ask answers a query, given a value like Value. Its answer is like Result.
	Ask    func(c *Client, arguments any) (any, error)
	Result any
	// Begin, unless nil, is Ask without holding up a step, for a query that can take long. See Request.Answer.
	Begin func(c *Client, arguments any) *Request
	// Cost, unless nil, returns a query's work, in steps of Lua.
	Cost func(arguments any) int
}

// Registry lists every event, action and query, feature by feature.
func Registry() []Entry {
	return slices.Concat(
		connectionAPI(), patchesAPI(), lobbyAPI(), chatAPI(), characterAPI(), arrivalAPI(), movementAPI(), objectsAPI(), selectionAPI(),
		useAPI(), itemsAPI(), combatAPI(), magicAPI(), landblocksAPI(), placesAPI(), routesAPI(), journeysAPI(), weatherAPI(), offlineAPI(), playbackAPI(), clientAPI(),
		socialAPI(), vtankAPI(),
	)
}

// EntryOf returns an action's entry, or false for one that only Go has.
func EntryOf(a Action) (Entry, bool) {
	entry, found := actionEntries()[reflect.TypeOf(a)]
	return entry, found
}

var actions struct {
	sync.Once
	entries map[reflect.Type]Entry
}

func actionEntries() map[reflect.Type]Entry {
	actions.Do(func() {
		actions.entries = map[reflect.Type]Entry{}
		for _, e := range Registry() {
			if e.Kind == ActionEntry {
				t := reflect.TypeOf(e.Value)
				actions.entries[t], actions.entries[reflect.PointerTo(t)] = e, e
			}
		}
	})
	return actions.entries
}

func actionName(a Action) string {
	entry, _ := EntryOf(a)
	return entry.Name
}

func event[E Event](help string, text func(E) string) Entry {
	var zero E
	entry := Entry{Kind: EventEntry, Name: zero.EventName(), Help: help, Value: zero}
	if text != nil {
		entry.Text = func(e Event) string { return text(e.(E)) }
	}
	return entry
}

func action(name, help string, defaults Action, rate Rate) Entry {
	return Entry{Kind: ActionEntry, Name: name, Help: help, Value: defaults, Rate: rate, Return: ReturnAtEnd}
}

func query[A, R any](name, help string, ask func(*Client, A) (R, error)) Entry {
	var arguments A
	var result R
	return Entry{
		Kind: QueryEntry, Name: name, Help: help, Value: arguments, Result: result,
		Ask: func(c *Client, arguments any) (any, error) { return ask(c, arguments.(A)) },
	}
}

// getter is query for a method that takes nothing and cannot fail.
func getter[R any](name, help string, get func(*Client) R) Entry {
	return query(name, help, func(c *Client, _ struct{}) (R, error) { return get(c), nil })
}

func (e Entry) anyTime() Entry {
	e.AnyTime = true
	return e
}

func (e Entry) returnsAtOnce() Entry {
	e.Return = ReturnAtOnce
	return e
}

func (e Entry) returnsOutcome() Entry {
	e.Return = ReturnOutcome
	return e
}

func (e Entry) costing(cost func(arguments any) int) Entry {
	e.Cost = cost
	return e
}
