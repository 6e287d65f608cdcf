package serverpatch

import (
	"slices"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/wire"
)

// Claim is which iterations a client reports. ACE never says which it has, and boots a client that it will not patch, so
// a client that is booted logs in again with the next claim.
type Claim int

// The claims, in the order in which they are tried.
const (
	// Complete leaves out the iterations of which purged records are still missing. A server that takes requests for
	// records then offers those again, which is the only sign that it does.
	Complete Claim = iota
	// Patched is every iteration of the patch that is kept.
	Patched
	// Unpatched is the user's own dats, to which the server may have gone back.
	Unpatched
)

// First returns the first claim from this one on that makes sense with the patch that is kept, which may be nil.
func (c Claim) First(kept *patch.Patch) Claim {
	if kept == nil {
		return Unpatched
	}
	if c == Complete && !LacksCells(kept) {
		return Patched
	}
	return c
}

// LacksCells reports whether a patch has purged records that are yet to be asked for.
func LacksCells(kept *patch.Patch) bool {
	cells := kept.Section(patch.Cell)
	return cells != nil && cells.Count(patch.Purged) > 0
}

// Report turns the iterations of the user's own dats into those of the claim.
func (c Claim) Report(own []wire.DatIterations, kept *patch.Patch) []wire.DatIterations {
	if c == Unpatched {
		return own
	}
	var dats []wire.DatIterations
	for _, s := range kept.Sections {
		iteration := s.To.Iteration
		if c == Complete {
			iteration = s.Complete()
		}
		dats = append(dats, wire.AllIterations(s.Dat.File(), iteration))
	}
	return dats
}

// IsBehind reports whether the server has gone back to before the patch that is kept, going by what it offers.
func IsBehind(offered, kept *patch.Patch) bool {
	return slices.ContainsFunc(offered.Sections, func(s patch.Section) bool {
		had := kept.Section(s.Dat)
		return had != nil && s.To.Iteration < had.To.Iteration
	})
}
