//go:build cgo

package audiovisual_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	datrecord "github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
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
	c, path := clienttest.New(t, baked.World(t, dats)).Offline(client.Options{}), filepath.Join(t.TempDir(), "walk.wav")
	s, err := audiovisual.New(c, viewpoint.New(c.Scene()), audiovisual.Options{Recording: path})
	check(err)
	check(c.Move(client.Controls{Forward: 1, Walk: true}))
	check(s.Run(t.Context(), time.Second))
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
