package plugin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// folder returns where a Lua plugin's own files are. If the plugin is a link, that is beside the file that it leads to.
func (s *slot) folder() string {
	info, err := os.Lstat(s.path)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return filepath.Dir(s.path)
	}
	target, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return filepath.Dir(s.path)
	}
	return filepath.Dir(target)
}

// pathWithin returns the path of a file in a folder, which need not exist. It refuses a name or a link that leads out.
func pathWithin(folder, name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%.100q is not within the plugin's folder, %s", name, folder)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }() // nothing was written
	path := filepath.Join(folder, name)
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s cannot be read (%w); it must be a file within the plugin's folder", path, errors.Unwrap(err))
	}
	return path, nil
}
