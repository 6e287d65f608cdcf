//go:build cgo && linux

package render

import (
	"fmt"
	"image"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestNothingJumpsAsTheEyePassesThroughADoor(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	for _, way := range []string{east, west} {
		var last *image.NRGBA
		cells := map[space.CellID]bool{}
		for x := 87.0; x < 88.6; x += 0.04 {
			scene := s.sceneAt(view{loc: fmt.Sprintf("0xA9B4001D [%.2f 109 48.08]%s", x, way), time: 0.42})
			scene.Width, scene.Height, scene.Effects, cells[s.EyeCell] = 64, 36, nil, true
			img := s.capture(scene)
			if last != nil && differing(img, last, 60) > 64*36/10 {
				t.Errorf("at x = %.2f in %v, facing%s, %d pixels jump", x, s.EyeCell, way, differing(img, last, 60))
			}
			last = img
		}
		if len(cells) < 2 {
			t.Errorf("the eye stayed in %v", cells)
		}
	}
}

func TestOnlyWhatPortalsShowIsDrawn(t *testing.T) {
	s := newFixture(t, worldtest.Demo(t))
	seen := func(loc string, group int) (home, beyond, weather int) {
		s.capture(s.sceneAt(view{loc: loc, group: group, time: 0.42}))
		for _, interiorInView := range s.builder.interiors {
			home, beyond = home+len(interiorInView.traversals[zoneEyeRooms].Rooms), beyond+len(interiorInView.traversals[zoneFarRooms].Rooms)
		}
		return home, beyond, len(s.builder.queue.calls[zoneWeather][phaseBlended])
	}
	if home, beyond, weather := seen("0xA9B4001D [91 109 48]"+west, rainyDay); home > 0 || beyond == 0 || weather == 0 {
		t.Errorf("before the inn's door: %d rooms around, %d beyond and %d calls of rain", home, beyond, weather)
	}
	if home, _, weather := seen("0xA9B40101 [85 109 48.08]"+east, rainyDay); home == 0 || weather > 0 || s.builder.outside.Empty() {
		t.Errorf("in the inn: %d rooms, %d calls of rain, and the open air in %v", home, weather, s.builder.outside)
	}
	ahead, _, _ := seen("0x99A40100 [150 40 -12]"+east, clearDay)
	switch behind, _, _ := seen("0x99A40100 [150 40 -12]"+west, clearDay); {
	case behind != 1:
		t.Errorf("in the dungeon %v rooms are seen behind, want 1", behind)
	case ahead < 2 || ahead > 8:
		t.Errorf("in the dungeon %v rooms are seen ahead, want 2 to 8", ahead)
	case !s.builder.outside.Empty():
		t.Error("the outdoors is seen from the dungeon")
	}
}

func TestTheSunDoesNotReachADungeon(t *testing.T) {
	s := newFixture(t, worldtest.Demo(t))
	at := func(time float64) *image.NRGBA {
		return s.capture(s.sceneAt(view{loc: "0x99A40100 [150 40 -12]" + east, time: time}))
	}
	if n := differing(at(0), at(0.5), 0); n > 0 {
		t.Errorf("%d pixels differ between midnight and noon", n)
	}
}
