package datpack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// listFolder finds the inputs in a folder and below it, in the order of their paths.
func listFolder(ctx context.Context, dir string) ([]string, error) {
	var found listing
	if err := found.walk(ctx, dir, nil); err != nil {
		return nil, err
	}
	if len(found.unknown) > 0 {
		return nil, refuseUnknown(found.unknown)
	}
	if len(found.inputs) == 0 {
		return nil, fmt.Errorf("%s has no %s file; give the folder that holds your records", dir, allExtensions())
	}
	return found.inputs, nil
}

// listing is the files under a folder.
type listing struct{ inputs, unknown []string }

// walk follows links, which fs.WalkDir would pass over. The folders above are known so that a circle is noticed.
func (l *listing) walk(ctx context.Context, path string, above []fs.FileInfo) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fmt.Errorf("%w; mend it or move it out of the folder", err)
	case info.Mode().IsRegular() && kindOf(path) != nil:
		l.inputs = append(l.inputs, path)
		return nil
	case !info.IsDir():
		if !isReadme(info.Name()) {
			l.unknown = append(l.unknown, path)
		}
		return nil
	case slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }):
		return fmt.Errorf("%s links to a folder that holds it; remove the link", path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return fmt.Errorf("%w; check its permissions", err)
	}
	for _, entry := range entries {
		if isHidden(entry.Name()) {
			continue
		}
		if err := l.walk(ctx, filepath.Join(path, entry.Name()), append(above, info)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func isReadme(name string) bool { return strings.HasPrefix(strings.ToLower(name), "readme") }

// isHidden also knows the files that Windows hides, which travel with a folder to other systems.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

func refuseUnknown(paths []string) error {
	const shown = 20
	var errs []error
	for _, path := range paths[:min(len(paths), shown)] {
		errs = append(errs, fmt.Errorf("%s is not a %s file, so it cannot be packed", path, allExtensions()))
	}
	if len(paths) > shown {
		errs = append(errs, fmt.Errorf("nor are %d more", len(paths)-shown))
	}
	return errors.Join(append(errs, errors.New("nothing was packed; move such files out, or export their records with --format json"))...)
}
