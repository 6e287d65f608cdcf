// Package datcheck finds what is wrong with an install: [Verify] looks at its bytes and [Check] at their meaning.
package datcheck

import (
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// Severity says whether a finding fails a check.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Oddity  Severity = "oddity" // a flaw that came with the game's own dats
)

// Rule names a kind of finding.
type Rule string

// The rules.
const (
	RuleContainer   Rule = "container"
	RuleUndecodable Rule = "undecodable"
	RuleCompressed  Rule = "compressed"
	RuleDangling    Rule = "dangling"
	RuleType        Rule = "type"
	RulePortal      Rule = "portal"
	RuleShape       Rule = "shape"
	RuleSeam        Rule = "seam"
	RuleUndeclared  Rule = "undeclared"
	RuleID          Rule = "id"
	RuleIteration   Rule = "iteration"
)

// Finding is one fault or oddity of a record, or of a whole dat if the id is 0.
type Finding struct {
	Severity Severity
	Rule     Rule
	catalog.Label
	Target  space.ID `field:"optional"` // the other record concerned
	Message string
}

func newFinding(severity Severity, rule Rule, key catalog.Key, format string, args ...any) Finding {
	return Finding{Severity: severity, Rule: rule, Label: key.Label(), Message: fmt.Sprintf(format, args...)}
}

func (f Finding) String() string {
	subject := f.Label.String()
	if f.ID == 0 {
		subject = f.Dat.FileName()
	}
	return fmt.Sprintf("%s: %s: %s [%s]", f.Severity, subject, f.Message, f.Rule)
}

// findings collects what one unit of work found.
type findings []flaw

// add returns the new flaw, which is valid until the next is added.
func (l *findings) add(severity Severity, rule Rule, key catalog.Key, target space.ID, format string, args ...any) *flaw {
	f := newFinding(severity, rule, key, format, args...)
	f.Target = target
	*l = append(*l, flaw{Finding: f})
	return &(*l)[len(*l)-1]
}
