package datpack

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
)

// checkOutput refuses a folder in which writing would harm the source, lose dats unasked or mix two sets.
func (p *Patch) checkOutput(dir string, names []string) error {
	out, err := os.Stat(dir)
	if err != nil {
		return nil // it is yet to be made, and making it says what is wrong
	}
	if !out.IsDir() {
		return fmt.Errorf("%s is a file; give a folder with --out", dir)
	}
	isSource := func(path string, candidate fs.FileInfo) bool {
		source, err := os.Stat(path)
		return err == nil && os.SameFile(source, candidate)
	}
	if isSource(p.source.Dir(), out) {
		return fmt.Errorf("%s holds the source dats, which pack never changes; choose another folder with --out", dir)
	}
	listing, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		path := filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		switch {
		case !strings.EqualFold(filepath.Ext(path), ".dat"):
		case err == nil && slices.ContainsFunc(p.source.Files(), func(f *dat.File) bool { return isSource(f.Path(), info) }):
			return fmt.Errorf("%s is one of the source dats, which pack never changes; choose another folder with --out", path)
		case !p.options.Overwrite:
			return fmt.Errorf("%s already exists; choose another folder, or replace its dats with --overwrite", path)
		case !slices.Contains(names, entry.Name()) || entry.IsDir():
			return fmt.Errorf("%s would be left among the new dats; remove it or choose another folder", path)
		}
	}
	return nil
}
