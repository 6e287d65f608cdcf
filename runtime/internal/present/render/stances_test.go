//go:build cgo && linux

package render

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func (s *fixture) item(setup space.ID, placement appearance.Placement) appearance.PosedModel {
	s.t.Helper()
	model, err := appearance.NewModel(s.World.Cache, setup, appearance.Desc{})
	if model == nil || !model.Has(placement) {
		s.t.Fatalf("there is no Setup %v with placement %d: %v", setup, placement, err)
	}
	return appearance.PosedModel{Model: model, Pose: model.Pose(placement)}
}

func (s *fixture) armored(dye uint32) (d appearance.Desc) {
	s.t.Helper()
	d.Palette = s.Figure().Model.Recolored
	for id := space.ID(demoids.ClothingHelm); id <= demoids.ClothingBoots; id++ {
		if err := d.Wear(s.World.Cache, physics.PlayerSetup, appearance.Garment{Table: id, Dye: dye}); err != nil {
			s.t.Fatal(err)
		}
	}
	return d
}

func TestTheDemoShowsEachStanceWithWhatIsHeld(t *testing.T) {
	const width, height, columns, margin = 190, 240, 10, 120
	s := newFixture(t, worldtest.Village(t))
	table, err := motion.LoadTable(s.World.Cache, 0x09000001)
	if err != nil {
		t.Fatal(err)
	}
	// The locations and placements are those that ACE sends.
	type held = []appearance.Attachment
	at := func(location appearance.Location, placement appearance.Placement, setup space.ID) appearance.Attachment {
		return appearance.Attachment{PosedModel: s.item(setup, placement), Location: location}
	}
	sword, shield, javelin := at(1, 1, demoids.SetupSword), at(3, 6, demoids.SetupShield), at(1, 1, demoids.SetupJavelin)
	type moment struct {
		command motion.Command
		seconds float64
	}
	var pictures []*image.NRGBA
	for _, c := range []struct {
		stance  motion.Command
		looks   appearance.Desc
		held    held
		moments []moment
	}{
		{0x80000040, s.armored(1), held{sword, shield}, []moment{{0x1000005B, 0.2}, {0x10000058, 0.4}}},
		{0x80000044, s.armored(2), held{at(1, 1, demoids.SetupGreatsword)}, []moment{{0x1000005C, 0.2}, {0x1000005C, 0.4}}},
		{0x80000046, s.armored(3), held{sword, at(8, 2, demoids.SetupDagger)}, []moment{{0x10000177, 0.4}}},
		{0x8000003C, appearance.Desc{}, nil, []moment{{0x10000063, 0.4}}},
		{
			0x8000003F, appearance.Desc{}, held{at(2, 3, demoids.SetupBow), at(1, 1, demoids.SetupArrow)},
			[]moment{{0x4000001E, 1}, {0x40000020, 1}, {0x40000016, 1}, {0x44000007, 0.4}},
		},
		{0x80000041, appearance.Desc{}, held{at(2, 3, demoids.SetupCrossbow)}, []moment{{0x4000001E, 1}}},
		{0x80000047, appearance.Desc{}, held{javelin}, []moment{{0x4000001E, 1}}},
		{0x8000013C, appearance.Desc{}, held{javelin, shield}, nil},
		{
			0x80000049, appearance.Desc{}, held{at(1, 1, demoids.SetupWand)},
			[]moment{{0x10000070, 0.3}, {0x4000002B, 2}, {0x4000002D, 2}, {0x4000002E, 2}, {0x40000037, 2}, {0x40000038, 2}},
		},
		{0x8000003D, appearance.Desc{}, nil, []moment{
			{0x40000018, 1}, {0x4000001A, 1}, {0x4000001B, 1}, {0x1000010E, 0.6}, {0x10000153, 1},
			{0x1300004C, 0.3}, {0x1300007D, 0.6}, {0x1300007E, 0.4}, {0x13000084, 0.6}, {0x13000086, 0.5}, {0x1300008A, 0.6},
		}},
	} {
		body := s.dress(c.looks)
		body.Held = c.held
		scene := s.portrait(width+2*margin, height)
		scene.Entities[0].PosedModel = body
		var ready *image.NRGBA
		for _, m := range append([]moment{{c.stance, 0}}, c.moments...) {
			a := motion.NewAnimator(table)
			a.Do(c.stance, 1)
			a.Advance(2)
			if !a.Do(m.command, 1) {
				t.Errorf("stance %#x lacks %#x", c.stance, m.command)
			}
			a.Advance(m.seconds)
			a.Pose(body.Pose)
			picture := s.capture(scene)
			if ready == nil {
				ready = picture
			} else if differing(picture, ready, 16) < 100 {
				t.Errorf("in stance %#x, %#x looks like waiting", c.stance, m.command)
			}
			pictures = append(pictures, picture)
		}
	}
	writeSheet(t, pictures, columns, margin)
}

func TestTheDemoShowsEachItemOnTheGround(t *testing.T) {
	const width, height, columns = 200, 160, 8
	s := newFixture(t, worldtest.Village(t))
	scene := s.portrait(width, height)
	eye := mgl32.Vec3{0.3, 0.95, 0.85}
	scene.View = camera.View{Eye: s.Player.Apply(eye), Forward: mgl32.Vec3{0, 0, 0.15}.Sub(eye).Normalize()}
	scene.Entities = nil
	bare := s.capture(scene)
	setups := []space.ID{demoids.SetupSword}
	for id := space.ID(demoids.SetupShield); id <= demoids.SetupHelm; id++ {
		setups = append(setups, id)
	}
	var pictures []*image.NRGBA
	for _, id := range setups {
		scene.Entities = []Entity{{PosedModel: new(s.item(id, appearance.Resting)), At: s.Player, Scale: 1}}
		picture := s.capture(scene)
		if n := differing(picture, bare, 16); n < 30 {
			t.Errorf("%v covers %d pixels", id, n)
		}
		pictures = append(pictures, picture)
	}
	writeSheet(t, pictures, columns, 0)
}
