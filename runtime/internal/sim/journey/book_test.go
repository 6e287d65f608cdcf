package journey_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/journey"
)

func TestMergingEqualsAddingOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	somewhere := func() (p space.Place) {
		p.Cell, p.Exact, p.Origin[0] = 0xA9B40001, random.IntN(4) > 0, 100*random.Float32()
		return p
	}
	var merged, later journey.Book
	for range 60 {
		for _, book := range []*journey.Book{&merged, &later} {
			name := []string{"Holtburg", "HOLTBURG", "Arwic", "Yaraq"}[random.IntN(4)]
			book.AddPortal(journey.Portal{Name: name, At: somewhere(), To: somewhere()})
		}
	}
	added := merged.Clone()
	for _, p := range later.Portals {
		added.AddPortal(p)
	}
	merged.Merge(later)
	if !slices.Equal(merged.Portals, added.Portals) {
		t.Errorf("merging gives %v, and adding %v", merged.Portals, added.Portals)
	}
}
