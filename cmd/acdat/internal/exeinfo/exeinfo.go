// Package exeinfo reads the identity of a Windows executable and of its symbol file.
package exeinfo

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/derethkit/derethkit/internal/platform/mapped"
)

// The kinds of file.
const (
	KindPE  = "pe"
	KindPDB = "pdb"
)

// Info identifies one build.
type Info struct {
	File string
	Kind string
	Time time.Time // of linking; a reproducible build has a hash here
	// GUID and Age tie an executable to its PDB. GUID is empty if an executable names none.
	GUID    string `field:"optional"`
	Age     uint32 `field:"optional"`
	PDBPath string `field:"optional"`
	Build   string `field:"optional"` // the client's name, if it is a known one
}

const (
	september2013GUID  = "9e847e2f-777c-4bd9-886c-22256bb87f32"
	september2013Build = "the September 2013 client (v11.4186)"
)

// Open identifies a PE or PDB file by its content.
func Open(path string) (Info, error) {
	data, err := mapped.Open(path)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return Info{}, fmt.Errorf("%s cannot be opened (%w); give the path of acclient.exe or of a .pdb", path, err)
	}
	defer func() { _ = data.Close() }()
	var info Info
	err = mapped.Guard(func() (err error) {
		info, err = parse(data)
		return err
	})
	if err != nil {
		return Info{}, fmt.Errorf("%s: %w; give an intact acclient.exe or .pdb", path, err)
	}
	info.File = path
	return info, nil
}

func parse(data []byte) (info Info, err error) {
	switch {
	case bytes.HasPrefix(data, []byte("MZ")):
		info, err = parsePE(data)
	case bytes.HasPrefix(data, []byte(pdbMagic)):
		info, err = parsePDB(data)
	case bytes.HasPrefix(data, []byte("Microsoft C/C++ program database")):
		err = errors.New("this PDB has the old 2.00 format, which holds no GUID")
	default:
		err = errors.New("this is neither a Windows executable nor a PDB")
	}
	if info.GUID == september2013GUID {
		info.Build = september2013Build
	}
	return info, err
}

// Match reports whether an executable and a PDB, given in either order, come from the same link.
func Match(a, b Info) (bool, error) {
	if a.Kind == b.Kind {
		return false, fmt.Errorf("%s and %s are the same kind of file; give one executable and one PDB", a.File, b.File)
	}
	return a.GUID == b.GUID && a.Age == b.Age, nil
}

// reader reads little-endian numbers at offsets. Beyond the end it gives zeros and remembers that it did.
type reader struct {
	data      []byte
	truncated bool
}

func (r *reader) bytes(offset, n uint64) []byte {
	if size := uint64(len(r.data)); offset > size || n > size-offset {
		r.truncated = true
		return nil
	}
	return r.data[offset : offset+n]
}

func (r *reader) number(offset, size uint64) uint64 {
	var b [8]byte
	copy(b[:], r.bytes(offset, size))
	return binary.LittleEndian.Uint64(b[:])
}

func (r *reader) u16(offset uint64) uint64 { return r.number(offset, 2) }
func (r *reader) u32(offset uint64) uint64 { return r.number(offset, 4) }

func (r *reader) time(offset uint64) time.Time { return time.Unix(int64(r.u32(offset)), 0).UTC() }

func (r *reader) guid(at uint64) string {
	return fmt.Sprintf("%08x-%04x-%04x-%x-%x", r.u32(at), r.u16(at+4), r.u16(at+6), r.bytes(at+8, 2), r.bytes(at+10, 6))
}
