package cli

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

func TestAPictureReplacesOnlyOneOfItsOwn(t *testing.T) {
	cmd, path := new(cobra.Command), filepath.Join(t.TempDir(), "map.png")
	cmd.SetOut(io.Discard)
	save := func(side int) error {
		return SavePicture(cmd, userfile.Output{Earlier: IsPicture}, path, image.NewRGBA(image.Rect(0, 0, side, side)), false)
	}
	if err := errors.Join(save(1), save(2)); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	if width := picture.Bounds().Dx(); width != 2 {
		t.Errorf("the picture is %d wide, so the second did not replace the first", width)
	}

	var edited bytes.Buffer // with no metadata, as scripts and optimisers save it
	if err := errors.Join(png.Encode(&edited, picture), os.WriteFile(path, edited.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	if err := save(3); !errors.Is(err, userfile.ErrLeftAlone) {
		t.Errorf("saving over another program's picture gave %v", err)
	}
}
