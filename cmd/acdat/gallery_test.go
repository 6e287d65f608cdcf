package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/clitest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// galleryValue reads the JSON that follows some text in one of a gallery's files.
func galleryValue[T any](t *testing.T, dir, link, after string) (value T) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, link))
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := bytes.Cut(content, []byte(after))
	if err := json.NewDecoder(bytes.NewReader(text)).Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAGalleryShowsWhatItCanAndNamesTheRest(t *testing.T) {
	const texture, surface, board, broken, orphan space.ID = 0x05000001, 0x08000001, 0x01000001, 0x06000002, 0x02000001
	demo := worldtest.Demo(t)
	sound := demo.IDs(dat.Portal, record.TypeWave)[0]
	w := worldtest.World{dat.Portal: {sound: demo[dat.Portal][sound], 0x0E00000E: demo[dat.Portal][0x0E00000E], broken: []byte("short")}, dat.Cell: {}}
	w.PutTexture(t, texture, 0xFFFF0000, 0xFFFF0000)
	w.Put(t, dat.Portal, &record.Surface{Header: record.Header{ID: surface}, Type: record.SurfaceImage, OrigTextureID: texture})
	w.Put(t, dat.Portal, worldtest.Rectangle(board, surface, mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}, 1))
	w.Put(t, dat.Portal, &record.Setup{Header: record.Header{ID: orphan}, Parts: []space.ID{board, board + 1}})
	w.Put(t, dat.Cell, &record.LandBlockInfo{Header: record.Header{ID: 0xA9B4FFFE}, Objects: []record.Stab{worldtest.Stand(board, 1, 2, 3)}})
	worldtest.Edit(t, w, dat.Portal, 0x0E00000E, func(r *record.SpellTable) { r.Spells.Entries[0].Value.Name = "</script><b>" })
	dats, out := w.Save(t), t.TempDir()
	gallery := func(more ...string) clitest.Result {
		return clitest.Run(t, newRoot(), "", append([]string{"gallery", "--dats", dats, "--out", out}, more...)...)
	}
	gallery().Want(t, 0, "2 images, 2 models and 1 sound", "warning: portal 0x06000002 RenderSurface", "0x02000001 Setup: part 0x01000002 is left out")

	index := galleryValue[struct {
		Cards []struct{ ID, Problem, Sound string }
		Packs []string
		Users string
	}](t, out, "index.html", "const index = ")
	thumbnails := galleryValue[[]string](t, out, index.Packs[0], " = ")
	if len(thumbnails) != 5 {
		t.Fatalf("there are %d thumbnails", len(thumbnails))
	}
	for i, card := range index.Cards[:3] { // the two models, and their image
		_, encoded, _ := strings.Cut(thumbnails[i], ",")
		picture, _, err := image.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		if err != nil {
			t.Fatalf("%s: %v", card.ID, err)
		}
		middle := picture.Bounds().Max.Div(2)
		if r, g, _, _ := picture.At(middle.X, middle.Y).RGBA(); r < 0x8000 || g > 0x1000 {
			t.Errorf("%s is not red in the middle", card.ID)
		}
	}
	if card := index.Cards[3]; card.Problem == "" {
		t.Errorf("%s has no warning on its card", card.ID)
	}
	if _, err := os.Stat(filepath.Join(out, index.Cards[4].Sound)); err != nil || index.Cards[4].Sound == "" {
		t.Errorf("the sound has no file: %v", err)
	}
	of := galleryValue[struct{ Of map[space.ID][]uint32 }](t, out, index.Users, " = ").Of
	if got := of[board]; !slices.Equal(got, []uint32{uint32(orphan), 0xA9B4}) {
		t.Errorf("the board is used by %X", got)
	}

	path := filepath.Join(out, "index.html")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if banned := regexp.MustCompile(`</script><b>|https?:|fetch\(|type="module"`).Find(page); banned != nil {
		t.Errorf("the page has %q", banned)
	}
	gallery().Want(t, 0)
	if err := os.WriteFile(path, append(page, "my notes"...), 0o666); err != nil {
		t.Fatal(err)
	}
	gallery().Want(t, 2, "--overwrite")
	gallery("--overwrite").Want(t, 0)
}
