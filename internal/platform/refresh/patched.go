package refresh

import (
	"context"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/platform/install"
)

// Patched is a cache that holds what another does, with more patches. It follows that cache, and not the dats.
type Patched struct {
	Base, Cache string
	Patches     []string
}

// WithFiles returns the cache for some patch files, of which there must be at least one.
func WithFiles(base string, patches []string) Patched {
	return Patched{Base: base, Cache: install.PatchedCache(base, patches), Patches: patches}
}

// IsCurrent reports whether the cache was baked from the base and the patches as they are now.
func (p Patched) IsCurrent() bool {
	checksum, unreadable := catalogChecksum(p.Cache)
	noted, _ := install.SourceOf(p.Cache)
	if unreadable != nil || noted.Catalog != checksum || !p.HasBase() || len(noted.Patches) < len(p.Patches) {
		return false
	}
	base, _ := install.SourceOf(p.Base)
	samePath := func(noted, given string) bool { return noted == install.Absolute(given) }
	own := noted.Patches[len(noted.Patches)-len(p.Patches):]
	return slices.EqualFunc(noted.PatchPaths(), append(base.PatchPaths(), p.Patches...), samePath) && !slices.ContainsFunc(own, hasChanged)
}

// HasBase reports whether the cache was made from the base's present generation.
func (p Patched) HasBase() bool {
	checksum, unreadable := catalogChecksum(p.Base)
	noted, _ := install.SourceOf(p.Cache)
	return unreadable == nil && noted.Base == checksum
}

// Source returns what the base was baked from. It fails if those dats are not known or are gone.
func (p Patched) Source() (install.Source, error) {
	source, known := install.SourceOf(p.Base)
	switch {
	case !known:
		return source, fmt.Errorf("a patch is baked together with the dats, and the cache in %s does not say where they are; "+
			"bake it again with 'acbake build'", p.Base)
	case install.DatsAreGone(source.Dats):
		return source, fmt.Errorf("a patch is baked together with the dats, and those in %s are gone; "+
			"put them back, or bake the cache in %s from another copy", source.Dats, p.Base)
	}
	return source, nil
}

// Command returns the command line that updates the cache.
func (p Patched) Command() []string {
	command := []string{"acbake", "update", "--progress", "--base=" + p.Base, "--cache=" + p.Cache}
	for _, path := range p.Patches {
		command = append(command, "--patch="+path)
	}
	return command
}

// Update runs acbake, unless the cache is current.
func (p Patched) Update(ctx context.Context, progress func(stage string, done, total int64), note func(text string)) error {
	if p.IsCurrent() {
		return nil
	}
	return RunProgram(ctx, p.Command(), progress, note)
}

// HasChangedPatch reports whether a patch file is no longer the one that was baked. Like the dats, one may be deleted
// after a bake.
func HasChangedPatch(noted install.Source) bool {
	return slices.ContainsFunc(noted.Patches, hasChanged)
}

func hasChanged(noted install.Patch) bool {
	checksum, err := patch.ReadChecksum(noted.Path)
	return err == nil && checksum != noted.Checksum
}
