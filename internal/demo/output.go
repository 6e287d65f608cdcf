package demo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// demoSignature starts the header of a demo dat, where the game's dats have a version string. A hash of the file
// follows it, which shows whether the dat has been patched since.
const demoSignature = "derethkit demo world\x00"

const hashSize = 8

// output is four dats being written.
type output struct {
	folder  *userfile.Folder
	files   map[dat.Kind]*os.File
	writers map[dat.Kind]*dat.Writer
}

func newOutput(dir string, overwrite bool) (*output, error) {
	if err := refuseOtherDats(dir, overwrite); err != nil {
		return nil, err
	}
	folder, err := userfile.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	out := &output{folder: folder, files: map[dat.Kind]*os.File{}, writers: map[dat.Kind]*dat.Writer{}}
	for _, kind := range dat.Kinds() {
		file, err := folder.Create(kind.FileName())
		if err != nil {
			out.discard()
			return nil, fmt.Errorf("cannot write the demo world: %w", err)
		}
		header := dat.NewHeader(kind)
		copy(header.Preamble[:], demoSignature)
		if kind == dat.Portal {
			header.MasterMapID = uint32(record.MasterMapID)
		}
		out.files[kind], out.writers[kind] = file, dat.NewWriter(file, header)
	}
	return out, nil
}

// refuseOtherDats ignores letter case, as the game's installs and our readers do.
func refuseOtherDats(dir string, overwrite bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot write the demo world: %w; choose another folder", err)
	}
	for _, entry := range entries {
		if !slices.ContainsFunc(dat.Kinds(), func(k dat.Kind) bool { return strings.EqualFold(entry.Name(), k.FileName()) }) {
			continue
		}
		if err := checkReplaceable(filepath.Join(dir, entry.Name()), overwrite); err != nil {
			return err
		}
	}
	return nil
}

func checkReplaceable(path string, overwrite bool) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; choose another folder", err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	start := make([]byte, len(demoSignature)+hashSize)
	if _, err := io.ReadFull(file, start); err != nil || !bytes.HasPrefix(start, []byte(demoSignature)) {
		return fmt.Errorf("%s is not part of a demo world and will not be overwritten: choose another folder", path)
	}
	if overwrite {
		return nil
	}
	if hash, err := hashOf(file); err != nil || !bytes.Equal(hash, start[len(demoSignature):]) {
		return fmt.Errorf("%s may have been patched since it was generated, and is left alone; "+
			"choose another folder, or replace it with 'acdat demo --overwrite'", path)
	}
	return nil
}

// hashOf hashes everything after the signature and the stored hash.
func hashOf(file *os.File) ([]byte, error) {
	hash := xxh3.New()
	_, err := io.Copy(hash, io.NewSectionReader(file, int64(len(demoSignature)+hashSize), math.MaxUint32))
	return hash.Sum(nil), err
}

// publish finishes all four dats before it puts any in place.
func (o *output) publish() error {
	for _, kind := range dat.Kinds() {
		if err := o.finish(kind); err != nil {
			return fmt.Errorf("cannot finish the demo world's %s: %w", kind.FileName(), err)
		}
	}
	return o.folder.Commit()
}

func (o *output) finish(kind dat.Kind) error {
	if err := o.writers[kind].Close(); err != nil {
		return err
	}
	hash, err := hashOf(o.files[kind])
	if err == nil {
		_, err = o.files[kind].WriteAt(hash, int64(len(demoSignature)))
	}
	return err
}

// discard removes whatever has not been published.
func (o *output) discard() { o.folder.Discard() }
