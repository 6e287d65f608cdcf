package dat

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/platform/mapped"
)

func folder(t *testing.T, files map[string][]byte) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "Asheron's Café")
	must(0, os.Mkdir(dir, 0o777))
	for name, data := range files {
		must(0, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return dir
}

func TestOpenSetTakesNamesAndPathsAsUsersHaveThem(t *testing.T) {
	dir := folder(t, map[string][]byte{"CLIENT_Portal.DAT": build(Portal, 0), "cell.dat": build(Cell, 0), "client_Local_German.dat": build(Local, 0)})
	for _, path := range []string{dir, dir + string(filepath.Separator), filepath.Join(dir, "cell.dat")} {
		set := must(OpenSet(path))
		if set.Dir() != dir || set.Require(Portal, Cell, Local) != nil || !errors.Is(set.Require(Highres), ErrNotFound) {
			t.Errorf("%s gave %d dats in %s", path, len(set.Files()), set.Dir())
		}
		must(0, set.Close())
	}
}

func TestOpenSetSaysWhatIsWrong(t *testing.T) {
	old := make([]byte, 1024)
	copy(old[0x12C:], "BT")
	for _, c := range []struct {
		name string
		data []byte
		kind error
		want string
	}{
		{"notes.txt", nil, ErrNotFound, "client_portal.dat is missing"},
		{"client_portal.dat", nil, ErrCorrupt, "empty"},
		{"client_portal.dat", build(Portal, 0)[:100], ErrCorrupt, "truncated"},
		{"client_portal.dat", build(Portal, 0)[:2000], ErrCorrupt, "truncated"},
		{"client_portal.dat", make([]byte, 2000), ErrCorrupt, "not an Asheron's Call dat"},
		{"client_portal.dat", build(Cell, 0), ErrCorrupt, "swapped"},
		{"client_portal.dat", build(Highres, 0), ErrCorrupt, "swapped"},
		{"portal.dat", old, ErrUnsupported, "older than Throne of Destiny"},
	} {
		dir := folder(t, map[string][]byte{c.name: c.data})
		if _, err := OpenSet(dir); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestFileCutShortWhileMappedIsAnError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be truncated there")
	}
	path := filepath.Join(folder(t, map[string][]byte{"a.dat": build(Portal, 0, 200000)}), "a.dat")
	f := must(Open(path))
	entry := must(f.Find(2))
	must(0, os.Truncate(path, 0))
	_, readErr := f.Append(nil, entry)
	_, findErr := f.Find(2)
	if _, faults := f.Verify(); !errors.Is(readErr, mapped.ErrVanished) || !errors.Is(findErr, mapped.ErrVanished) || faults == nil {
		t.Errorf("got %v, %v and %v", readErr, findErr, faults)
	}
	must(0, f.Close())
}
