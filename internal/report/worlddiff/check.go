package worlddiff

import (
	"context"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
)

const maxFindings = 500

// verdict is what a check of the new side found. It is zero if there was nothing to check.
type verdict struct {
	Headline string
	Class    string // how the page colours the headline
	Findings []worldcheck.Finding
	Omitted  int
}

// check checks what the diff touches, and the spawns.
func (d *Diff) check(ctx context.Context) (verdict, error) {
	switch {
	case len(d.Entries) == 0 && len(d.spawns.New) == 0:
		return verdict{}, nil
	case d.new.cache == nil:
		return verdict{Headline: "The new side is a manifest, so it was not checked."}, nil
	}
	var limits string
	note := func(error) { limits = " Without routes on both sides it cannot tell what is cut off." }
	findings, err := worldcheck.Run(ctx, d.new.cache, worldcheck.Options{Old: d.old.cache, Spawns: d.spawns, NoRoutes: note})
	if err != nil {
		return verdict{}, err
	}
	if d.old.cache == nil { // the whole world was checked
		findings = slices.DeleteFunc(findings, func(f worldcheck.Finding) bool {
			_, touched := d.touched[f.Place.Cell.Landblock()]
			return !touched && f.Rule != worldcheck.Spawn
		})
	}
	v := verdictOn(findings)
	v.Headline += limits
	if d.old.cache == nil {
		v.Headline += " Against a manifest it cannot tell what is new, or what is cut off."
	}
	return v, nil
}

func verdictOn(findings []worldcheck.Finding) verdict {
	if len(findings) == 0 {
		return verdict{Headline: "The check found nothing broken.", Class: "good"}
	}
	errors := worldcheck.CountErrors(findings)
	shown := findings[:min(len(findings), maxFindings)]
	return verdict{
		Headline: fmt.Sprintf("The check found %s and %s.", plural.Count(errors, "error"), plural.Count(len(findings)-errors, "warning")),
		Class:    string(findings[0].Severity), Findings: shown, Omitted: len(findings) - len(shown), // errors come first
	}
}
