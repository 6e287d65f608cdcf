package record

import "github.com/derethkit/derethkit/formats/space"

// LayoutDesc is a tree of interface elements.
type LayoutDesc struct {
	Header
	Width, Height uint32
	Elements      Table[uint32, Element]
}

func (r *LayoutDesc) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Width, &r.Height)
	hashTable(c, &r.Elements, each)
}

// The measures that an Element may store.
const (
	ElementHasX IncorporationFlags = 2 << iota
	ElementHasY
	ElementHasWidth
	ElementHasHeight
	ElementHasZLevel
)

// Element is a window, a button or another part of the interface.
type Element struct {
	StateDesc                                StateDesc
	ReadOrder, ElementID, Type, BaseElement  uint32
	BaseLayoutID                             space.ID
	DefaultState                             UIState
	X, Y, Width, Height, ZLevel              uint32 // each stored only if StateDesc's flags say so
	LeftEdge, TopEdge, RightEdge, BottomEdge uint32
	States                                   Table[UIState, StateDesc]
	Children                                 Table[uint32, Element]
}

func (e *Element) code(c *coder) {
	e.StateDesc.code(c)
	u32(c, &e.ReadOrder, &e.ElementID, &e.Type, &e.BaseElement)
	u32(c, &e.BaseLayoutID)
	u32(c, &e.DefaultState)
	for i, measure := range []*uint32{&e.X, &e.Y, &e.Width, &e.Height, &e.ZLevel} {
		if e.StateDesc.IncorporationFlags&(ElementHasX<<i) != 0 {
			u32(c, measure)
		}
	}
	u32(c, &e.LeftEdge, &e.TopEdge, &e.RightEdge, &e.BottomEdge)
	hashTable(c, &e.States, each)
	c.nested(func() { hashTable(c, &e.Children, each) })
}

// StateDesc is how an Element looks and behaves in one state.
type StateDesc struct {
	StateID            UIState
	PassToChildren     bool
	IncorporationFlags IncorporationFlags
	Properties         Table[uint32, Property]
	Media              []Media
}

func (s *StateDesc) code(c *coder) {
	u32(c, &s.StateID)
	c.bool8(&s.PassToChildren)
	u32(c, &s.IncorporationFlags)
	properties(c, &s.Properties)
	shortList(c, &s.Media, each)
}

// The types of Media.
const (
	MediaMovie MediaType = iota + 1
	MediaAlpha
	MediaAnimation
	MediaCursor
	MediaImage
	MediaJump
	MediaMessage
	MediaPause
	MediaSound
	MediaState
	MediaFade
)

// Media is one step of what an Element shows or plays. Its type decides which of the other fields are stored.
type Media struct {
	Type                     MediaType
	FileName                 string     `field:"optional"` // Movie
	StretchToFullScreen      bool       `field:"optional"` // Movie
	File                     space.ID   `field:"optional"` // Alpha, Cursor, Image, Sound
	Duration                 float32    `field:"optional"` // Animation, Fade
	DrawMode                 DrawMode   `field:"optional"` // Animation, Image
	Frames                   []space.ID `field:"optional"` // Animation
	XHotspot, YHotspot       uint32     `field:"optional"` // Cursor
	JumpItemIndex            uint32     `field:"optional"` // Jump
	MessageID                uint32     `field:"optional"` // Message
	StateID                  UIState    `field:"optional"` // State
	Probability              float32    `field:"optional"` // Jump, Message, State
	MinDuration, MaxDuration float32    `field:"optional"` // Pause
	Sound                    SoundType  `field:"optional"` // Sound
	StartAlpha, EndAlpha     float32    `field:"optional"` // Fade
}

func (m *Media) code(c *coder) {
	u32(c, &m.Type)
	repeat(c, m.Type, "media type")
	switch m.Type {
	case MediaMovie:
		c.shortText(&m.FileName)
		c.bool8(&m.StretchToFullScreen)
	case MediaAlpha:
		u32(c, &m.File)
	case MediaAnimation:
		c.f32(&m.Duration)
		u32(c, &m.DrawMode)
		list(c, &m.Frames, word32)
	case MediaCursor:
		u32(c, &m.File)
		u32(c, &m.XHotspot, &m.YHotspot)
	case MediaImage:
		u32(c, &m.File)
		u32(c, &m.DrawMode)
	case MediaJump:
		u32(c, &m.JumpItemIndex)
		c.f32(&m.Probability)
	case MediaMessage:
		u32(c, &m.MessageID)
		c.f32(&m.Probability)
	case MediaPause:
		c.f32(&m.MinDuration, &m.MaxDuration)
	case MediaSound:
		u32(c, &m.File)
		u32(c, &m.Sound)
	case MediaState:
		u32(c, &m.StateID)
		c.f32(&m.Probability)
	case MediaFade:
		c.f32(&m.StartAlpha, &m.EndAlpha, &m.Duration)
	default:
		c.fail(ErrUnsupported, "it has media of the unknown type %d", uint32(m.Type))
	}
}
