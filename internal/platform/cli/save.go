package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"slices"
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

const (
	pngHeaderBytes = 33 // the signature and the IHDR chunk
	// softwareChunk names the program that wrote a PNG file. It starts with its length and ends with its CRC.
	softwareChunk = "\x00\x00\x00\x12tEXtSoftware\x00derethkit\xC8\x7A\x6A\x73"
)

// IsPicture reports whether a file starts as SavePicture's do: the header, this program's name, and then the pixels.
// An image editor drops that name, or adds chunks of its own.
func IsPicture(start []byte) bool {
	const lengthBytes = 4
	rest, named := bytes.CutPrefix(start[min(pngHeaderBytes, len(start)):], []byte(softwareChunk))
	return named && len(rest) > lengthBytes && bytes.HasPrefix(rest[lengthBytes:], []byte("IDAT"))
}

// SavePicture writes a PNG file and says so.
func SavePicture(cmd *cobra.Command, to userfile.Output, path string, picture image.Image, asJSON bool) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	content := slices.Insert(file.Bytes(), pngHeaderBytes, []byte(softwareChunk)...)
	if err := to.Save(path, content); err != nil {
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
