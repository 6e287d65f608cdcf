// Package baked bakes worlds for the tests of what reads a cache.
package baked

import (
	"testing"

	"github.com/derethkit/derethkit/bake"
)

// Dats bakes a folder of dats and returns the cache's folder.
func Dats(t testing.TB, dats string) string {
	t.Helper()
	dir := t.TempDir()
	if _, err := bake.Run(t.Context(), bake.Options{Dats: dats, Cache: dir}); err != nil {
		t.Fatal(err)
	}
	return dir
}
