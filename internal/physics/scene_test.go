package physics

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/demo"
)

// scene is a baked world with some of its landblocks loaded.
type scene struct {
	*World
	library  *Library
	collider *Collider
	blocks   []*Block
	objects  map[*Block][]*object
}

// BakeDats is set by bake_test.go. The bake imports this package, so the tests within it cannot import the bake.
var BakeDats func(t testing.TB, dats string) string

func bakeScene(t testing.TB, dats string, landblocks ...space.Landblock) *scene {
	t.Helper()
	c := must(cache.Open(BakeDats(t, dats)))
	t.Cleanup(func() { _ = c.Close() })
	s := &scene{World: new(World), library: NewLibrary(c), objects: map[*Block][]*object{}}
	s.collider = must(s.library.Collider(PlayerSetup, 1))
	for _, landblock := range landblocks {
		b := must(s.library.Load(landblock))
		s.blocks = append(s.blocks, b)
		s.Add(b)
		for _, c := range slices.Concat(b.land, b.rooms) {
			for _, o := range slices.Concat(c.buildings, c.objects) {
				if !slices.Contains(s.objects[b], o) {
					s.objects[b] = append(s.objects[b], o)
				}
			}
		}
	}
	return s
}

// demoScene holds the village, the land around it and the dungeons.
func demoScene(t testing.TB) *scene {
	t.Helper()
	dats := t.TempDir()
	if err := demo.Write(t.Context(), dats, demo.Options{Seed: demo.DefaultSeed}); err != nil {
		t.Fatal(err)
	}
	outdoors := slices.Collect(space.Area{Min: 0xA7B2, Max: 0xABB6}.Landblocks())
	return bakeScene(t, dats, append(outdoors, demoPlace("dungeon").Cell.Landblock(), demoPlace("crypt").Cell.Landblock())...)
}

func demoPlace(name string) space.Position {
	places := demo.Places()
	return places[slices.IndexFunc(places, func(p demo.Place) bool { return p.Name == name })].Position
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
