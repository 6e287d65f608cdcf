package wire

import "fmt"

// Direction is the way that a message travels. As text it is "c2s" or "s2c".
type Direction uint8

// The two directions.
const (
	ToServer Direction = iota
	ToClient
)

func (d Direction) String() string {
	if d == ToServer {
		return "c2s"
	}
	return "s2c"
}

// MarshalText writes the direction as String does.
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// Message is a pointer to one of this package's message structs.
type Message interface{ code(*coder) }

// Action is a game action: a message from a client whose character is in the world.
type Action interface {
	Message
	Action() *ActionHeader
}

// ActionHeader starts every [Action].
type ActionHeader struct {
	Sequence uint32 // counts a connection's actions; ACE does not check it
}

// Action returns the header itself, so that a sender can number any action.
func (h *ActionHeader) Action() *ActionHeader { return h }

// Event is a game event: a message from the server for one player alone.
type Event interface {
	Message
	Event() *EventHeader
}

// EventHeader starts every [Event].
type EventHeader struct {
	Player   ObjectID // whom it is for; 0 at character selection
	Sequence uint32   // counts the events since entering the world
}

// Event returns the header itself, so that a sender can address and number any event.
func (h *EventHeader) Event() *EventHeader { return h }

// Unknown is a message whose opcode this package has no layout for.
type Unknown struct {
	Opcode Opcode
	Data   []byte // what follows the opcode
}

func (m *Unknown) code(c *coder) { c.rest(&m.Data) }

// UnknownAction is an action that this package has no layout for.
type UnknownAction struct {
	ActionHeader
	Type Opcode
	Data []byte // what follows the type
}

func (m *UnknownAction) code(c *coder) { c.rest(&m.Data) }

// UnknownEvent is an event that this package has no layout for.
type UnknownEvent struct {
	EventHeader
	Type Opcode
	Data []byte // what follows the type
}

func (m *UnknownEvent) code(c *coder) { c.rest(&m.Data) }

// MessageError says why a message could not be decoded or encoded.
type MessageError struct {
	Kind   Kind // as far as it was read
	Offset int  // in bytes from the start of the opcode
	Reason string
}

func (e *MessageError) Error() string {
	return fmt.Sprintf("message %v, byte %d: %s", e.Kind, e.Offset, e.Reason)
}

// envelope is what comes before a message's own fields.
type envelope struct {
	kind   Kind
	action ActionHeader
	event  EventHeader
}

func (e *envelope) code(c *coder) {
	u32(c, &e.kind.Opcode)
	switch e.kind.Opcode {
	case OpcodeAction:
		u32(c, &e.action.Sequence)
		u32(c, &e.kind.Type)
	case OpcodeEvent:
		u32(c, &e.event.Player)
		u32(c, &e.event.Sequence)
		u32(c, &e.kind.Type)
	}
}

// Decode reads one whole message, opcode first. The result shares no memory with data. Too few bytes, or bytes left
// over, give a [*MessageError].
func Decode(direction Direction, data []byte) (Message, error) { return decode(direction, data, true) }

// DecodePrefix is [Decode] for play: it ignores bytes after the last known field, which some servers add.
func DecodePrefix(direction Direction, data []byte) (Message, error) {
	return decode(direction, data, false)
}

func decode(direction Direction, data []byte, whole bool) (Message, error) {
	c := &coder{data: data}
	var e envelope
	e.code(c)
	m := newMessage(direction, e.kind)
	switch m := m.(type) {
	case Action:
		*m.Action() = e.action
	case Event:
		*m.Event() = e.event
	}
	m.code(c)
	if whole && c.left() > 0 {
		c.fail("%d bytes are left over", c.left())
	}
	if c.err != nil {
		c.err.Kind = e.kind
		return nil, c.err
	}
	return m, nil
}

// Encode writes one whole message, opcode first, and does not change it. A value that the layout cannot hold, such as
// too long a list, gives a [*MessageError].
func Encode(m Message) ([]byte, error) {
	e := envelope{kind: KindOf(m)}
	raw, _ := m.(*Unknown)
	if raw == nil && e.kind == (Kind{}) {
		return nil, &MessageError{Reason: fmt.Sprintf("this %T is nil, or no message of this package", m)}
	}
	switch m := m.(type) {
	case Action:
		e.action = *m.Action()
	case Event:
		e.event = *m.Event()
	}
	c := &coder{writing: true, data: make([]byte, 0, 64)}
	if raw != nil { // its Data may hold a header
		u32(c, &e.kind.Opcode)
	} else {
		e.code(c)
	}
	m.code(c)
	if c.err != nil {
		c.err.Kind = e.kind
		return nil, c.err
	}
	return c.data, nil
}
