//go:build cgo

package senses_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	datrecord "github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/present/senses"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// hearWalk returns a recording of the offline player's first second of walking.
func hearWalk(t *testing.T, dats worldtest.World) []byte {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w, err := world.Open(baked.World(t, dats))
	check(err)
	defer func() { check(w.Cache.Close()) }()
	g, err := game.New(w, game.Options{})
	check(err)
	defer g.Close()
	path := filepath.Join(t.TempDir(), "walk.wav")
	s, err := senses.New(g, senses.Options{Recording: path})
	check(err)
	check(s.Wait(t.Context(), 0))
	for range 30 {
		check(g.Step(game.Input{Forward: 1, Slow: true}, 1.0/30))
		check(s.Step(1.0 / 30))
	}
	errClose := s.Close()
	heard, err := os.ReadFile(path)
	check(cmp.Or(errClose, err))
	return heard
}

func TestTheOfflinePlayerSoundsByCharacterCreationsTable(t *testing.T) {
	dats := worldtest.Village(t)
	footsteps := hearWalk(t, dats)
	if !bytes.Equal(footsteps, hearWalk(t, dats)) {
		t.Fatal("the same walk sounds different a second time")
	}
	worldtest.Edit(t, dats, dat.Portal, cache.CharGenID, func(g *datrecord.CharGen) {
		g.HeritageGroups.Entries[0].Value.Genders.Entries[0].Value.SoundTable = 0x2000FFFF
	})
	if bytes.Equal(footsteps, hearWalk(t, dats)) {
		t.Error("the walk sounds the same with a sound table that is missing")
	}
}
