package record

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
)

// Record is a pointer to one of this package's record structs, such as *[GfxObj].
type Record interface {
	// Head returns what every record has.
	Head() *Header
	code(*coder)
}

// Header is embedded in every record.
type Header struct {
	// ID is the id that the record holds. Surface, LanguageInfo and Iteration store none and get the directory's.
	ID     space.ID
	Quirks []Quirk `field:"optional"`
}

// Head returns h.
func (h *Header) Head() *Header { return h }

// Unknown is a record of no known type, or an empty one.
type Unknown struct {
	Header
	Bytes []byte
}

func (r *Unknown) code(c *coder) { c.rest(&r.Bytes) }

// These are package dat's errors, so one test serves for both.
var (
	ErrCorrupt     = dat.ErrCorrupt
	ErrUnsupported = dat.ErrUnsupported
)

// Error is a failure to decode or encode a record.
type Error struct {
	ID     space.ID
	Type   Type
	Offset int   // how far into the record
	Err    error // ErrCorrupt or ErrUnsupported
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%v %v: %s (at byte %d)", e.Type, e.ID, e.Reason, e.Offset)
}

func (e *Error) Unwrap() error { return e.Err }

// MasterPropertyID is the record that gives the types of the properties in LayoutDesc and DBProperties.
const MasterPropertyID space.ID = 0x39000001

// Codec converts between bytes and records, and is safe for concurrent use. The zero Codec handles every type but
// LayoutDesc and DBProperties, which need one from [NewCodec] or [CodecFor].
type Codec struct {
	propertyTypes map[uint32]PropertyType
}

// NewCodec returns a Codec that knows the given properties.
func NewCodec(master *MasterProperty) Codec {
	types := make(map[uint32]PropertyType, len(master.Properties.Entries))
	for _, e := range master.Properties.Entries {
		types[e.Key] = e.Value.Type
	}
	return Codec{types}
}

// CodecFor returns the Codec for an install: the zero one if the install has no readable MasterProperty.
func CodecFor(dats *dat.Set) Codec {
	if portal := dats.File(dat.Portal); portal != nil {
		if master, err := Get[*MasterProperty](portal, MasterPropertyID); err == nil {
			return NewCodec(master)
		}
	}
	return Codec{}
}

// Decode decodes a record to its last byte. The result shares no memory with data.
func (k Codec) Decode(kind dat.Kind, id space.ID, data []byte) (Record, error) {
	t := TypeOf(kind, id)
	if len(data) == 0 && kind == dat.Cell { // ACE's tests of the retail files allow these
		t = TypeUnknown
	}
	r := t.New()
	r.Head().ID = id
	c := coder{data: data, property: k.propertyTypes}
	r.code(&c)
	if c.left() > 0 {
		c.fail(ErrCorrupt, "%d bytes are left over after its last field", c.left())
	}
	if c.err != nil {
		c.err.ID, c.err.Type = id, t
		return nil, c.err
	}
	r.Head().Quirks = c.quirks
	return r, nil
}

// Encode returns a record's bytes.
func (k Codec) Encode(r Record) ([]byte, error) {
	c := coder{writing: true, data: make([]byte, 0, 256), quirks: r.Head().Quirks, property: k.propertyTypes}
	r.code(&c)
	if c.err != nil {
		c.err.ID, c.err.Type = r.Head().ID, TypeFor(r)
		return nil, c.err
	}
	return c.data, nil
}

// Read reads and decodes one record. Its errors name the file.
func (k Codec) Read(file *dat.File, id space.ID) (Record, error) {
	data, err := file.Read(id)
	if err != nil {
		return nil, err
	}
	r, err := k.Decode(file.Kind(), id, data)
	if e, ok := errors.AsType[*Error](err); ok {
		reason := fmt.Sprintf("this %v cannot be decoded: %s (at byte %d)", e.Type, e.Reason, e.Offset)
		return nil, &dat.Error{Path: file.Path(), ID: id, Err: e, Reason: reason}
	}
	return r, err
}

// Get reads one record of a known type with the zero [Codec], as in Get[*Setup](portal, 0x02000001).
func Get[R Record](file *dat.File, id space.ID) (R, error) {
	r, err := Codec{}.Read(file, id)
	typed, ok := r.(R)
	if err == nil && !ok {
		reason := fmt.Sprintf("its type is %v, not %v", TypeFor(r), TypeFor(typed))
		err = &dat.Error{Path: file.Path(), ID: id, Err: ErrCorrupt, Reason: reason}
	}
	return typed, err
}
