// Package wire reads and writes what an Asheron's Call client and server say to each other: packets, their checksums
// and fragments, and the messages that fragments carry. It opens no sockets. The layouts are those of the ACE server.
//
// # Messages
//
// [Decode] turns the bytes of a whole message into a pointer to one of this package's structs, and [Encode] turns it
// back. Game actions and game events are structs like any other, which embed an [ActionHeader] or an [EventHeader], so
// one type switch serves for all. What has no layout here is kept as [Unknown], [UnknownAction] or [UnknownEvent].
//
// # Optional fields
//
// Where a word of flags says which fields travel, Decode keeps it, and leaves absent fields zero, except that an absent
// speed or scale is 1. Encode adds the flag of each field that has a value, so a writer sets a flag only to send a zero.
//
// # Ids and text
//
// Ids that travel without their type prefix, such as those of palettes and icons, have it restored. Text travels as
// Windows-1252, and Encode writes a question mark for a character outside it. ACE writes that encoding but reads UTF-8,
// so only ASCII survives the way from a client to ACE. Decoded text may hold control characters.
package wire
