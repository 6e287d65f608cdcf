package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

// DefaultWait is how long Update waits for another bake of the same cache.
const DefaultWait = 5 * time.Minute

// UpdateOptions says what to bring up to date.
type UpdateOptions struct {
	Dats     string        // the folder of the dats
	Cache    string        // the folder of the cache: a cache already, empty or absent
	Wait     time.Duration // for another bake to end; 0 for DefaultWait
	Progress Progress      // may be nil
	Notes    Notes         // may be nil
}

// Update makes sure that a cache is current for some dats and for this version, and is cheap enough to call before
// every use. Unlike Run, it reads no record while the dats' files are untouched since the last bake, keeps the
// cache's area, patches and choice of routes, and waits for another bake. After too long a wait the error is ErrBusy.
func Update(ctx context.Context, options UpdateOptions) error {
	return whileBusy(ctx, options, func() error {
		why := refresh.WhyBehind(options.Cache, options.Dats)
		if why == "" {
			return nil
		}
		return tryUpdate(ctx, options, why)
	})
}

// whileBusy tries a bake again for as long as another has the cache.
func whileBusy(ctx context.Context, options UpdateOptions, try func() error) error {
	const pause = 100 * time.Millisecond
	started, limit := time.Now(), cmp.Or(options.Wait, DefaultWait)
	for first := true; ; first = false {
		err := try()
		if !errors.Is(err, ErrBusy) {
			return err
		}
		waited := time.Since(started)
		if waited >= limit {
			return fmt.Errorf("%w on the cache in %s, and has not ended within %v; let it end or stop it, and try again",
				ErrBusy, options.Cache, limit)
		}
		if first {
			options.Notes.say("Waiting up to %v for another bake of the cache in %s.", limit, options.Cache)
		}
		options.Progress.of("waiting for another bake")(waited.Milliseconds(), limit.Milliseconds())
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// tryUpdate takes the lock before it reads the dats, so that of several programs only one reads them.
func tryUpdate(ctx context.Context, options UpdateOptions, why string) (err error) {
	r, err := openDats(Options{Dats: options.Dats, Cache: options.Cache, Progress: options.Progress, Notes: options.Notes})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	r.isUpdate = true
	r.writer, err = cache.Begin(options.Cache, false)
	if errors.Is(err, ErrBusy) {
		return err
	}
	if err != nil {
		if Verify(ctx, VerifyOptions{Cache: options.Cache, Dats: options.Dats, Progress: options.Progress}) == nil {
			return nil // it cannot be written, and need not be
		}
		return err
	}

	r.options.NoRoutes = r.writer.Previous.NoRoutes()
	r.options.Patches = notedPatches(options.Cache, options.Dats)
	area := r.previousArea()
	if area == nil {
		area = new(space.WholeWorld())
		why += ", and the whole world will be baked"
	} else if *area != space.WholeWorld() {
		why += fmt.Sprintf(", and it keeps its area %v", *area)
	}
	options.Notes.say("Updating the cache in %s from the dats in %s: %s.", options.Cache, options.Dats, why)
	err = r.scan(ctx, *area)
	if err != nil && r.options.Patches != nil {
		return fmt.Errorf("%w. The cache was baked with patches; 'acbake build' bakes it without, or with others", err)
	}
	if err != nil {
		return err
	}
	report, err := r.bake(ctx)
	if err == nil && report.Baked > 0 && len(report.Warnings) > 0 {
		options.Notes.say("The cache has %s, which 'acbake build' lists.", plural.Count(len(report.Warnings), "warning"))
	}
	return err
}
