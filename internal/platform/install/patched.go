package install

import (
	"os"
	"path/filepath"
	"strings"
)

// PatchedVariable names a folder for patched caches, for when none can be made beside the cache.
const PatchedVariable = "AC_PATCHED_CACHES"

// PatchedSuffix ends the name of the folder that holds a cache's patched caches. That lies beside the cache, and so on
// the same disk, where they can share its files.
const PatchedSuffix = ".patched"

// Patch is a patch file that a cache was baked with.
type Patch struct {
	Path     string `json:"path"`
	Checksum string `json:"checksum"`
}

// PatchPaths returns the files that were baked with the dats, in their order.
func (s Source) PatchPaths() (paths []string) {
	for _, p := range s.Patches {
		paths = append(paths, p.Path)
	}
	return paths
}

// ServerCache returns where a cache belongs as a server has patched it. Any text is safe as the address.
func ServerCache(base, address string) string {
	return filepath.Join(patchedFolder(base), "server-"+safeName(address, address))
}

// ServerFiles returns the files beside a server's cache: the patch that is kept from that server, and the clients' lock.
func ServerFiles(cache string) (patch, lock string) { return cache + ".acpatch", cache + ".lock" }

// PatchedCache returns where a cache belongs as some files patch it. There must be at least one.
func PatchedCache(base string, patches []string) string {
	var paths []string
	for _, path := range patches {
		paths = append(paths, Absolute(path))
	}
	last := filepath.Base(paths[len(paths)-1])
	return filepath.Join(patchedFolder(base), "file-"+safeName(strings.TrimSuffix(last, filepath.Ext(last)), strings.Join(paths, "\n")))
}

func patchedFolder(base string) string {
	if root := os.Getenv(PatchedVariable); root != "" {
		return filepath.Join(Absolute(Path(root)), safeName(filepath.Base(folderOf(base)), folderKey(base))+PatchedSuffix)
	}
	return folderOf(base) + PatchedSuffix
}

// Absolute returns a path that holds in any working folder, or the path itself if there is no working folder.
func Absolute(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
