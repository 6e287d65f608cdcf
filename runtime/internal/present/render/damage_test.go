//go:build cgo && linux

package render

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/audiovisual"
)

// FuzzSpoiltDats bakes dats with NaN, huge numbers, -1, 0xFFFF and circles in them, and then walks, listens and draws.
// The bake warns of them; the client must play on.
func FuzzSpoiltDats(f *testing.F) {
	f.Add(uint64(1), uint8(12))
	f.Add(uint64(2), uint8(100))
	f.Fuzz(func(t *testing.T, seed uint64, rarity uint8) {
		dats, v := worldtest.Village(t), worldtest.Vandal{Random: rand.New(rand.NewPCG(seed, 0)), Rarity: 4 + int(rarity)}
		for _, of := range []record.Type{
			record.TypeGfxObj, record.TypeSetup, record.TypeAnimation, record.TypeSurface, record.TypeMotionTable, record.TypeEnvironment,
			record.TypeClothingTable, record.TypeGfxObjDegradeInfo, record.TypeScene, record.TypeSoundTable, record.TypeParticleEmitter,
			record.TypePhysicsScript, record.TypePhysicsScriptTable, record.TypeLandBlockInfo, record.TypeEnvCell,
		} {
			kind := dat.Portal
			if of == record.TypeLandBlockInfo || of == record.TypeEnvCell {
				kind = dat.Cell
			}
			v.IDs = dats.IDs(kind, of)
			for _, id := range v.IDs {
				r := worldtest.Get[record.Record](t, dats, kind, id)
				v.Spoil(r)
				if data, err := (record.Codec{}).Encode(r); err == nil && id != physics.PlayerSetup { // without which the game says why it stops
					dats[kind][id] = data
				}
			}
		}
		walkListenAndDraw(t, newFixture(t, dats))
	})
}

// FuzzSpoiltCache does the same with odd values behind good checksums. What the cache does not refuse must be playable.
func FuzzSpoiltCache(f *testing.F) {
	f.Add(uint64(19), uint8(64))
	f.Fuzz(func(t *testing.T, seed uint64, changes uint8) {
		needDisplay(t)
		dir := baked.World(t, worldtest.Village(t))
		// Without a usable body the game says why it stops.
		baked.Spoil(t, dir, seed, int(changes), physics.PlayerSetup)
		walkListenAndDraw(t, fixtureOfCache(t, dir))
	})
}

func walkListenAndDraw(t *testing.T, s *fixture) {
	heard, err := audiovisual.New(s.client, s.Viewpoint, audiovisual.Options{Radius: 1, Recording: filepath.Join(t.TempDir(), "heard.wav")})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = heard.Close() }()
	for _, loc := range []string{"0xA9B40025 [96 96 48]" + north, "0xA9B4001D [91 110 48] 0.707107 0 0 0.707107", "0xA9B40101 [85 113.6 48.08]" + east} {
		place, _ := space.ParsePlace(loc)
		if s.teleport(place) != nil && place.Cell.Indoors() {
			continue // the bake has left the room out
		}
		if err := heard.Run(t.Context(), time.Second/5); err != nil {
			t.Fatal(err)
		}
		for i := range 60 {
			once := map[int]client.Action{5: client.Swing{}, 9: client.NextOutfit{}}
			s.play(3, client.Controls{Forward: 1, Turn: i / 40, Jump: i/10 == 2}, cmp.Or(once[i], client.Action(client.Look{})))
			if err := heard.Step(0.05); err != nil || !exact.Finite(s.Player.Origin.Len(), s.View.Eye.Len()) {
				t.Fatalf("from %s, the player is at %v and the eye at %v: %v", loc, s.Player, s.View.Eye, err)
			}
		}
		scene := s.portrait(32, 18)
		scene.View, scene.EyeCell, scene.Effects, scene.Entities[0].Actor = s.View, s.EyeCell, heard.Effects, heard.ActorOf(s.client.Scene().Objects.Player())
		s.capture(scene)
	}
}
