package serverpatch

import (
	"slices"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/wire"
)

// ReportMode says which iterations a client reports at login. ACE never says which it has, and boots a client that it
// will not patch, so a client that is booted logs in again with the next mode.
type ReportMode int

// The modes, in the order in which they are tried.
const (
	// ReportComplete leaves out the iterations of which purged records are still missing. A server that takes requests for
	// records then offers those again, which is the only sign that it does.
	ReportComplete ReportMode = iota
	// ReportPatched is every iteration of the patch that is kept.
	ReportPatched
	// ReportUnpatched is the user's own dats, to which the server may have gone back.
	ReportUnpatched
)

// FirstUsable returns the first mode from this one on that makes sense with the patch that is kept, which may be nil.
func (m ReportMode) FirstUsable(kept *patch.Patch) ReportMode {
	if kept == nil {
		return ReportUnpatched
	}
	if m == ReportComplete && !LacksCells(kept) {
		return ReportPatched
	}
	return m
}

// LacksCells reports whether a patch has purged records that are yet to be asked for.
func LacksCells(kept *patch.Patch) bool {
	cells := kept.Section(patch.Cell)
	return cells != nil && cells.Count(patch.Purged) > 0
}

// Iterations returns what to report, given the iterations of the user's own dats.
func (m ReportMode) Iterations(own []wire.DatIterations, kept *patch.Patch) []wire.DatIterations {
	if m == ReportUnpatched {
		return own
	}
	var dats []wire.DatIterations
	for _, s := range kept.Sections {
		iteration := s.To.Iteration
		if m == ReportComplete {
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
