package install

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestEachSetOfDatsHasACacheOfItsOwn(t *testing.T) {
	work := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, work)
	}
	t.Setenv("AC_CACHE", "")
	t.Setenv("AC_DATS", "")
	t.Chdir(work)
	var caches []string
	for age, server := range []string{"one", "two"} {
		dats := filepath.Join(server, "Asheron's Call")
		err := errors.Join(os.MkdirAll(dats, 0o777), os.WriteFile(filepath.Join(dats, "client_portal.dat"), nil, 0o666))
		dir, errDir := Cache("", dats)
		byFile, _ := Cache("", filepath.Join(work, dats, "client_portal.dat"))
		then := time.Now().Add(-time.Duration(age) * time.Hour)
		if err := errors.Join(err, errDir, os.MkdirAll(dir, 0o777), Inspect(dats).Save(dir, false), os.Chtimes(filepath.Join(dir, sourceName), then, then)); err != nil {
			t.Fatal(err)
		}
		caches = append(caches, dir)
		if byFile != dir || !strings.HasPrefix(filepath.Base(dir), "asherons-call-") {
			t.Errorf("%s goes to %s, and by a file to %s", dats, dir, byFile)
		}
	}
	switch latest, err := Cache("", ""); {
	case caches[0] == caches[1]:
		t.Errorf("two folders of dats share the cache %v", caches[0])
	case latest != caches[0]:
		t.Errorf("the latest is %v, want %v: %v", latest, caches[0], err)
	case len(Caches()) != 2:
		t.Errorf("%v caches are listed, want 2", len(Caches()))
	}
	t.Setenv("AC_CACHE", "variable")
	for flag, want := range map[string]string{"flag": "flag", "": "variable"} {
		if got, err := Cache(flag, "one"); got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}

func TestChangedDatsAreNoticedAndDeletedOnesAreNot(t *testing.T) {
	dats, cache := t.TempDir(), t.TempDir()
	path := filepath.Join(dats, "Client_Cell_1.DAT")
	if err := errors.Join(os.WriteFile(path, nil, 0o666), Inspect(dats).Save(cache, false)); err != nil {
		t.Fatal(err)
	}
	expect := func(err error, want bool) {
		t.Helper()
		switch source, known := SourceOf(cache); {
		case err != nil:
			t.Error(err)
		case !known:
			t.Error("the cache has no note of its source")
		case source.Changed() != want:
			t.Errorf("Changed is %v for %+v, want %v", source.Changed(), source, want)
		}
	}
	expect(os.WriteFile(filepath.Join(dats, "notes.txt"), nil, 0o666), false)
	expect(os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)), true) // older, as when a backup is put back
	expect(os.Remove(path), false)
	if _ = os.WriteFile(filepath.Join(cache, sourceName), []byte(`{"dats":"--full"}`), 0o666); func() bool { _, known := SourceOf(cache); return known }() {
		t.Error("a note that names no folder is believed")
	}
}
