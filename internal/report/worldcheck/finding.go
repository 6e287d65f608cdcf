package worldcheck

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
)

// Severity says whether a finding fails a check.
type Severity string

// The severities.
const (
	Error   Severity = "error" // the older world does not have it
	Warning Severity = "warning"
)

// Rule names a kind of finding.
type Rule string

// The rules.
const (
	Buried   Rule = "buried"   // the ground covers a building or its doorway
	Floating Rule = "floating" // a building does not stand on the ground
	Hollow   Rule = "hollow"   // a building's shell and its rooms do not meet
	CutOff   Rule = "cut_off"  // a place could be reached in the older world, and cannot now
	Spawn    Rule = "spawn"    // the server would put an object where it cannot be
)

// Finding is one thing that is wrong in the world.
type Finding struct {
	Severity Severity
	Rule     Rule
	ID       space.ID       // the cell of a building, a room or a place, or the guid of a spawn
	Place    space.Position // from where to look at it
	Message  string

	metres float32 // how bad it is, for the rules that measure that
}

// Teleloc returns the command that takes an admin to the finding.
func (f Finding) Teleloc() string { return "@teleloc " + f.Place.String() }

func (f Finding) String() string {
	return fmt.Sprintf("%s: %v: %s [%s]", f.Severity, f.ID, f.Message, f.Rule)
}

// isNoWorseThan reports whether two findings are about the same thing, and that has not grown worse in f.
func (f Finding) isNoWorseThan(older Finding) bool {
	const slack = 0.05
	// A spawn is the same if it was only turned, or exported with fewer digits. Its guid is not enough, since it may have none.
	hasMoved := f.Place.Cell != older.Place.Cell || f.Place.Origin.Sub(older.Place.Origin).Len() > slack
	if f.Rule == Spawn && hasMoved {
		return false
	}
	return f.Rule == older.Rule && f.ID == older.ID && f.metres <= older.metres+slack
}

// CountErrors returns how many of the findings are errors. The others are warnings.
func CountErrors(findings []Finding) (count int) {
	for _, f := range findings {
		if f.Severity == Error {
			count++
		}
	}
	return count
}
