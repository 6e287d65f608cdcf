// Package install finds the user's dats and cache.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The help of the flags that all programs share.
const (
	DatsUsage  = "`folder` that holds the dats (default $AC_DATS, then the usual install folders)"
	CacheUsage = "`folder` of the baked cache (default $AC_CACHE, then the one of the dats given, then the latest baked)"
)

// Dats returns the folder of the dats: the flag, else $AC_DATS, else the first usual folder that has a portal dat.
func Dats(flag string) (string, error) {
	if given := GivenDats(flag); given != "" {
		return given, nil
	}
	for _, dir := range usualFolders() {
		if HoldsDats(dir) {
			return dir, nil
		}
	}
	return "", errors.New("no client_portal.dat is in the usual install folders; give its folder with --dats or " +
		"$AC_DATS, or make a world with 'acdat demo --out DIR'")
}

// GivenDats returns the dats that the user has pointed to: by the flag, by $AC_DATS, or by putting the program among
// them, as players do for each server. It returns "" for none.
func GivenDats(flag string) string {
	if given := cmp.Or(flag, os.Getenv("AC_DATS")); given != "" {
		return Path(given)
	}
	if self, err := os.Executable(); err == nil && HoldsDats(filepath.Dir(self)) {
		return filepath.Dir(self)
	}
	return ""
}

// HoldsDats reports whether a folder has a portal dat.
func HoldsDats(dir string) bool {
	listing, _ := os.ReadDir(dir) // it need not exist
	return slices.ContainsFunc(listing, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), "client_portal.dat") })
}

// DatsAreGone reports whether a folder surely has neither a portal dat nor a cell dat. One that cannot be read may have.
func DatsAreGone(dats string) bool {
	listing, err := os.ReadDir(folderOf(dats))
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return !slices.ContainsFunc(listing, func(e fs.DirEntry) bool {
		return slices.Contains([]string{"client_portal.dat", "client_cell_1.dat", "portal.dat", "cell.dat"}, strings.ToLower(e.Name()))
	})
}

// Program returns another of derethkit's programs: the one beside this one, or else on the PATH.
func Program(name string) (string, error) {
	if self, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%s is neither beside this program nor on the PATH; unpack the whole archive into one folder", name)
	}
	return path, nil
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
