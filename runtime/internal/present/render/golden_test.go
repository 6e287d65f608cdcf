//go:build cgo && linux

package render

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/client"
)

var update = flag.Bool("update", false, "accept the pictures as they are now; look at them before committing")

// view is a place, an hour and a sky, after some seconds.
type view struct {
	loc     string
	time    float64
	group   int
	seconds float64
	onFoot  bool
}

// The demo's day groups.
const (
	clearDay, sunnyDay, rainyDay = 0, 1, 2
	stormyDay, snowyDay          = 6, 7
)

const (
	north = " 1 0 0 0"
	east  = " 0.707107 0 0 -0.707107"
	west  = " 0.707107 0 0 0.707107"
)

func (s *fixture) sceneAt(v view) *Scene {
	s.t.Helper()
	place, err := space.ParsePlace(v.loc)
	if err != nil {
		s.t.Fatal(err)
	}
	s.startAt(place, !v.onFoot)
	if err := s.WaitLoaded(s.t.Context(), s.Player.Cell.Landblock(), s.EyeCell); err != nil {
		s.t.Fatal(err)
	}
	s.play(0, client.SetDayGroup{Group: &v.group}, client.SetTime{Time: v.time})
	system := s.startEffects(v.seconds).Effects
	return &Scene{
		Width: 256, Height: 144, Player: s.Player, View: s.View, EyeCell: s.EyeCell, Group: s.Group, Sky: &s.Sky, FogFollows: true,
		Seconds: v.seconds, Effects: system, Entities: []Entity{{PosedModel: s.Figure(), At: s.Player, Scale: 1, Translucency: 1 - s.PlayerOpacity()}},
	}
}

// Drivers filter and round differently, so a picture passes if few pixels are far out and its mean colour is near.
func TestGoldenImages(t *testing.T) {
	s := newFixture(t, worldtest.Demo(t))
	s.SetDistances(Distances{25, 3})
	for name, v := range map[string]view{
		"dawn":       {loc: "0xA9B40005 [20 96 62]" + east, time: 0.27},
		"noon":       {loc: "0xA9B40021 [96 10 66]" + north, time: 0.5, group: sunnyDay},
		"night":      {loc: "0xA9B40021 [96 10 66]" + north, time: 0.02},
		"rain":       {loc: "0xA9B40022 [96 40 56]" + north, time: 0.42, group: rainyDay, seconds: 1},
		"lightning":  {loc: "0xA9B40022 [96 40 56]" + north, time: 0.85, group: rainyDay, seconds: 3.2},
		"snow":       {loc: "0xA9B40025 [96 96 48]" + north, time: 0.42, group: snowyDay, onFoot: true},
		"village":    {loc: "0xA9B40025 [111 98 48]" + north, time: 0.42, seconds: 1, onFoot: true},
		"door-in":    {loc: "0xA9B4001D [88.2 109 48]" + west, time: 0.42, onFoot: true},
		"door-out":   {loc: "0xA9B40101 [85 109 48.08]" + east, time: 0.42, group: stormyDay},
		"cellar":     {loc: "0xA9B40104 [79.5 108 45.08]" + north, time: 0.42, onFoot: true},
		"dungeon":    {loc: "0x99A40100 [150 40 -12]" + east, time: 0.42, onFoot: true},
		"horizon":    {loc: "0xA9B00005 [20 96 260]" + north, time: 0.5, group: sunnyDay},
		"exhibition": {loc: "0xA9B40035 [163.5 106 48]" + north, time: 0.85, seconds: 2},
	} {
		got, path := s.capture(s.sceneAt(v)), filepath.Join("testdata", name+".png")
		if *update {
			var file bytes.Buffer
			if err := cmp.Or((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, got), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		want := image.NewNRGBA(got.Rect)
		draw.Draw(want, want.Rect, conformance.Picture(t, path), image.Point{}, draw.Src)
		wrong, shift := differing(got, want, 40), conformance.Mean(got, got.Rect).Sub(conformance.Mean(want, got.Rect)).Len()
		if wrong > len(got.Pix)/4/400 || shift > 1.5 {
			t.Errorf("%s: %d pixels differ and the mean by %.1f; if that is meant, run this test with -update", name, wrong, shift)
		}
	}
}
