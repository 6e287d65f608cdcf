// Package retail holds what other projects have published about the end-of-retail dats: how to recognise them, and
// which flaws they have. This project has not compared any of it with those files.
package retail

import (
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
)

// Directory sums up a dat's directory, the Iteration record included.
type Directory struct {
	Records      int
	IDSum, Bytes uint64 // in a Release, 0 if nobody has published them
}

// SumUp adds the entries of a directory together.
func SumUp(entries []dat.Entry) Directory {
	d := Directory{Records: len(entries)}
	for _, e := range entries {
		d.IDSum += uint64(e.ID)
		d.Bytes += uint64(e.Size)
	}
	return d
}

// Dat describes one dat of a release.
type Dat struct {
	Iteration   int32
	Directories []Directory // one for each copy that is known
}

// Release describes the dats that the game had at one time.
type Release map[dat.Kind]Dat

// Final returns the end-of-retail release. The figures are OpenAC's, but for the second cell dat, which is ACE's.
func Final() Release {
	describe := func(kind dat.Kind, directories ...Directory) Dat {
		return Dat{int32(kind.FinalIteration()), directories}
	}
	return Release{
		dat.Portal:  describe(dat.Portal, Directory{79_694, 12_954_366_271_963, 852_004_981}),
		dat.Cell:    describe(dat.Cell, Directory{805_348, 885_331_203_500_348, 210_460_134}, Directory{Records: 805_003}),
		dat.Highres: describe(dat.Highres, Directory{2295, 235_257_826_768, 130_328_616}),
		dat.Local:   describe(dat.Local, Directory{118, 70_111_925_641, 700_113}),
	}
}

// HasCount reports whether a known copy of the dat has so many records.
func (d Dat) HasCount(records int) bool {
	return slices.ContainsFunc(d.Directories, func(known Directory) bool { return known.Records == records })
}

// Iteration returns a dat's iteration, or 0 if it has none that can be read.
func Iteration(file *dat.File) int32 {
	r, err := record.Get[*record.Iteration](file, record.IterationID)
	if err != nil {
		return 0
	}
	return r.CurrentIteration
}

// Includes reports whether a dat has all the patches of the release, so that it is the release's or was made from it.
func (r Release) Includes(file *dat.File) bool {
	known, ok := r[file.Kind()]
	return ok && Iteration(file) >= known.Iteration
}

// Untouched reports whether a dat has the release's iteration and directory. No hash of the content is published,
// so this misses an edit that keeps the iteration and every record's size.
func (r Release) Untouched(file *dat.File) bool {
	known, ok := r[file.Kind()]
	if !ok || Iteration(file) != known.Iteration {
		return false
	}
	entries, err := file.Entries()
	if err != nil {
		return false
	}
	found := SumUp(entries)
	return slices.Contains(known.Directories, found) || slices.Contains(known.Directories, Directory{Records: found.Records})
}

// Vouches says for each dat whether a flaw in its records must be the release's own. A flaw can come from a change to
// any record that they name, so all the dats of assets must be untouched, and for the cell dat that one too.
func (r Release) Vouches(set *dat.Set) map[dat.Kind]bool {
	vouched := map[dat.Kind]bool{}
	for _, file := range set.Files() {
		if file.Kind() != dat.Cell && !r.Untouched(file) {
			return vouched
		}
	}
	for _, file := range set.Files() {
		vouched[file.Kind()] = file.Kind() != dat.Cell || r.Untouched(file)
	}
	return vouched
}
