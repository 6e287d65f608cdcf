package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/internal/dats/datpatch"
	"github.com/derethkit/derethkit/internal/testkit/clitest"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestThePatchInACaptureTurnsTheOlderDatsIntoTheServers(t *testing.T) {
	gameplay, path := conformance.Dir(t, "gameplay"), filepath.Join(t.TempDir(), "server.acpatch")
	save := func(capture string) clitest.Result {
		return clitest.Run(t, newRoot(""), "", "pcap", capture, "--save-patch", path)
	}
	whole, err := os.ReadFile(filepath.Join(gameplay, "patch.pcap"))
	if err != nil {
		t.Fatal(err)
	}
	save(saved(t, bytes.Clone(whole[:len(whole)/4]))).Want(t, 1, "of its 61 records", "no whole patch")
	save(filepath.Join(gameplay, "player-a.pcap")).Want(t, 1, "no whole patch")
	save(filepath.Join(gameplay, "patch.pcap")).Want(t, 0, "60 sent; iteration 2072 -> 2075")

	file, errFile := patch.Open(path)
	older, errOlder := dat.OpenSet(conformance.Dir(t, "ace"))
	newer, errNewer := dat.OpenSet(gameplay)
	if err := errors.Join(errFile, errOlder, errNewer); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = errors.Join(older.Close(), newer.Close()) }()
	if warnings, err := datpatch.Apply(t.Context(), older, file); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	rest, _, err := datpatch.Make(t.Context(), older, newer)
	if err != nil {
		t.Fatal(err)
	}
	if !rest.IsEmpty() {
		t.Errorf("the dats still differ by %+v", rest)
	}
}
