package main

import (
	"bytes"
	"os"
	"testing"
)

func TestRecipesAreCurrent(t *testing.T) {
	files, err := generate("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("baking code has changed, so %s must too: run 'make generate' (%v)", path, err)
		}
	}
}
