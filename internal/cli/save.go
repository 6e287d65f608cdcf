package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// Save writes a file that --out named, and the folders that lead to it.
func Save(path string, content []byte) error {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		return fmt.Errorf("%s cannot be written (%w); choose another --out", path, err)
	}
	return nil
}

// CheckPictureName refuses an --out that is missing, or whose ending promises another format than PNG.
func CheckPictureName(path string) error {
	if path == "" {
		return errors.New("the picture needs a name; give one with --out FILE.png")
	}
	if ending := filepath.Ext(path); ending != "" && !strings.EqualFold(ending, ".png") {
		return fmt.Errorf("pictures are saved as PNG, not as %s; give --out %s.png", ending, strings.TrimSuffix(path, ending))
	}
	return nil
}

// SavePicture writes a PNG file and says so.
func SavePicture(cmd *cobra.Command, path string, picture image.Image, asJSON bool) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	if err := Save(path, file.Bytes()); err != nil {
		return err
	}
	return Print(cmd, func(out *Output) error {
		if size := picture.Bounds().Size(); asJSON {
			out.JSON(map[string]any{"file": path, "width": size.X, "height": size.Y})
		} else {
			out.Line("Saved %s (%dx%d)", path, size.X, size.Y)
		}
		return nil
	})
}
