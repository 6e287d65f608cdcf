package datcheck

import (
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// kind is a sort of flaw that the end-of-retail dats are known to have.
type kind int

const (
	unpublished kind = iota
	brokenSetup
	unansweredPortal
	undeclaredCells
)

// flaw is a finding with what it takes to tell whether the game's own dats had it.
type flaw struct {
	Finding
	kind   kind
	edited bool // a record concerned is newer than the dat that it was put into
	// misnumbered marks an unanswered portal that has a way back, in a landblock with undeclared cells. Rooms were
	// renumbered there, and bodies and sight still pass such a portal.
	misnumbered bool
	cells       int // how many are undeclared
}

// judge decides which flaws of one install are oddities that came with the game's dats. docs/operators/acdat.md gives the rules.
type judge struct {
	emit       func(flaw, Severity) error
	fromRetail bool              // the cell dat is the release's, or was made from it
	vouched    map[dat.Kind]bool // see retail.Release.Vouches
	cells      int               // EnvCells in the dat

	portals, oldPortals int    // the unanswered ones, and those of them that were taken for oddities
	misnumbered         []flaw // in edited cells
	undeclared          []flaw // in records that were not edited
}

// weigh emits a flaw with the severity that it deserves, or holds it until the totals are known.
func (j *judge) weigh(f flaw) error {
	switch f.kind {
	case brokenSetup:
		return j.emit(f, Oddity)
	case unansweredPortal:
		return j.weighPortal(f)
	case undeclaredCells:
		if f.edited {
			return j.emit(f, f.Severity)
		}
		j.undeclared = append(j.undeclared, f)
		return nil
	default:
		return j.weighUnpublished(f)
	}
}

func (j *judge) weighPortal(f flaw) error {
	j.portals++
	switch {
	case !f.edited && (j.fromRetail || f.misnumbered):
		j.oldPortals++
		return j.emit(f, Oddity)
	case f.misnumbered:
		j.misnumbered = append(j.misnumbered, f)
		return nil
	}
	return j.emit(f, Error)
}

// weighUnpublished keeps untouched dats from failing on a flaw that nobody has looked for. Other projects have found
// all of their records to be plain and decodable, and have counted their portals.
func (j *judge) weighUnpublished(f flaw) error {
	switch {
	case !j.vouched[f.Dat], f.Rule == RuleUndecodable, f.Rule == RuleCompressed, f.Rule == RulePortal:
		return j.emit(f, f.Severity)
	case f.Severity == Error:
		return j.emit(f, Warning)
	}
	return j.emit(f, Oddity)
}

// finish emits what was held. More flaws of a kind than the game's dats have cannot all be theirs.
func (j *judge) finish() error {
	severity := Warning
	if j.portals > retail.UnansweredInDeclaredCells {
		severity = Error
	}
	if err := j.emitAll(j.misnumbered, severity); err != nil {
		return err
	}
	if excess := j.oldPortals - retail.UnansweredInDeclaredCells; excess > 0 {
		f := newFinding(Error, RulePortal, catalog.Key{Dat: dat.Cell}, "%d portals are not answered, which is %d more than in the game's own dats, "+
			"and their records do not say which were edited; --against names the new ones, and --oddities lists all", j.oldPortals, excess)
		if err := j.emit(flaw{Finding: f}, Error); err != nil {
			return err
		}
	}

	cells := 0
	for _, f := range j.undeclared {
		cells += f.cells
	}
	if len(j.undeclared) > j.share(retail.UndercountedLandblocks) || cells > j.share(retail.UndeclaredCells) {
		return j.emitAll(j.undeclared, Warning)
	}
	return j.emitAll(j.undeclared, Oddity)
}

// share returns as much of a count of the game's cell dat as fits the size of this one.
func (j *judge) share(count int) int {
	if j.fromRetail || j.cells >= retail.Cells {
		return count
	}
	return int((int64(count)*int64(j.cells) + retail.Cells/2) / retail.Cells)
}

func (j *judge) emitAll(flaws []flaw, severity Severity) error {
	return catalog.EmitAll(flaws, func(f flaw) error { return j.emit(f, severity) })
}

// Oddities counts the findings whose severity is Oddity.
type Oddities struct {
	Portals           int
	Cells, Landblocks int // undeclared cells, and the landblocks that have them
	Setups            int
	Others            int

	lastSetup space.ID
}

func (o *Oddities) add(f flaw) {
	switch f.kind {
	case unansweredPortal:
		o.Portals++
	case undeclaredCells:
		o.Landblocks++
		o.Cells += f.cells
	case brokenSetup:
		if f.ID != o.lastSetup {
			o.Setups++
		}
		o.lastSetup = f.ID
	default:
		o.Others++
	}
}

// String lists the counts in words. It is empty if there are no oddities.
func (o Oddities) String() string {
	var parts []string
	if o.Portals > 0 {
		parts = append(parts, plural.Count(o.Portals, "unanswered portal"))
	}
	if o.Cells > 0 {
		parts = append(parts, fmt.Sprintf("%s in %s", plural.Count(o.Cells, "undeclared cell"), plural.Count(o.Landblocks, "landblock")))
	}
	if o.Setups > 0 {
		parts = append(parts, plural.Count(o.Setups, "Setup")+" with missing parts")
	}
	if o.Others > 0 {
		parts = append(parts, plural.Count(o.Others, "other flaw"))
	}
	return strings.Join(parts, ", ")
}
