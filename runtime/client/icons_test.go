package client_test

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/png"
	"os"
	"sync"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

var iconSheet = flag.String("icons", "", "write the demo world's icons, enlarged, to this PNG `file`")

func openForIcons(t *testing.T, dir string) *client.World {
	t.Helper()
	w, err := client.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func demoIcons() (all []client.Icon) {
	for id := space.ID(demoids.IconSword); id <= demoids.IconLifestone; id++ {
		all = append(all, client.Icon{Kind: client.IconItem, Image: id, ItemType: 1 << (len(all) / 5)})
	}
	for _, effects := range []uint32{0x1, 0x20, 0x80, 0x100} {
		all = append(all, client.Icon{Kind: client.IconItem, Image: demoids.IconSword, ItemType: 1, Effects: effects})
	}
	all = append(all, client.Icon{Kind: client.IconItem, Image: demoids.IconRing, Underlay: demoids.IconUnderlay, Overlay: demoids.IconOverlay})
	for id := uint32(demoids.SpellStrengthOther); id <= demoids.SpellFlameBolt2; id++ {
		all = append(all, client.Icon{Kind: client.IconSpell, ID: id})
	}
	all = append(all, client.Icon{Kind: client.IconSpell, ID: demoids.SpellVitae}, client.Icon{Kind: client.IconSpell, ID: demoids.SpellLifestoneRecall})
	for _, id := range []uint32{1, 2, 7, 8, 25, 26, 37, 38, 49, 50, 51, 57, 59, 63, 69, 74, 188} {
		all = append(all, client.Icon{Kind: client.IconComponent, ID: id})
	}
	const firstSkillIcon, skillIcons = 0x06008300, 25
	for i := range space.ID(skillIcons) {
		all = append(all, client.Icon{Image: firstSkillIcon + i})
	}
	return all
}

func TestEveryIconOfTheDemoLooksDifferent(t *testing.T) {
	w := openForIcons(t, baked.World(t, worldtest.Village(t)))
	all := append(demoIcons(), client.Icon{}, client.Icon{Kind: client.IconItem, Effects: 1}, client.Icon{Kind: client.IconSpell})
	pictures := make([]*image.NRGBA, len(all))
	var drawing sync.WaitGroup
	for i, icon := range all {
		drawing.Go(func() { pictures[i] = w.IconImage(icon).(*image.NRGBA) })
	}
	drawing.Wait()
	seen := map[string]client.Icon{}
	for i, p := range pictures {
		if other, same := seen[string(p.Pix)]; same {
			t.Errorf("%+v looks like %+v", all[i], other)
		}
		seen[string(p.Pix)] = all[i]
	}
	if *iconSheet == "" {
		return
	}
	const columns, cell, zoom = 14, 34, 3
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell*zoom, (len(all)+columns-1)/columns*cell*zoom))
	for y := range sheet.Rect.Dy() {
		for x := range sheet.Rect.Dx() {
			if i := y/zoom/cell*columns + x/zoom/cell; i < len(all) {
				sheet.SetNRGBA(x, y, pictures[i].NRGBAAt(x/zoom%cell-1, y/zoom%cell-1))
			}
		}
	}
	var file bytes.Buffer
	if err := cmp.Or(png.Encode(&file, sheet), os.WriteFile(*iconSheet, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestACacheFromBeforeTheIconMapsGivesStandIns(t *testing.T) {
	w := openForIcons(t, "../../cmd/acbake/testdata/format-1")
	for _, icon := range demoIcons() {
		if _, _, _, alpha := w.IconImage(icon).At(16, 16).RGBA(); alpha == 0 {
			t.Errorf("%+v is empty", icon)
		}
	}
}
