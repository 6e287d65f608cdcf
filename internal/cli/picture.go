package cli

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// SavePicture writes a PNG file and says so.
func SavePicture(cmd *cobra.Command, path string, picture image.Image, asJSON bool) error {
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written (%w); choose another --out", path, err)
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
