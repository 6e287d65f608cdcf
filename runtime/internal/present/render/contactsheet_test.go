//go:build cgo && linux

package render

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

var sheet = flag.String("sheet", "", "write the test's contact sheet to this PNG `file`")

func TestEachMotionLooksDifferent(t *testing.T) {
	const width, height, columns = 190, 240, 6
	const margin = 120 // cropped from each side, since a wide picture has a narrower field of view
	s := newFixture(t, worldtest.Village(t))
	type in = client.Controls
	moments := []struct {
		name   string
		action client.Action
		frames int
	}{
		{"idle", in{}, 1}, {"walk", in{Forward: 1, Walk: true}, 18}, {"run", in{Forward: 1}, 14}, {"back", in{Forward: -1, Walk: true}, 34},
		{"sidestep", in{Right: 1, Walk: true}, 26}, {"turn", in{Turn: 1, Walk: true}, 18},
		{"", in{Jump: true}, 30}, {"jump", in{}, 14}, {"fall", in{}, 36}, {"land", in{}, 22}, {"", in{}, 30},
		{"reach", client.SetCombat{On: true}, 17}, {"draw", in{}, 12}, {"guard", in{}, 20},
		{"wind up", client.Swing{}, 14}, {"strike", in{}, 11}, {"armed run", in{Forward: 1}, 27}, {"", client.SetCombat{}, 60},
		{"second outfit", client.NextOutfit{}, 1}, {"third outfit", client.NextOutfit{}, 1},
	}
	var pictures []*image.NRGBA
	var last *image.NRGBA
	start := s.portrait(width+2*margin, height)
	for _, m := range moments {
		s.play(m.frames, m.action)
		if m.name == "" {
			continue
		}
		img := s.capture(start) // whose entity is the game's own, so that only the entity changes
		if last != nil && differing(img, last, 16) < 100 {
			t.Errorf("%s looks like what came before it", m.name)
		}
		last, pictures = img, append(pictures, img)
	}

	fox := s.portrait(width+2*margin, height)
	fox.View, fox.Effects = camera.View{Eye: mgl32.Vec3{99.6, 111.2, 48.8}, Forward: mgl32.Vec3{-0.74, -0.63, -0.23}}, s.startEffects(0).Effects
	pictures = append(pictures, s.capture(fox))
	writeSheet(t, pictures, columns, margin)
}

// writeSheet crops a margin from both sides of each picture, and writes them in rows if the flag asks for that.
func writeSheet(t *testing.T, pictures []*image.NRGBA, columns, margin int) {
	if *sheet == "" {
		return
	}
	width, height := pictures[0].Rect.Dx()-2*margin, pictures[0].Rect.Dy()
	all := image.NewNRGBA(image.Rect(0, 0, columns*width, (len(pictures)+columns-1)/columns*height))
	for i, p := range pictures {
		draw.Draw(all, image.Rect(0, 0, width, height).Add(image.Pt(i%columns*width, i/columns*height)), p, image.Pt(margin, 0), draw.Src)
	}
	for i := range all.Pix { // five bits a channel make a much smaller file
		all.Pix[i] |= 7
	}
	var file bytes.Buffer
	if err := png.Encode(&file, all); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(*sheet, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}
