package main

import (
	"bytes"
	"os"
	"testing"
)

func TestRecipesAreCurrent(t *testing.T) {
	want, err := generate("../../..")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../../recipes.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("baking code has changed, so caches must learn of it: run 'make generate' (%v)", err)
	}
}
