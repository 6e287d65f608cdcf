package wire

import (
	"fmt"
	"reflect"
)

// Opcode is the number that starts a message, or that tells one action or event from another.
type Opcode uint32

// The opcodes that all actions and all events share.
const (
	OpcodeEvent  Opcode = 0xF7B0
	OpcodeAction Opcode = 0xF7B1
)

// Kind says what a message is.
type Kind struct {
	Opcode Opcode
	Type   Opcode // of an action or event; otherwise 0
}

// String returns ACE's name for the kind, or its numbers if it has none here.
func (k Kind) String() string {
	if l, ok := layoutsByKind[k]; ok {
		return l.name
	}
	if k.Opcode == OpcodeAction || k.Opcode == OpcodeEvent {
		return fmt.Sprintf("0x%04X/0x%04X", uint32(k.Opcode), uint32(k.Type))
	}
	return fmt.Sprintf("0x%04X", uint32(k.Opcode))
}

// KindOf returns the kind of a message, or the zero Kind for nil and for another package's type.
func KindOf(m Message) Kind {
	if v := reflect.ValueOf(m); v.Kind() != reflect.Pointer || v.IsNil() {
		return Kind{}
	}
	switch m := m.(type) {
	case *Unknown:
		return Kind{Opcode: m.Opcode}
	case *UnknownAction:
		return Kind{OpcodeAction, m.Type}
	case *UnknownEvent:
		return Kind{OpcodeEvent, m.Type}
	}
	kind, known := kindsByType[reflect.TypeOf(m)]
	if u, ok := m.(qualityUpdate); known && ok && u.update().public() {
		kind.Opcode++
	}
	return kind
}

// Queue is the queue that a message's fragments name. Within one tick ACE sends lower queues first.
type Queue uint16

// The queues in use.
const (
	QueueWeenie   Queue = 3  // actions
	QueueLogin    Queue = 4  // a client's messages at character selection, and chat rooms
	QueueDatabase Queue = 5  // the dat exchange, both ways
	QueueUI       Queue = 9  // events, chat, qualities and the server's side of logging in
	QueueSmartbox Queue = 10 // objects and their movement
)

// QueueOf returns the queue that a message travels on.
func QueueOf(direction Direction, m Message) Queue {
	kind := KindOf(m)
	switch queue := layoutsByKind[kind].queue; {
	case queue != 0:
		return queue
	case direction == ToClient:
		return QueueUI
	case kind.Opcode == OpcodeAction:
		return QueueWeenie
	}
	return QueueLogin
}

// senders is a set of directions.
type senders uint8

const (
	byClient senders = 1 << ToServer
	byServer senders = 1 << ToClient
	byBoth           = byClient | byServer
)

func (s senders) has(direction Direction) bool { return s&(1<<direction) != 0 }

// layout is a row of the table of messages.
type layout struct {
	kind   Kind
	name   string
	from   senders
	queue  Queue // 0 for the usual one
	goType reflect.Type
	public bool // the public form of a quality update
}

var layoutsByKind, kindsByType = indexLayouts()

func indexLayouts() (map[Kind]layout, map[reflect.Type]Kind) {
	byKind, byType := map[Kind]layout{}, map[reflect.Type]Kind{}
	for _, l := range allLayouts() {
		byKind[l.kind] = l
		if !l.public {
			byType[l.goType] = l.kind
		}
	}
	return byKind, byType
}

func newMessage(direction Direction, kind Kind) Message {
	if l := layoutsByKind[kind]; l.from.has(direction) {
		m := reflect.New(l.goType.Elem()).Interface().(Message)
		if l.public {
			m.(qualityUpdate).update().Public = true
		}
		return m
	}
	switch kind.Opcode {
	case OpcodeAction:
		return &UnknownAction{Type: kind.Type}
	case OpcodeEvent:
		return &UnknownEvent{Type: kind.Type}
	}
	return &Unknown{Opcode: kind.Opcode}
}
