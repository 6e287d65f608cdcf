package bake

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/cache"
)

// ErrStale means that a bake of the dats would change the cache.
var ErrStale = errors.New("out of date")

// VerifyOptions says what to verify.
type VerifyOptions struct {
	Cache    string
	Dats     string   // if not empty, the cache must also be current for these, with the patches that it was baked with
	Progress Progress // may be nil
}

// Verify checks every byte of a cache. What it finds wrong is ErrDamaged or ErrStale.
func Verify(ctx context.Context, options VerifyOptions) error {
	if err := cache.Verify(ctx, options.Cache, options.Progress.of("verifying")); err != nil || options.Dats == "" {
		return err
	}
	c, err := cache.Open(options.Cache)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // nothing was written
	set, err := dat.OpenSet(options.Dats)
	if err != nil {
		return err
	}
	defer func() { _ = set.Close() }()
	_, err = applyPatches(ctx, set, notedPatches(options.Cache, options.Dats), nil)
	if errors.Is(err, ErrWrongBase) {
		return fmt.Errorf("the cache in %s is %w: %w", options.Cache, ErrStale, err)
	}
	if err != nil {
		return err
	}
	dats, err := stage.Scan(ctx, set, c.Area, runtime.GOMAXPROCS(0), options.Progress.of("reading"))
	if err != nil {
		return err
	}
	why, err := staleness(c, dats)
	if why != "" {
		return fmt.Errorf("the cache in %s is %w for the dats in %s: %s; update it with 'acbake build'",
			options.Cache, ErrStale, set.Dir(), why)
	}
	return err
}

// staleness says why a cache is not current, or nothing if it is.
func staleness(c *cache.Cache, dats *stage.Dats) (string, error) {
	ledgers, err := c.Ledger()
	if err != nil {
		return "", err
	}
	stamps, err := c.Stamps()
	if err != nil {
		return "", err
	}
	h := readHistory(&cache.Previous{Stamps: stamps, Tables: ledgers}, dats)
	keys := slices.Concat(makePlan(dats, tableWeight, c.NoRoutes).tables...)
	for _, old := range h.lines {
		if causes := h.changes.Causes(old.Line); len(causes) > 0 {
			return fmt.Sprintf("%v has changed", causes[0]), nil
		}
	}
	for _, key := range keys {
		switch old, current := h.current(key); {
		case old.Line == nil:
			return fmt.Sprintf("it lacks %v", key), nil
		case !current:
			return fmt.Sprintf("%v was baked by another version", key), nil
		}
	}
	if !reflect.DeepEqual(c.Iterations, readIterations(dats.Set)) {
		return "their iterations have changed", nil
	}
	return "", nil
}
