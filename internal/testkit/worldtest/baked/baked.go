// Package baked bakes worlds for the tests of what reads a cache.
package baked

import (
	"os"
	"testing"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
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

// World bakes a world and deletes its dats, which nothing may need from then on.
func World(t testing.TB, w worldtest.World) string {
	t.Helper()
	dats := w.Save(t)
	dir := Dats(t, dats)
	if err := os.RemoveAll(dats); err != nil {
		t.Fatal(err)
	}
	return dir
}
