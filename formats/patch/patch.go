// Package patch holds what turns one set of dats into another: records to add, replace and remove, with the iterations
// and the dats that they are for. One format serves an operator's file and what a server sends at login.
//
// It deals in bytes and opens no dat, so a client can link it. docs/internals/patches.md describes the file.
package patch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Dat is one of the four dats, numbered and named as dat.Kind is.
type Dat uint8

// The dats.
const (
	Portal Dat = iota
	Cell
	Highres
	Local
)

func (d Dat) String() string {
	if d > Local {
		return fmt.Sprintf("dat %d", uint8(d))
	}
	return [...]string{"portal", "cell", "highres", "local"}[d]
}

// Patch is the changes to a set of dats.
type Patch struct {
	// Sections are in the order of their dats. A dat that is only required has one without records.
	Sections []Section
}

// Section is the changes to one dat.
type Section struct {
	Dat      Dat
	From, To State
	// Records are in the order of their ids. Unless the Iteration record is among them, it is made from To.
	Records []Record
}

// State identifies a dat. The zero value is a dat that is not there.
type State struct {
	Iteration int32
	Content   uint64 // a hash of all its records; 0 if it is not known, as in what a server sends
}

// Record is the change to one record.
type Record struct {
	ID        space.ID
	Change    Change
	Iteration int32 // that brought the change
	Data      []byte
}

// Change is what happens to a record.
type Change uint8

// The changes. Their numbers are stored.
const (
	Added Change = iota + 1
	Changed
	Removed
	// Sent is added or changed; a server does not say which.
	Sent
	// Purged is a record of the cell dat that a server has declared out of date, and has not sent yet.
	Purged
)

func (c Change) String() string {
	if c < Added || c > Purged {
		return fmt.Sprintf("change %d", uint8(c))
	}
	return [...]string{Added: "added", Changed: "changed", Removed: "removed", Sent: "sent", Purged: "purged"}[c]
}

// MarshalText writes the change as String does.
func (c Change) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// HasData reports whether a record with this change has content.
func (c Change) HasData() bool { return c == Added || c == Changed || c == Sent }

// Section returns the section for a dat, or nil. The patch may be nil.
func (p *Patch) Section(dat Dat) *Section {
	if p == nil {
		return nil
	}
	for i := range p.Sections {
		if p.Sections[i].Dat == dat {
			return &p.Sections[i]
		}
	}
	return nil
}

// IsEmpty reports whether the patch leaves every dat as it is.
func (p *Patch) IsEmpty() bool {
	return !slices.ContainsFunc(p.Sections, func(s Section) bool { return !s.IsEmpty() })
}

// IsEmpty reports whether the section leaves its dat as it is.
func (s *Section) IsEmpty() bool { return len(s.Records) == 0 && s.From == s.To }

// Find returns the change to a record, or nil. The section may be nil.
func (s *Section) Find(id space.ID) *Record {
	if s == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.Records, id, func(r Record, id space.ID) int { return cmp.Compare(r.ID, id) })
	if !found {
		return nil
	}
	return &s.Records[i]
}

// Count returns how many records have a change.
func (s *Section) Count(change Change) (count int) {
	for _, r := range s.Records {
		if r.Change == change {
			count++
		}
	}
	return count
}

// Complete returns the last iteration of which the section has every record. That is To's, unless some are Purged.
func (s *Section) Complete() int32 {
	iteration := s.To.Iteration
	for _, r := range s.Records {
		if r.Change == Purged {
			iteration = min(iteration, max(r.Iteration-1, s.From.Iteration))
		}
	}
	return iteration
}

func sortRecords(records []Record) {
	slices.SortFunc(records, func(a, b Record) int { return cmp.Compare(a.ID, b.ID) })
}

func sortSections(sections []Section) {
	slices.SortFunc(sections, func(a, b Section) int { return cmp.Compare(a.Dat, b.Dat) })
}
