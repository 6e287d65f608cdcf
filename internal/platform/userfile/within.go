package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Within returns the path of a file in a folder, neither of which need exist. It refuses a name or a link that leads out.
func Within(folder, name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%.100q is not within %s; put the file there, and give only its name", name, folder)
	}
	path := filepath.Join(folder, name)
	root, err := os.OpenRoot(folder)
	if err == nil {
		_, err = root.Stat(name)
		_ = root.Close() // nothing was written
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s cannot be read (%w); it must be a file within %s", path, withoutPath(err), folder)
	}
	return path, nil
}
