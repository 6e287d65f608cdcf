package demo

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/derethkit/derethkit/formats/dat"
)

// mark starts the header of a demo dat, where the game's own have a version string.
const mark = "derethkit demo world\x00"

// output is four dats being written under temporary names.
type output struct {
	dir     string
	files   map[dat.Kind]*os.File
	writers map[dat.Kind]*dat.Writer
}

func stage(dir string) (*output, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make a folder for the demo world: %w", err)
	}
	if err := refuseOtherDats(dir); err != nil {
		return nil, err
	}
	out := &output{dir: dir, files: map[dat.Kind]*os.File{}, writers: map[dat.Kind]*dat.Writer{}}
	for _, kind := range dat.Kinds() {
		// The name is fixed, so the next run reuses whatever a killed one left.
		file, err := os.Create(filepath.Join(dir, kind.FileName()+".partial"))
		if err != nil {
			out.discard()
			return nil, fmt.Errorf("cannot write the demo world: %w", err)
		}
		header := dat.NewHeader(kind)
		copy(header.Preamble[:], mark)
		out.files[kind], out.writers[kind] = file, dat.NewWriter(file, header)
	}
	return out, nil
}

// refuseOtherDats ignores letter case, as the game's installs and our readers do.
func refuseOtherDats(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot write the demo world: %w", err)
	}
	for _, entry := range entries {
		isDat := slices.ContainsFunc(dat.Kinds(), func(k dat.Kind) bool { return strings.EqualFold(entry.Name(), k.FileName()) })
		if path := filepath.Join(dir, entry.Name()); isDat && !isDemo(path) {
			return fmt.Errorf("%s is not part of a demo world and will not be overwritten: choose another folder", path)
		}
	}
	return nil
}

func isDemo(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, len(mark))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == mark
}

// publish finishes all four dats before it renames any.
func (o *output) publish() error {
	for _, kind := range dat.Kinds() {
		if err := cmp.Or(o.writers[kind].Close(), o.files[kind].Close()); err != nil {
			return fmt.Errorf("finishing %s: %w", filepath.Join(o.dir, kind.FileName()), err)
		}
	}
	for _, kind := range dat.Kinds() {
		if err := robustio.Rename(o.files[kind].Name(), filepath.Join(o.dir, kind.FileName())); err != nil {
			return fmt.Errorf("cannot put the demo world in place; close any program that has it open: %w", err)
		}
		delete(o.files, kind)
	}
	return nil
}

// discard removes whatever has not been published.
func (o *output) discard() {
	for _, file := range o.files {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
}
