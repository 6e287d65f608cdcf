package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
)

// patchedCaches lists the caches in a folder of patched ones, and their own patched ones. Their names are their paths
// within the user's cache directory, and their sizes leave out what they share with their base.
func patchedCaches(home, folder string) (caches []defaultCache) {
	base := filesIn(strings.TrimSuffix(folder, install.PatchedSuffix))
	listing, _ := os.ReadDir(folder) // what cannot be read is not listed
	for _, entry := range listing {
		dir := filepath.Join(folder, entry.Name())
		if isPatchedFolder(entry) {
			caches = append(caches, patchedCaches(home, dir)...)
		}
		if !cache.IsCache(dir) {
			continue
		}
		c := describeCache(dir, install.BakedIn(dir))
		c.Name, _ = filepath.Rel(home, dir) // it lies within
		for _, file := range filesIn(dir) {
			if slices.ContainsFunc(base, func(other fs.FileInfo) bool { return os.SameFile(file, other) }) {
				c.Bytes -= file.Size()
			}
		}
		caches = append(caches, c)
	}
	return caches
}

func isPatchedFolder(entry fs.DirEntry) bool {
	return entry.IsDir() && strings.HasSuffix(entry.Name(), install.PatchedSuffix)
}

// removeServerFiles removes what a server had sent for a cache that is gone, and the folder if that is then empty.
func removeServerFiles(dir string) {
	if !strings.HasSuffix(filepath.Dir(dir), install.PatchedSuffix) {
		return
	}
	patch, lock := install.ServerFiles(dir)
	for _, path := range []string{patch, lock, filepath.Dir(dir)} {
		_ = os.Remove(path) // only a server's cache has the files, and the folder may have other caches
	}
}
