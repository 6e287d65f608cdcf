package datpack

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
)

// listFolder finds the inputs in a folder and below it, in the order of their paths.
func (p *Patch) listFolder(ctx context.Context, dir string) ([]string, error) {
	var found listing
	if err := found.walk(ctx, dir, nil); err != nil {
		return nil, err
	}
	if err := p.checkOtherFiles(found); err != nil {
		return nil, err
	}
	if len(found.inputs) == 0 {
		return nil, fmt.Errorf("%s has no %s file; give the folder that holds your records", dir, allExtensions())
	}
	return found.inputs, nil
}

// listing is the files under a folder.
type listing struct{ inputs, others []string }

// walk follows links, which fs.WalkDir would pass over. The folders above are known so that a circle is noticed.
func (l *listing) walk(ctx context.Context, path string, above []fs.FileInfo) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fmt.Errorf("%w; mend it or move it out of the folder", err)
	case info.Mode().IsRegular() && isInput(path):
		l.inputs = append(l.inputs, path)
		return nil
	case !info.IsDir():
		l.others = append(l.others, path)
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

// isInput leaves out a picture, sound or model that is not named by an id of its type.
func isInput(path string) bool {
	kind := kindOf(path)
	if kind == nil || kind.types == nil {
		return kind != nil
	}
	id, err := idOf(path)
	return err == nil && slices.Contains(kind.types, record.TypeOf(dat.Portal, id))
}

// isHidden also knows what Windows and macOS hide, which travels with a folder to other systems.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, strings.ToLower(name))
}
