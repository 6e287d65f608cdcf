// Package holdtest keeps a file busy, as a virus scanner or another program's rename does on Windows.
package holdtest

import (
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// Briefly lets nobody else open or replace a file for the next tenth of a second.
func Briefly(t testing.TB, path string) {
	t.Helper()
	const shareNothing = 0
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, shareNothing, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(100*time.Millisecond, func() { _ = windows.CloseHandle(handle) })
}
