package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/clitest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func TestOutputsSpareTheUsersFiles(t *testing.T) {
	cache, mine := baked.World(t, worldtest.Village(t)), filepath.Join(t.TempDir(), "mine")
	if err := os.WriteFile(mine, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		want string
		args []string
	}{
		{"--overwrite", []string{"shot", "--out", mine}},
		{"--overwrite", []string{"shot", "--out", mine + ".png", "--audio-out", mine}},
		{"--overwrite", []string{"bench", "--audio-out", mine}},
		{"never written over", []string{"replay", mine, "--audio-out", mine, "--overwrite"}},
	} {
		clitest.Run(t, newRoot(""), "", append(c.args, "--cache", cache)...).Want(t, 2, c.want)
		if content, _ := os.ReadFile(mine); string(content) != "mine" {
			t.Fatalf("%v replaced the file", c.args)
		}
	}
}
