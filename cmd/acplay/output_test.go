package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/internal/testkit/clitest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/view"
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

func TestASoundRecordingSparesOtherWAVFilesAndTheCapture(t *testing.T) {
	const music = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x44\xAC\x00\x00\x10\xB1\x02\x00\x04\x00\x10\x00data\x04\x00\x00\x00LLRR"
	var o view.Options
	o.AudioOut = filepath.Join(t.TempDir(), "song.wav")
	o.Record = o.AudioOut
	if err := (&sceneFlags{overwrite: true}).checkAudioOut(o); err == nil {
		t.Error("--record and --audio-out may name one new file")
	}
	o.Record = ""
	if err := os.WriteFile(o.AudioOut, []byte(music), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := new(sceneFlags).checkAudioOut(o); !errors.Is(err, userfile.ErrLeftAlone) {
		t.Errorf("music in the same format gave %v", err)
	}
}
