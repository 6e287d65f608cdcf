package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// Save writes a file that --out named, and the folders that lead to it.
func Save(path string, content []byte) error {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		return fmt.Errorf("%s cannot be written (%w); choose another --out", path, err)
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
