package wire

import "github.com/derethkit/derethkit/formats/space"

// QualityHeader starts each of the server's updates of a property, skill, attribute or vital. Each has a private form,
// which is about the player, and a public one, which names an object.
type QualityHeader struct {
	Stamp  ByteStamp
	Public bool     // implied by an Object
	Object ObjectID // 0 in the private form
}

type qualityUpdate interface {
	Message
	update() *QualityHeader
}

func (h *QualityHeader) update() *QualityHeader { return h }

func (h *QualityHeader) public() bool { return h.Public || h.Object != 0 }

func quality[K ~uint32, V any](c *coder, h *QualityHeader, key *K, value *V, code func(*coder, *V)) {
	u8(c, &h.Stamp)
	if h.public() {
		u32(c, &h.Object)
	}
	u32(c, key)
	code(c, value)
}

// UpdateInt is the server's new value for a 32-bit property.
type UpdateInt struct {
	QualityHeader
	Property IntProperty
	Value    int32
}

func (m *UpdateInt) code(c *coder) { quality(c, &m.QualityHeader, &m.Property, &m.Value, u32) }

// UpdateInt64 is the server's new value for a 64-bit property.
type UpdateInt64 struct {
	QualityHeader
	Property Int64Property
	Value    int64
}

func (m *UpdateInt64) code(c *coder) { quality(c, &m.QualityHeader, &m.Property, &m.Value, u64) }

// UpdateBool is the server's new value for a property that is true or false.
type UpdateBool struct {
	QualityHeader
	Property BoolProperty
	Value    bool
}

func (m *UpdateBool) code(c *coder) { quality(c, &m.QualityHeader, &m.Property, &m.Value, bool32) }

// UpdateFloat is the server's new value for a property that is a real number.
type UpdateFloat struct {
	QualityHeader
	Property FloatProperty
	Value    float64
}

func (m *UpdateFloat) code(c *coder) { quality(c, &m.QualityHeader, &m.Property, &m.Value, f64) }

// UpdateDataID is the server's new value for a property that names a record.
type UpdateDataID struct {
	QualityHeader
	Property DataIDProperty
	Value    space.ID
}

func (m *UpdateDataID) code(c *coder) { quality(c, &m.QualityHeader, &m.Property, &m.Value, u32) }

// UpdateInstanceID is the server's new value for a property that names an object.
type UpdateInstanceID struct {
	QualityHeader
	Property InstanceIDProperty
	Value    ObjectID
}

func (m *UpdateInstanceID) code(c *coder) { quality(c, &m.QualityHeader, &m.Property, &m.Value, u32) }

// UpdatePositionProperty is the server's new value for a remembered place.
type UpdatePositionProperty struct {
	QualityHeader
	Property PositionProperty
	Value    space.Position
}

func (m *UpdatePositionProperty) code(c *coder) {
	quality(c, &m.QualityHeader, &m.Property, &m.Value, position)
}

// UpdateSkill is the server's new value for a skill.
type UpdateSkill struct {
	QualityHeader
	Skill SkillID
	Value Skill
}

func (m *UpdateSkill) code(c *coder) { quality(c, &m.QualityHeader, &m.Skill, &m.Value, skill) }

// UpdateAttribute is the server's new value for an attribute.
type UpdateAttribute struct {
	QualityHeader
	Attribute AttributeID
	Value     Attribute
}

func (m *UpdateAttribute) code(c *coder) {
	quality(c, &m.QualityHeader, &m.Attribute, &m.Value, attribute)
}

// UpdateVital is the server's new value for a whole vital, which is named by its maximum.
type UpdateVital struct {
	QualityHeader
	Vital VitalID
	Value Vital
}

func (m *UpdateVital) code(c *coder) { quality(c, &m.QualityHeader, &m.Vital, &m.Value, vital) }

// UpdateVitalLevel is the server's new value for the present level of a vital.
type UpdateVitalLevel struct {
	QualityHeader
	Vital VitalID
	Value uint32
}

func (m *UpdateVitalLevel) code(c *coder) { quality(c, &m.QualityHeader, &m.Vital, &m.Value, u32) }

// UpdateString is the server's new value for a text property.
type UpdateString struct {
	QualityHeader
	Property StringProperty
	Value    string
}

func (m *UpdateString) code(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Property)
	if m.public() { // after the key, unlike in every other update
		u32(c, &m.Object)
	}
	c.align()
	text(c, &m.Value)
}
