package install

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/zeebo/xxh3"
)

// Home returns the folder in which caches sit side by side.
func Home() (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no default place for the cache (%w); give a folder with --cache or $AC_CACHE", err)
	}
	return filepath.Join(base, "derethkit"), nil
}

// GivenCache returns the cache that the flag or $AC_CACHE names, or "".
func GivenCache(flag string) string {
	if given := cmp.Or(flag, os.Getenv("AC_CACHE")); given != "" {
		return Path(given)
	}
	return ""
}

// Cache returns the folder of the cache: the one given, else that of the dats given, else the latest baked.
func Cache(flag, datsFlag string) (string, error) {
	if given := GivenCache(flag); given != "" {
		return given, nil
	}
	if dats := GivenDats(datsFlag); dats != "" {
		return CacheOf(dats)
	}
	if baked := Caches(); len(baked) > 0 {
		return baked[0].Dir, nil
	}
	return Home()
}

// CacheOf returns where the cache of some dats belongs: under their folder's name, and a hash of its path.
func CacheOf(dats string) (string, error) {
	home, err := Home()
	path := folderKey(dats)
	return filepath.Join(home, safeName(filepath.Base(path), path)), err
}

// safeName returns a name that any system takes for a folder: the words of a label, and a hash of a key.
func safeName(label, key string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(label, "'", ""), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name := strings.ToLower(cmp.Or(strings.Join(words, "-"), "dats"))
	return fmt.Sprintf("%.32s-%08x", name, uint32(xxh3.HashString(key)))
}

// folderOf gives all ways of naming a folder of dats, or a file in it, one spelling.
func folderOf(dats string) string {
	dats = Absolute(dats)
	if info, err := os.Stat(dats); err == nil && !info.IsDir() {
		dats = filepath.Dir(dats)
	}
	return resolveLinks(dats)
}

// resolveLinks resolves as much of a path as exists, so that a folder keeps its spelling when it is deleted.
func resolveLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolveLinks(parent), filepath.Base(path))
}

// SameFolder reports whether two paths name one folder of dats, which need not exist.
func SameFolder(a, b string) bool { return folderKey(a) == folderKey(b) }

func folderKey(dats string) string {
	if runtime.GOOS == "windows" {
		return strings.ToLower(folderOf(dats))
	}
	return folderOf(dats)
}

// IsPlayable reports whether a folder has dats, or had them when a cache that is still there was baked.
func IsPlayable(dats string) bool {
	dir, err := CacheOf(dats)
	_, baked := SourceOf(dir)
	return err == nil && baked || HoldsDats(dats)
}

// Baked is one of the caches in Home.
type Baked struct {
	Dir    string
	Source Source
	When   time.Time
}

// BakedIn describes the cache in a folder, or returns the zero value if that does not say what it was baked from.
func BakedIn(dir string) Baked {
	source, known := SourceOf(dir)
	info, err := os.Stat(filepath.Join(dir, sourceName))
	if !known || err != nil {
		return Baked{}
	}
	return Baked{dir, source, info.ModTime()}
}

// Caches lists those in Home, the latest baked first.
func Caches() (baked []Baked) {
	home, _ := Home()
	listing, _ := os.ReadDir(home) // it need not exist
	for _, entry := range listing {
		if b := BakedIn(filepath.Join(home, entry.Name())); b.Dir != "" {
			baked = append(baked, b)
		}
	}
	slices.SortStableFunc(baked, func(a, b Baked) int { return b.When.Compare(a.When) })
	return baked
}
