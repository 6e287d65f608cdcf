// Package refresh keeps commands from reading a cache that is behind its dats, or that other code baked. It decides
// without reading the dats and without linking the bake, so acplay and acbake follow the same rules.
package refresh

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/install"
)

// Target is what a user has asked for.
type Target struct {
	Cache string
	Dats  string // "" if none were named
	Fixed bool   // the cache was named, so it follows no dats but those that were named too
}

// Find reads --cache and --dats, and what stands in for them.
func Find(cacheFlag, datsFlag string) (Target, error) {
	dir, err := install.Cache(cacheFlag, datsFlag)
	if err != nil {
		return Target{}, err
	}
	t := Target{Cache: dir, Dats: install.GivenDats(datsFlag), Fixed: install.GivenCache(cacheFlag) != ""}
	_, known := install.SourceOf(dir)
	switch {
	case !t.Fixed || datsFlag != "":
	case os.Getenv("AC_DATS") == "":
		t.Dats = "" // those beside the program were not named
	case !known && install.DatsAreGone(t.Dats):
		t.Dats = "" // they may well be the cache's own, which may be deleted
	case cacheFlag != "":
		err = t.checkBakedFromVariable()
	}
	return t, err
}

// checkBakedFromVariable keeps a forgotten $AC_DATS from replacing the world in a cache that --cache names.
func (t Target) checkBakedFromVariable() error {
	source, known := install.SourceOf(t.Cache)
	if known && install.SameFolder(source.Dats, t.Dats) {
		return nil
	}
	if _, err := catalogChecksum(t.Cache); err != nil {
		return err
	}
	origin := "may have been baked from other dats"
	if known {
		origin = "was baked from " + source.Dats
	}
	return fmt.Errorf("$AC_DATS names %s, but the cache in %s %s; add --dats to update it from the dats that you "+
		"mean, or unset AC_DATS to use it as it is", t.Dats, t.Cache, origin)
}

// Plan is what must be done before a cache is read.
type Plan struct {
	Cache      string
	Dats       string // from which it must first be updated; "" if it need not be
	Warning    string // about a cache that is used as it is
	Unreadable error  // why it does not open now
}

// Check looks at the cache and the dats, and changes nothing. It fails if named dats are not there.
func (t Target) Check() (Plan, error) {
	checksum, unreadable := catalogChecksum(t.Cache)
	source, known := install.SourceOf(t.Cache)
	plan := Plan{Cache: t.Cache, Unreadable: unreadable}
	dats := t.Dats
	if dats == "" && !t.Fixed {
		dats = source.Dats
	}
	switch {
	case dats != "" && !install.DatsAreGone(dats):
		if whyBehind(checksum, unreadable, source, dats) != "" {
			plan.Dats = dats
		}
	case t.Dats == "":
		plan.Warning = Warning(t.Cache)
	case known && unreadable == nil && install.SameFolder(source.Dats, dats): // the dats may be deleted after a bake
		plan.Warning = fmt.Sprintf("the dats in %s are gone, so the cache in %s is used as it is", dats, t.Cache)
	default:
		return plan, fmt.Errorf("there is no client_portal.dat in %s, so the cache cannot be brought up to date; "+
			"give the folder of the dats with --dats, or only --cache to use a cache as it is", dats)
	}
	return plan, nil
}

// Updater brings a cache up to date from some dats.
type Updater func(ctx context.Context, cache, dats string, progress func(stage string, done, total int64), note func(text string)) error

// Cache returns the folder of the cache that a command is to read, after updating it if that is needed. It writes only
// to stderr.
func Cache(cmd *cobra.Command, cacheFlag, datsFlag string, update Updater) (string, error) {
	t, err := Find(cacheFlag, datsFlag)
	if err != nil {
		return "", err
	}
	plan, err := t.orUsualDats().Check()
	if err != nil {
		return "", err
	}
	if plan.Warning != "" {
		cli.Note(cmd, "warning: %s", plan.Warning)
	}
	if plan.Dats == "" {
		return plan.Cache, nil
	}
	progress := new(cli.Progress)
	defer progress.Done()
	err = update(cmd.Context(), plan.Cache, plan.Dats, progress.Update, progress.Notes(cmd))
	if err == nil || errors.Is(err, context.Canceled) {
		return plan.Cache, err
	}
	err = fmt.Errorf("the cache cannot be brought up to date from the dats in %s: %w", plan.Dats, err)
	if plan.Unreadable == nil {
		err = fmt.Errorf("%w\nto use it as it is, name no dats and give --cache \"%s\"", err, plan.Cache)
	}
	return "", err
}

// orUsualDats turns to the usual install folders if nothing is named and nothing has been baked.
func (t Target) orUsualDats() Target {
	if t.Fixed || t.Dats != "" || len(install.Caches()) > 0 {
		return t
	}
	dats, errDats := install.Dats("")
	dir, errCache := install.CacheOf(dats)
	if errDats != nil || errCache != nil {
		return t
	}
	return Target{Cache: dir, Dats: dats}
}

// WhyBehind says why a cache must be compared with some dats, or nothing if it is known to be current for them.
func WhyBehind(dir, dats string) string {
	checksum, unreadable := catalogChecksum(dir)
	source, _ := install.SourceOf(dir)
	return whyBehind(checksum, unreadable, source, dats)
}

func whyBehind(checksum string, unreadable error, noted install.Source, dats string) string {
	switch {
	case errors.Is(unreadable, cache.ErrNoCache):
		return "there is none yet"
	case unreadable != nil:
		return "it does not open"
	case noted.Dats != "" && noted.Recipe != Recipe:
		return "another version baked it"
	case noted.Catalog != checksum:
		return "it does not say what it was baked from"
	case !install.SameFolder(noted.Dats, dats):
		return "it was baked from " + noted.Dats
	case !install.Inspect(dats).SameFiles(noted):
		return "they may have changed"
	case HasChangedPatch(noted):
		return "a patch file has changed"
	}
	return ""
}

// Warning says what is known to be behind in a cache that is used as it is, or nothing.
func Warning(dir string) string {
	step := fmt.Sprintf(`'acbake update --cache "%s"' brings it up to date`, dir)
	source, known := install.SourceOf(dir)
	switch {
	case known && source.Changed():
		return fmt.Sprintf("the dats in %s have changed since the cache was baked; %s", source.Dats, step)
	case HasChangedPatch(source):
		return "a patch file has changed since the cache was baked; " + step
	case known && source.Recipe != Recipe:
		return fmt.Sprintf("another version baked the cache; while its dats are in %s, %s", source.Dats, step)
	}
	return ""
}

// catalogChecksum opens the whole cache, so that a table which is missing or cut short is noticed too.
func catalogChecksum(dir string) (string, error) {
	c, err := cache.Open(dir)
	if err != nil {
		return "", err
	}
	return c.Checksum, c.Close()
}
