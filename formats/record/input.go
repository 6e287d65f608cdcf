package record

import (
	"encoding/hex"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
)

// GUID is sixteen bytes in file order.
type GUID [16]byte

func (g GUID) String() string { return hex.EncodeToString(g[:]) }

// MarshalText writes 32 hex digits.
func (g GUID) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads 32 hex digits.
func (g *GUID) UnmarshalText(text []byte) error {
	b, err := hex.DecodeString(string(text))
	if err != nil || len(b) != len(g) {
		return fmt.Errorf("%q is not a GUID: write 32 hex digits", text)
	}
	*g = GUID(b)
	return nil
}

// MasterInputMap is a set of key bindings.
type MasterInputMap struct {
	Header
	Name      string
	GUIDMap   GUID
	Devices   []Device
	MetaKeys  []Control
	InputMaps Entries[uint32, []Binding]
}

func (r *MasterInputMap) code(c *coder) {
	u32(c, &r.ID)
	c.shortText(&r.Name)
	c.fill(r.GUIDMap[:])
	list(c, &r.Devices, each)
	list(c, &r.MetaKeys, each)
	dictionary(c, &r.InputMaps, func(c *coder, bindings *[]Binding) { list(c, bindings, each) })
}

// Device is an input device.
type Device struct {
	Type DeviceType
	GUID GUID
}

func (d *Device) code(c *coder) {
	u8(c, &d.Type)
	c.fill(d.GUID[:])
}

// Control is a key or button with its modifiers.
type Control struct{ Key, Modifier uint32 }

func (k *Control) code(c *coder) { u32(c, &k.Key, &k.Modifier) }

// Binding is one line of an input map.
type Binding struct {
	Key                 Control
	Activation, Unknown uint32
}

func (b *Binding) code(c *coder) {
	b.Key.code(c)
	u32(c, &b.Activation, &b.Unknown)
}

// ActionMap lists the actions that can be bound, by input map.
type ActionMap struct {
	Header
	InputMaps       Table[uint32, Table[uint32, Action]]
	StringTableID   space.ID
	ConflictingMaps Table[uint32, InputConflicts]
}

func (r *ActionMap) code(c *coder) {
	u32(c, &r.ID)
	hashTable(c, &r.InputMaps, func(c *coder, actions *Table[uint32, Action]) { hashTable(c, actions, each) })
	u32(c, &r.StringTableID)
	hashTable(c, &r.ConflictingMaps, each)
}

// Action is something that a key can do.
type Action struct {
	Magic           uint32
	Unknown         uint8
	ToggleType      ToggleType
	DummyListLength uint32
	UserBinding     UserBinding
}

// UserBinding is how an Action appears in the options. Its name and description are keys of a StringTable.
type UserBinding struct{ ActionClass, ActionName, ActionDescription uint32 }

func (a *Action) code(c *coder) {
	u32(c, &a.Magic)
	u8(c, &a.Unknown)
	u32(c, &a.ToggleType)
	u32(c, &a.DummyListLength, &a.UserBinding.ActionClass, &a.UserBinding.ActionName, &a.UserBinding.ActionDescription)
}

// InputConflicts is the input maps that may not share a key with one.
type InputConflicts struct {
	InputMap             uint32
	ConflictingInputMaps []uint32
}

func (i *InputConflicts) code(c *coder) {
	u32(c, &i.InputMap)
	words(c, &i.ConflictingInputMaps)
}
