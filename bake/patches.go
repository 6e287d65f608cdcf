package bake

import (
	"context"
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/dats/datpatch"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/refresh"
)

// ErrWrongBase means that a patch was made for other dats, or comes out of order.
var ErrWrongBase = datpatch.ErrWrongBase

// applyPatches lays patch files over the dats, and returns what the cache notes of them.
func applyPatches(ctx context.Context, set *dat.Set, paths []string, notes Notes) (applied []install.Patch, err error) {
	for _, path := range paths {
		file, err := patch.Open(path)
		if err != nil {
			return nil, err
		}
		warnings, err := datpatch.Apply(ctx, set, file)
		if err != nil {
			return nil, err
		}
		for _, warning := range warnings {
			notes.say("warning: %s", warning)
		}
		applied = append(applied, install.Patch{Path: install.Absolute(path), Checksum: file.Checksum})
	}
	return applied, nil
}

// notedPatches returns the files that a cache was baked with, if it was baked from these dats.
func notedPatches(dir, dats string) []string {
	noted, known := install.SourceOf(dir)
	if !known || !install.SameFolder(noted.Dats, dats) {
		return nil
	}
	return noted.PatchPaths()
}

// PatchOptions says which cache to make from which.
type PatchOptions struct {
	Base    string   // the folder of a cache whose dats are still there; it is only read
	Patches []string // files, which apply after any that the base was baked with
	// UpdateOptions has the folder of the patched cache. Its Dats are not used.
	UpdateOptions
}

// UpdatePatched makes sure that a cache holds what another does, with more patches. The two share the files that the
// patches leave alone, if they are on one disk that has hard links. It waits for another bake as Update does.
func UpdatePatched(ctx context.Context, options PatchOptions) error {
	if install.SameFolder(options.Base, options.Cache) {
		return fmt.Errorf("the cache in %s cannot be its own base; choose another folder with --cache", options.Cache)
	}
	target := refresh.Patched{Base: options.Base, Cache: options.Cache, Patches: options.Patches}
	return whileBusy(ctx, options.UpdateOptions, func() error {
		if target.IsCurrent() {
			return nil
		}
		return tryPatched(ctx, target, options)
	})
}

func tryPatched(ctx context.Context, target refresh.Patched, options PatchOptions) (err error) {
	base, err := cache.Open(target.Base)
	if err != nil {
		return err
	}
	defer func() { _ = base.Close() }() // nothing was written
	source, err := target.Source()
	if err != nil {
		return err
	}
	r, err := openDats(Options{
		Dats: source.Dats, Patches: append(source.PatchPaths(), target.Patches...), Cache: target.Cache, NoRoutes: base.NoRoutes,
		Progress: options.Progress, Notes: options.Notes,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	r.isUpdate, r.source.Base = true, base.Checksum

	// The base has hashed every record, so while the dats are untouched only what is patched need be read.
	if source.Catalog == base.Checksum && r.source.SameFiles(source) && !refresh.HasChangedPatch(source) {
		r.known, err = base.Stamps()
		if err != nil {
			return err
		}
	}
	if err := r.lockAndScan(ctx, base.Area); err != nil {
		return err
	}
	previous := target.Base
	if target.HasBase() {
		previous = target.Cache
	}
	r.writer.StartFrom(previous)
	_, err = r.bake(ctx)
	return err
}

// lockAndScan takes the lock first, so that of several programs only one reads the dats. A new cache is started last, so
// that a patch which is refused leaves none.
func (r *run) lockAndScan(ctx context.Context, area space.Area) (err error) {
	if cache.IsCache(r.options.Cache) {
		r.writer, err = cache.Begin(r.options.Cache, true)
	}
	if err == nil {
		err = r.scan(ctx, area)
	}
	if err == nil && r.writer == nil {
		r.writer, err = cache.Begin(r.options.Cache, true)
	}
	return err
}
