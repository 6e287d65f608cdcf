package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

var (
	generationName = regexp.MustCompile(`^` + generationPrefix + `\d+$`)
	generationFile = regexp.MustCompile(`^(\d+\.sst|` + badgerManifestName + `|` + catalogName + `)$`)
)

// IsCache reports whether a folder is a cache: whole, damaged, unfinished or of any format.
func IsCache(dir string) bool {
	if _, err := os.Lstat(filepath.Join(dir, lockName)); err == nil {
		return true
	}
	_, err := readCatalog(dir)
	return err == nil || errors.Is(err, ErrNewer)
}

// Remove deletes the files that bakes wrote into a cache, those with the given names, and the folder if it then holds
// nothing. It follows no link. It reports whether the folder stays because of other files.
func Remove(dir string, notes ...string) (stays bool, err error) {
	info, err := os.Lstat(dir)
	if err != nil || !info.IsDir() || !IsCache(dir) {
		return true, fmt.Errorf("%s is a link or not a cache, so it was left alone; delete it yourself if you mean to", dir)
	}
	w := &Writer{dir: dir}
	if err := w.takeLock(); err != nil {
		return true, err
	}
	defer func() { _ = w.lock.Unlock() }() // the process ends soon

	// Without its catalog the cache is absent to readers, rather than damaged.
	err = removeFiles(dir, func(name string) bool { return name == catalogName || slices.Contains(notes, name) })
	if err == nil {
		err = removeGenerations(dir)
	}
	if err != nil {
		return true, fmt.Errorf("the cache in %s cannot be removed whole (%w); close the programs that use it, "+
			"check its permissions and try again", dir, err)
	}
	if rest, err := os.ReadDir(dir); err != nil || len(rest) > 1 {
		return true, err // the lock stays too, so that a bake may use the folder again
	}
	if runtime.GOOS == "windows" {
		_ = w.lock.Unlock() // an open file cannot be deleted there
	}
	err = os.Remove(filepath.Join(dir, lockName))
	if err == nil {
		err = os.Remove(dir)
	}
	return err != nil, err
}

func removeGenerations(dir string) error {
	listing, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		if !entry.IsDir() || !generationName.MatchString(entry.Name()) {
			continue
		}
		generation := filepath.Join(dir, entry.Name())
		if err := removeFiles(generation, generationFile.MatchString); err != nil {
			return err
		}
		_ = os.Remove(generation) // it stays if it has other files
	}
	return nil
}

func removeFiles(dir string, ours func(name string) bool) error {
	listing, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		if !entry.Type().IsRegular() || !ours(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
