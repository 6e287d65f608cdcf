package wire

import (
	"encoding/binary"
	"unicode/utf16"
)

// TurbineChat is all traffic of the chat rooms, in both directions. [RoomRequest], [RoomLine] and [RoomReceipt] make its
// three kinds. Its texts travel as UTF-16, so any character survives.
type TurbineChat struct {
	Kind       RoomMessageKind
	Route      RoomRoute
	ACEForm    bool   // as ACE writes it: both sizes are 8 too large, and a long text's count keeps only its low byte
	Context    uint32 // counts a client's requests, and comes back in the receipt
	Room       uint32 // from [SetTurbineChatChannels]; not in a receipt
	SenderName string // only in a line
	Text       string
	Sender     ObjectID
	Result     int32 // 0 for success
	Type       RoomType
	Data       []byte // the payload of any other kind
}

// RoomRoute addresses a [TurbineChat] within the original chat service. ACE reads only the method.
type RoomRoute struct {
	Method        uint32 // of a request: 2 names the room by Room, and 1 by Type
	TargetType    uint32
	TargetID      uint32
	TransportType uint32
	TransportID   uint32
	Cookie        uint32
}

// RoomRequest returns what a client sends to speak in a room.
func RoomRequest(context, room uint32, roomType RoomType, sender ObjectID, line string) *TurbineChat {
	return &TurbineChat{
		Kind: RoomKindRequest, Route: RoomRoute{Method: 2, TargetType: 1},
		Context: context, Room: room, Type: roomType, Sender: sender, Text: line,
	}
}

// RoomLine returns what ACE sends to each listener in a room, the speaker included.
func RoomLine(room uint32, roomType RoomType, sender ObjectID, senderName, line string) *TurbineChat {
	return &TurbineChat{
		Kind: RoomKindLine, Route: aceRoute(), ACEForm: true,
		Room: room, Type: roomType, Sender: sender, SenderName: senderName, Text: line,
	}
}

// RoomReceipt returns what ACE sends to the speaker after its line.
func RoomReceipt(context uint32) *TurbineChat {
	return &TurbineChat{Kind: RoomKindReceipt, Route: aceRoute(), ACEForm: true, Context: context}
}

func aceRoute() RoomRoute {
	return RoomRoute{Method: 1, TargetType: 1, TargetID: 0xB00B5, TransportType: 1, TransportID: 0xB00B5}
}

// roomTailSize is how many bytes follow the text.
const roomTailSize = 16

func (m *TurbineChat) code(c *coder) {
	var size uint32
	wholeAt := c.offset()
	u32(c, &size)
	set(c, &m.ACEForm, int64(size) > int64(c.left()))
	u32(c, &m.Kind)
	r := &m.Route
	each(c, u32, &r.Method, &r.TargetType, &r.TargetID, &r.TransportType, &r.TransportID, &r.Cookie)
	payloadAt := c.offset()
	u32(c, &size)
	m.payload(c)
	if c.writing {
		for _, at := range []int{wholeAt, payloadAt} {
			binary.LittleEndian.PutUint32(c.data[at:], uint32(len(c.data)-at-4)+bitIf(m.ACEForm, 8))
		}
	}
}

func (m *TurbineChat) payload(c *coder) {
	switch m.Kind {
	case RoomKindLine:
		u32(c, &m.Room)
		wideText(c, &m.SenderName, false)
		m.speech(c)
	case RoomKindRequest:
		m.call(c)
		u32(c, &m.Room)
		m.speech(c)
	case RoomKindReceipt:
		m.call(c)
		u32(c, &m.Result)
	default:
		c.rest(&m.Data)
	}
}

// call codes what a request and its receipt share.
func (m *TurbineChat) call(c *coder) {
	const sendToRoomByID = 2
	u32(c, &m.Context)
	constant(c, sendToRoomByID) // the response wanted
	constant(c, sendToRoomByID) // the method
}

func (m *TurbineChat) speech(c *coder) {
	wideText(c, &m.Text, m.ACEForm)
	constant(c, roomTailSize-4) // the size of what follows
	u32(c, &m.Sender)
	u32(c, &m.Result)
	u32(c, &m.Type)
}

// wideText codes UTF-16 after a count of one byte, or of two with the high byte first and its top bit set. If the count
// may have lost its high byte, the room that the message has for the text gives it back.
func wideText(c *coder, v *string, lowByteOnly bool) {
	const long = 0x80
	units := utf16.Encode([]rune(*v))
	first, second := uint8(len(units)), uint8(len(units))
	switch {
	case len(units) < long:
	case lowByteOnly:
		first = long
	default:
		first = long | uint8(c.fit(len(units), 0x7FFF)>>8)
	}
	u8(c, &first)
	count := int(first)
	if first >= long {
		u8(c, &second)
		count = int(first&^long)<<8 | int(second)
	}
	if first == long && lowByteOnly {
		count += max(0, (c.left()-roomTailSize)/2-count) &^ 0xFF
	}
	items(c, &units, uint32(count), u16)
	set(c, v, string(utf16.Decode(units)))
}

// RoomMessageKind says what a [TurbineChat] is.
type RoomMessageKind uint32

// The values of [RoomMessageKind].
const (
	RoomKindLine    RoomMessageKind = 1 // from the server
	RoomKindRequest RoomMessageKind = 3 // from a client
	RoomKindReceipt RoomMessageKind = 5 // from the server
)

// RoomType says what a chat room is for. On ACE it is also the room's id, except for an allegiance's.
type RoomType uint32

// The values of [RoomType].
const (
	RoomAllegiance    RoomType = 1
	RoomGeneral       RoomType = 2
	RoomTrade         RoomType = 3
	RoomLFG           RoomType = 4
	RoomRoleplay      RoomType = 5
	RoomSociety       RoomType = 6
	RoomCelestialHand RoomType = 7
	RoomEldrytchWeb   RoomType = 8
	RoomRadiantBlood  RoomType = 9
	RoomOlthoi        RoomType = 10
)
