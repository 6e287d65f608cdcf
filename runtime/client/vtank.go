package client

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// vtankFolder holds the player's files of Virindi Tank. Scripts name them, so nothing outside it is ever read.
type vtankFolder string

// read returns a file's text, and its name with the extension, which may be left out.
func (folder vtankFolder) read(name, extension string) (file, text string, err error) {
	const largest = 4 << 20
	file = strings.Trim(strings.TrimSpace(name), `"`)
	if folder == "" {
		return "", "", errors.New("no folder is set for Virindi Tank's files; name one with --vtank, or in Go with Options.VTankFolder")
	}
	if file == "" {
		return "", "", fmt.Errorf("give the name of a file; %s", folder.listing(extension))
	}
	if !strings.EqualFold(filepath.Ext(file), extension) {
		file += extension
	}
	path, err := userfile.Within(string(folder), file)
	if err != nil {
		return "", "", err
	}
	content, err := userfile.ReadUTF8(path, largest)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("there is no %s; %s", file, folder.listing(extension))
	}
	return file, string(content), err
}

// listing names the files with an extension, for an error message.
func (folder vtankFolder) listing(extension string) string {
	const most = 20
	entries, _ := os.ReadDir(string(folder)) // a folder that is missing has none
	var names []string
	for _, e := range entries {
		if strings.EqualFold(filepath.Ext(e.Name()), extension) {
			names = append(names, e.Name())
		}
	}
	switch {
	case len(names) == 0:
		return fmt.Sprintf("put your %s files in %s", extension, folder)
	case len(names) > most:
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return fmt.Sprintf("%s has %s", folder, strings.Join(names, ", "))
}

func (c *Client) noticeUnsupported(file string, parts []string) {
	for _, part := range parts {
		c.notice("Not supported in %s: %s.", file, part)
	}
}

func vtankAPI() []Entry { return slices.Concat(navAPI(), lootProfileAPI()) }
