// Package conformance gives tests the files that other projects wrote, which are not part of this repository.
package conformance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Dir returns one folder of the conformance data, such as "world". It looks in $AC_CONFORMANCE, then in
// shared/conformance beside the checkout. Without the data the test is skipped, or fails if
// $AC_CONFORMANCE_REQUIRED is set.
func Dir(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(cmp.Or(os.Getenv("AC_CONFORMANCE"), filepath.Join(Checkout(t), "..", "shared", "conformance")), name)
	if _, err := os.Stat(dir); err != nil {
		if os.Getenv("AC_CONFORMANCE_REQUIRED") != "" {
			t.Fatalf("the conformance data is required: %v", err)
		}
		t.Skipf("no conformance data at %s; set $AC_CONFORMANCE to run this test", dir)
	}
	return dir
}

// Checkout returns the root of the repository.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("the test is not running inside the checkout")
	return ""
}

// Lines decodes every line of a JSON Lines file in one folder of the conformance data.
func Lines[T any](t testing.TB, folder, file string) []T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(Dir(t, folder), file))
	if err != nil {
		t.Fatal(err)
	}
	lines := DecodeLines[T](t, data)
	if len(lines) == 0 {
		t.Fatalf("%s is empty", file)
	}
	return lines
}

// DecodeLines decodes JSON Lines. Numbers in untyped values stay json.Number.
func DecodeLines[T any](t testing.TB, data []byte) []T {
	t.Helper()
	var lines []T
	decoder := json.NewDecoder(bytes.NewReader(data))
	for decoder.UseNumber(); decoder.More(); {
		var line T
		if err := decoder.Decode(&line); err != nil {
			t.Fatalf("line %d: %v", len(lines)+1, err)
		}
		lines = append(lines, line)
	}
	return lines
}
