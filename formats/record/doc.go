// Package record decodes and encodes the records of Asheron's Call's dats.
//
// [Get] reads one record from a dat as a typed value. A [Codec] converts between bytes and values, and encoding
// what it decoded gives the same bytes again: tables keep their order and bucket sizes, and [Quirk] keeps the rest.
//
// Field names follow DatReaderWriter's where it has one. A field of type [space.ID] refers to another record, and
// 0 refers to none. A field that the record's flags leave out is zero or nil after decoding and is not encoded.
package record
