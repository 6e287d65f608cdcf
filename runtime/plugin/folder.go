package plugin

import (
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
