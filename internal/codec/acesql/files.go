package acesql

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrNoRows means that files were read, and left the table empty.
var ErrNoRows = errors.New("there is no landblock_instance row")

// ReadFiles reads the files in the order given, and those in a folder in the order of their paths.
func ReadFiles(paths []string, warn func(text string)) ([]Instance, error) {
	var table Table
	for _, path := range paths {
		files, err := sqlFiles(path)
		if err != nil {
			return nil, fmt.Errorf("%w; give the SQL files that ACE exports, or their folder", err)
		}
		for _, name := range files {
			file, err := os.Open(name)
			if err != nil {
				return nil, fmt.Errorf("%w; check its permissions", err)
			}
			if err := errors.Join(table.Read(name, file), file.Close()); err != nil {
				return nil, err
			}
		}
	}
	for _, skipped := range table.Skipped {
		warn(skipped)
	}
	if len(paths) > 0 && len(table.Rows) == 0 {
		return nil, fmt.Errorf("%w in %s; export some in ACE with @export-sql", ErrNoRows, strings.Join(paths, ", "))
	}
	return table.Rows, nil
}

func sqlFiles(root string) (files []string, err error) {
	info, err := os.Stat(root)
	if err != nil || !info.IsDir() {
		return []string{root}, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".sql") {
			files = append(files, filepath.Join(root, path))
		}
		return err
	})
	return files, err
}
