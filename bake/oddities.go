package bake

import (
	"slices"
	"strings"
	"sync"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// splitOddities takes out of a bake's warnings those that came with the game's own dats: the one that is published,
// which comes first, and all those of dats that look untouched. A record that cannot be decoded stays a warning,
// since other projects decode them all.
func splitOddities(all []Warning, set *dat.Set, release retail.Release) (warnings, oddities []Warning) {
	warnings, oddities = []Warning{}, []Warning{}
	// A warning does not say in which dat its referrers are, so all the dats must be untouched.
	untouched := sync.OnceValue(func() bool { return release.Vouches(set)[dat.Cell] })
	isBroken := func(setup space.ID) bool { return slices.Contains(retail.BrokenSetups(), setup) }
	for _, w := range all {
		if w.ID == retail.MissingPart && w.Reason == stage.Missing && slices.ContainsFunc(w.Referrers, isBroken) {
			known := w
			known.Referrers = slices.DeleteFunc(slices.Clone(w.Referrers), func(id space.ID) bool { return !isBroken(id) })
			oddities = slices.Insert(oddities, 0, known)
			w.Referrers = slices.DeleteFunc(w.Referrers, isBroken)
			if len(w.Referrers) == 0 {
				continue
			}
		}
		if untouched() && !strings.HasPrefix(w.Reason, "cannot be") {
			oddities = append(oddities, w)
		} else {
			warnings = append(warnings, w)
		}
	}
	return warnings, oddities
}
