package install

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestDatsPrefersFlagThenVariableThenUsualFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	expect := func(flag, variable, want string) {
		t.Helper()
		t.Setenv("AC_DATS", variable)
		if got, err := Dats(flag); got != want || (err != nil) != (want == "") {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
	expect("flag/", "variable", "flag")
	expect("", `"my dats"`, "my dats")
	if runtime.GOOS == "windows" {
		return // the usual folders there include ones that a test cannot set
	}
	expect("", "", "")
	usual := filepath.Join(home, "Documents", "Asheron's Call")
	if err := errors.Join(os.MkdirAll(usual, 0o777), os.WriteFile(filepath.Join(usual, "Client_Portal.dat"), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	expect("", "", usual)
}
