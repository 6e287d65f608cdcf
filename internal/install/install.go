// Package install finds the user's dats and cache.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The help of the flags that all programs share.
const (
	DatsUsage  = "`folder` that holds the dats (default $AC_DATS, then the usual install folders)"
	CacheUsage = "`folder` of the baked cache (default $AC_CACHE, then one in your cache directory)"
)

// Dats returns the folder of the dats: the flag, else $AC_DATS, else the first usual folder that has a portal dat.
func Dats(flag string) (string, error) {
	if given := cmp.Or(flag, os.Getenv("AC_DATS")); given != "" {
		return Path(given), nil
	}
	for _, dir := range usualFolders() {
		listing, _ := os.ReadDir(dir) // most of them do not exist
		if slices.ContainsFunc(listing, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), "client_portal.dat") }) {
			return dir, nil
		}
	}
	return "", errors.New("no client_portal.dat is in the usual install folders; give its folder with --dats or " +
		"$AC_DATS, or make a world with 'acdat demo --out DIR'")
}

func usualFolders() []string {
	const game = "Asheron's Call"
	home, _ := os.UserHomeDir()
	drive := `C:\`
	if runtime.GOOS != "windows" {
		drive = filepath.Join(home, ".wine", "drive_c")
	}
	return []string{
		filepath.Join(drive, "Turbine", game),
		filepath.Join(drive, "ACE", "Dats"),
		filepath.Join(home, "Documents", game),
	}
}

// Cache returns the folder of the cache: the flag, else $AC_CACHE, else one in the user's cache directory.
func Cache(flag string) (string, error) {
	if given := cmp.Or(flag, os.Getenv("AC_CACHE")); given != "" {
		return Path(given), nil
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no default place for the cache (%w); give a folder with --cache or $AC_CACHE", err)
	}
	return filepath.Join(base, "derethkit", "default"), nil
}

// Path tidies a path as users give it. Windows hands "C:\Games\" over with a quote in place of the last backslash,
// and 'set AC_DATS="..."' keeps both quotes.
func Path(given string) string {
	if _, err := os.Lstat(given); err != nil {
		given = strings.Trim(given, `"`)
	}
	return filepath.Clean(given)
}

// Settings returns acplay's settings file: the flag, else one in the user's config directory.
func Settings(flag string) (string, error) {
	if flag != "" {
		return Path(flag), nil
	}
	base, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("settings cannot be kept (%w); give a file with --settings", err)
	}
	return filepath.Join(base, "derethkit", "acplay.toml"), nil
}
