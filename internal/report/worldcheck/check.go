// Package worldcheck finds what is broken in a baked world, and tells what an edit broke from what was so before.
package worldcheck

import (
	"cmp"
	"context"
	"slices"

	"github.com/derethkit/derethkit/internal/cache"
)

// Options says what a world is checked against.
type Options struct {
	// Old is the world before the edits. Without it every finding is a warning, and nothing counts as cut off.
	Old *cache.Cache
	// Everywhere also looks at the landblocks that are the same in Old, which can only give warnings.
	Everywhere bool
	// Spawns are the objects that a server puts into the world.
	Spawns Spawns
	// NoRoutes, unless nil, is told if a cache lacks the routes that the rule cut_off needs.
	NoRoutes func(error)
}

// Run checks a world. Errors come first, and then findings are in order of id.
func Run(ctx context.Context, c *cache.Cache, options Options) ([]Finding, error) {
	k := &checker{now: newWorld(c)}
	if options.Old != nil {
		k.old = newWorld(options.Old)
	}
	if options.NoRoutes == nil {
		options.NoRoutes = func(error) {}
	}
	scope, err := findScope(c, options)
	if err != nil {
		return nil, err
	}
	for _, block := range scope.buildings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := k.apply(func(w *world) ([]Finding, error) { return w.checkBuildings(block) }); err != nil {
			return nil, err
		}
	}
	if err := k.checkRoutes(ctx, scope, options.NoRoutes); err != nil {
		return nil, err
	}
	if err := k.checkSpawns(ctx, options.Spawns); err != nil {
		return nil, err
	}
	slices.SortStableFunc(k.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.ID, b.ID))
	})
	return k.findings, nil
}

// checker collects the findings of one run.
type checker struct {
	now, old *world // old may be nil
	findings []Finding
}

// apply runs a rule on the new world. If it finds anything, it runs on the old one too, to learn what is new.
func (k *checker) apply(rule func(*world) ([]Finding, error)) error {
	found, err := rule(k.now)
	if err != nil || len(found) == 0 {
		return err
	}
	var before []Finding
	if k.old != nil {
		if before, err = rule(k.old); err != nil {
			return err
		}
	}
	// Each older finding excuses only one: the mildest does, of those that could.
	slices.SortStableFunc(before, func(a, b Finding) int { return cmp.Compare(a.metres, b.metres) })
	for _, f := range found {
		f.Severity = Warning
		if older := slices.IndexFunc(before, f.isNoWorseThan); older >= 0 {
			before = slices.Delete(before, older, older+1)
		} else if k.old != nil {
			f.Severity = Error
		}
		k.findings = append(k.findings, f)
	}
	return nil
}
