package route_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

type coursePoint struct {
	Cell     space.CellID
	Pos      mgl32.Vec3
	Grounded bool
}

func (p coursePoint) position() space.Position {
	return cache.Spot{Cell: p.Cell, Origin: p.Pos}.Position()
}

// wantAsShort asks for a route to where ACE's body went, which may be at most 15% and 2 m longer than its way.
func wantAsShort(t *testing.T, w *world, name string, track ...coursePoint) {
	t.Helper()
	var walked float32
	for i := 1; i < len(track); i++ {
		walked += physics.Toward(track[i-1].position(), track[i].position()).Len()
	}
	r := w.wantRoute(t, name, route.Query{From: track[0].position(), To: track[len(track)-1].position()})
	if r.Length() > 1.15*walked+2 {
		t.Errorf("%s: the route is %.1f m long, and ACE's body went %.1f m", name, r.Length(), walked)
	}
}

func TestWhereverACEsBodyWalksThereIsAsShortARoute(t *testing.T) {
	w := open(t, baked.Dats(t, conformance.Dir(t, "physics")))
	type walk struct {
		Name  string
		Start coursePoint
		Track []coursePoint
	}
	grounded := 0
	for _, c := range conformance.Lines[walk](t, "physics", "walks.jsonl") {
		if slices.ContainsFunc(c.Track, func(p coursePoint) bool { return !p.Grounded }) {
			continue
		}
		grounded++
		track := append([]coursePoint{c.Start}, c.Track...)
		for end := len(track); end > 1; end -= 10 { // and to places on the way
			wantAsShort(t, w, c.Name, track[:end]...)
		}
	}
	if grounded < 40 {
		t.Errorf("only %d walks are grounded", grounded)
	}
}
