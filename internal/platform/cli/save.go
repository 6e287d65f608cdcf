package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// OverwriteFlag adds --overwrite to a command that writes files.
func OverwriteFlag(cmd *cobra.Command, to *userfile.Output) {
	usage := "replace files that are there with other content"
	if to.Earlier != nil {
		usage = "replace a file that is not as this command writes it"
	}
	cmd.Flags().BoolVar(&to.Overwrite, "overwrite", false, usage)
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

// IsPicture reports whether a file starts as SavePicture's do: the pixels follow the header, with none of the
// metadata that image editors put between them.
func IsPicture(start []byte) bool {
	const secondChunkType = 37
	return len(start) > secondChunkType && bytes.HasPrefix(start, []byte("\x89PNG")) && bytes.HasPrefix(start[secondChunkType:], []byte("IDAT"))
}

// SavePicture writes a PNG file and says so.
func SavePicture(cmd *cobra.Command, to userfile.Output, path string, picture image.Image, asJSON bool) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	if err := to.Save(path, file.Bytes()); err != nil {
		return err
	}
	return Print(cmd, func(out *Output) error {
		size := picture.Bounds().Size()
		if asJSON {
			out.JSON(map[string]any{"file": path, "width": size.X, "height": size.Y})
		} else {
			out.Line("Saved %s (%dx%d)", path, size.X, size.Y)
		}
		return nil
	})
}
