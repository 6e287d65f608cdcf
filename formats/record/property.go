package record

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// The types of property whose values have a known layout.
const (
	PropertyBool       PropertyType = 0x01
	PropertyInteger    PropertyType = 0x02
	PropertyFloat      PropertyType = 0x04
	PropertyVector     PropertyType = 0x05
	PropertyColor      PropertyType = 0x06
	PropertyStringInfo PropertyType = 0x08
	PropertyEnum       PropertyType = 0x09
	PropertyDataID     PropertyType = 0x0A
	PropertyInstanceID PropertyType = 0x0C
	PropertyBitfield32 PropertyType = 0x0F
	PropertyBitfield64 PropertyType = 0x10
	PropertyArray      PropertyType = 0x11
	PropertyStruct     PropertyType = 0x12
)

// PropertyValue has one field set: the one for the type that the MasterProperty gives the property.
type PropertyValue struct {
	Bool       *bool
	Integer    *int32
	Float      *float32
	Vector     *mgl32.Vec3
	Color      *Color
	StringInfo *StringInfo
	Enum       *uint32
	DataID     *space.ID
	InstanceID *uint32
	Bitfield32 *uint32
	Bitfield64 *uint64
	Array      *[]Property
	Struct     *Table[uint32, Property]
}

func (v *PropertyValue) codeAs(c *coder, t PropertyType) {
	switch t {
	case PropertyBool:
		part(c, &v.Bool, "bool", func(c *coder, b *bool) { c.bool8(b) })
	case PropertyInteger:
		part(c, &v.Integer, "integer", word32)
	case PropertyFloat:
		part(c, &v.Float, "float", func(c *coder, f *float32) { c.f32(f) })
	case PropertyVector:
		part(c, &v.Vector, "vector", (*coder).vec3)
	case PropertyColor:
		part(c, &v.Color, "color", word32)
	case PropertyStringInfo:
		part(c, &v.StringInfo, "string_info", each)
	case PropertyEnum:
		part(c, &v.Enum, "enum", word32)
	case PropertyDataID:
		part(c, &v.DataID, "data_id", word32)
	case PropertyInstanceID:
		part(c, &v.InstanceID, "instance_id", word32)
	case PropertyBitfield32:
		part(c, &v.Bitfield32, "bitfield32", word32)
	case PropertyBitfield64:
		part(c, &v.Bitfield64, "bitfield64", u64)
	case PropertyArray:
		c.nested(func() { part(c, &v.Array, "array", func(c *coder, s *[]Property) { list(c, s, each) }) })
	case PropertyStruct:
		c.nested(func() { part(c, &v.Struct, "struct", properties) })
	default:
		c.fail(ErrUnsupported, "it has a value of type %v, whose layout is not known", t)
	}
}

// Property is a value under a key of the MasterProperty.
type Property struct {
	MasterPropertyID uint32
	PropertyValue
}

func (p *Property) code(c *coder) {
	u32(c, &p.MasterPropertyID)
	t, known := c.property[p.MasterPropertyID]
	if !known {
		c.fail(ErrUnsupported, "the type of its property %d is not given by MasterProperty %v of the portal dat",
			p.MasterPropertyID, MasterPropertyID)
		return
	}
	p.codeAs(c, t)
}

func properties(c *coder, t *Table[uint32, Property]) { hashTable(c, t, each) }

// StringInfo points at text in a StringTable.
type StringInfo struct {
	Token                      uint8
	StringID                   uint32
	TableID                    space.ID
	Override, English, Comment uint8
}

func (s *StringInfo) code(c *coder) {
	u8(c, &s.Token)
	u32(c, &s.StringID)
	u32(c, &s.TableID)
	u8(c, &s.Override)
	u8(c, &s.English)
	u8(c, &s.Comment)
}

// DBProperties is a set of settings.
type DBProperties struct {
	Header
	Properties Table[uint32, Property]
}

func (r *DBProperties) code(c *coder) {
	u32(c, &r.ID)
	properties(c, &r.Properties)
}

// MasterProperty names and describes every property.
type MasterProperty struct {
	Header
	EnumMapper PropertyNames
	Properties Table[uint32, PropertyDesc]
}

// PropertyNames gives each property's key a name.
type PropertyNames struct {
	BaseEnumMap, Unknown uint32
	IDToStringMap        Table[uint32, string]
}

func (r *MasterProperty) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.EnumMapper.BaseEnumMap, &r.EnumMapper.Unknown)
	hashTable(c, &r.EnumMapper.IDToStringMap, (*coder).shortText)
	hashTable(c, &r.Properties, each)
}

// PropertyDesc describes one property. The names of its flags are uncertain.
type PropertyDesc struct {
	Name                                                           uint32
	Type                                                           PropertyType
	Group                                                          PropertyGroup
	Provider, Data, PatchFlags                                     uint32
	DefaultValue, MaxValue, MinValue                               *PropertyValue
	PredictionTimeout                                              float32
	InheritanceType, DatFileType, PropagationType, CachingType     uint8
	Required, ReadOnly, NoCheckpoint, Recorded                     bool
	DoNotReplay, AbsoluteTimeStamp, Groupable, PropagateToChildren bool
	AvailableProperties                                            Table[uint32, uint32]
}

func (d *PropertyDesc) code(c *coder) {
	u32(c, &d.Name)
	u32(c, &d.Type)
	u32(c, &d.Group)
	u32(c, &d.Provider, &d.Data, &d.PatchFlags)
	for _, value := range []**PropertyValue{&d.DefaultValue, &d.MaxValue, &d.MinValue} {
		present := *value != nil
		c.bool8(&present)
		if present {
			part(c, value, "a value", func(c *coder, v *PropertyValue) { v.codeAs(c, d.Type) })
		}
	}
	c.f32(&d.PredictionTimeout)
	for _, b := range []*uint8{&d.InheritanceType, &d.DatFileType, &d.PropagationType, &d.CachingType} {
		u8(c, b)
	}
	c.bool8(&d.Required, &d.ReadOnly, &d.NoCheckpoint, &d.Recorded,
		&d.DoNotReplay, &d.AbsoluteTimeStamp, &d.Groupable, &d.PropagateToChildren)
	hashTable(c, &d.AvailableProperties, word32)
}
