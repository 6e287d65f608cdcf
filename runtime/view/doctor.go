package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
)

// Check is one finding of Diagnose.
type Check struct {
	Check  string `json:"check"`  // graphics, audio, dats, cache, icons, settings or acbake
	Status string `json:"status"` // ok; warning; or problem, which keeps the game from starting
	Detail string `json:"detail"`
}

// Diagnose looks at all that playing needs, and changes nothing. It uses the options' Cache and Settings, and a folder
// of dats; "" for the cache's own, or the usual ones.
func Diagnose(ctx context.Context, o Options, dats string) (checks []Check) {
	add := func(name, failed string, look func() (string, error)) {
		if detail, err := look(); err != nil {
			checks = append(checks, Check{name, failed, err.Error()})
		} else {
			checks = append(checks, Check{name, "ok", detail})
		}
	}
	source, _ := install.SourceOf(o.Cache)
	add("graphics", "problem", describeGraphics)
	add("audio", "warning", describeAudio)
	add("dats", "warning", func() (string, error) { return describeDats(cmp.Or(dats, source.Dats), source) })
	add("cache", "problem", func() (string, error) { return describeCache(ctx, o.Cache) })
	add("icons", "warning", func() (string, error) { return describeIcons(o.Cache) })
	add("settings", "warning", func() (string, error) { return describeSettings(o.Settings) })
	add("acbake", "warning", func() (string, error) { return install.Program("acbake") })
	home, _ := os.UserHomeDir() // without one there is nothing to hide
	for i := range checks {
		checks[i].Detail = withoutHome(checks[i].Detail, home)
	}
	return checks
}

// withoutHome writes ~ for the home folder, whose name is often a person's, since the report is made to be posted.
func withoutHome(text, home string) string {
	const separator = string(filepath.Separator)
	if home = strings.TrimSuffix(home, separator); !strings.Contains(home, separator) {
		return text
	}
	whole := regexp.MustCompile(`(^|[\s"'(])` + regexp.QuoteMeta(home) + `($|[\s"'):,;/\\])`)
	return whole.ReplaceAllString(text, "${1}~${2}")
}

func describeDats(dir string, baked install.Source) (string, error) {
	dir, err := install.Dats(dir)
	if err != nil {
		return "", err
	}
	now := install.Inspect(dir)
	var files []string
	for _, f := range now.Files {
		files = append(files, fmt.Sprintf("%s of %d bytes", f.Name, f.Size))
	}
	found := now.Dats + " has " + strings.Join(files, ", ")
	switch {
	case len(files) == 0:
		return "", fmt.Errorf("there are none in %s; only a rebake needs them", now.Dats)
	case baked.Dats != "" && !slices.Equal(now.Files, baked.Files):
		return "", fmt.Errorf("%s, which are not as they were when the cache was baked; update it with 'acbake build'", found)
	default:
		return found, nil
	}
}

func describeCache(ctx context.Context, dir string) (string, error) {
	c, err := cache.Open(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = c.Close() }() // nothing was written
	var iterations []string
	for _, dat := range slices.Sorted(maps.Keys(c.Iterations)) {
		iterations = append(iterations, fmt.Sprint(dat, " ", c.Iterations[dat].Current))
	}
	return fmt.Sprintf("%s is intact: format %d, area %v, iterations %s, digest %.16s", dir, c.Format, c.Area, strings.Join(iterations, ", "), c.Digest),
		cache.Verify(ctx, dir, func(int64, int64) {})
}

func describeSettings(path string) (string, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return path + " is not there yet, so the defaults apply", nil
	}
	_, chosen, err := settings.Load(path)
	return fmt.Sprintf("%s: distance %v, object distance %v, camera %s, %s keys with %d changed",
		path, chosen.Distance, chosen.ObjectDistance, chosen.Camera, chosen.Preset, len(chosen.Keys)), err
}
