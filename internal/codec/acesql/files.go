package acesql

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ReadFiles reads the files in the order given, and those in a folder in the order of their paths.
func ReadFiles(paths []string, warn func(text string)) ([]Instance, error) {
	files, err := listFiles(paths)
	if err != nil {
		return nil, err
	}
	rows, err := readAll(files, warn)
	if err == nil && len(paths) > 0 && len(rows) == 0 {
		return nil, fmt.Errorf("there is no landblock_instance row in %s; export some in ACE with @export-sql", strings.Join(paths, ", "))
	}
	return rows, err
}

// ReadValidFiles is ReadFiles for files that can no longer be mended. It leaves out the whole of each one that cannot
// be read and tells skip why, and it allows an empty table.
func ReadValidFiles(paths []string, warn func(text string), skip func(error)) ([]Instance, error) {
	files, err := listFiles(paths)
	if err != nil {
		return nil, err
	}
	if rows, err := readAll(files, warn); err == nil {
		return rows, nil
	}
	var valid []string
	for _, name := range files {
		if err := new(Table).readFile(name); err != nil {
			skip(err)
		} else {
			valid = append(valid, name)
		}
	}
	return readAll(valid, warn)
}

func readAll(files []string, warn func(text string)) ([]Instance, error) {
	var table Table
	for _, name := range files {
		if err := table.readFile(name); err != nil {
			return nil, err
		}
	}
	for _, skipped := range table.Skipped {
		warn(skipped)
	}
	return table.Rows, nil
}

func (t *Table) readFile(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("%w; check its permissions", err)
	}
	return errors.Join(t.Read(name, file), file.Close())
}

func listFiles(paths []string) (all []string, err error) {
	for _, path := range paths {
		files, err := sqlFiles(path)
		if err != nil {
			return nil, fmt.Errorf("%w; give the SQL files that ACE exports, or their folder", err)
		}
		all = append(all, files...)
	}
	return all, nil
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
