package dat

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/mapped"
)

// MaxRecordSize is the largest record that is read or written, stored or inflated.
const MaxRecordSize = 256 << 20

const linkSize = 4 // each block starts with the offset of the next

// File is an open dat. It is safe for concurrent use until it is closed.
type File struct {
	path    string
	data    []byte
	mapping mapped.Bytes
	header  Header
	kind    Kind
	overlay map[space.ID]Override // nil for the file as it is
}

// Open maps a dat read-only. It takes no lock, so a running game may hold the same file.
func Open(path string) (*File, error) {
	mapping, err := mapped.Open(path)
	if err != nil {
		return nil, systemError(path, err)
	}
	f, err := FromBytes(path, mapping)
	if err != nil {
		return nil, errors.Join(err, mapping.Close())
	}
	f.mapping = mapping
	return f, nil
}

func systemError(path string, err error) *Error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{path, 0, err, fmt.Sprintf("cannot be opened (%v); check the path and its permissions", err)}
}

// FromBytes opens a dat that is already in memory. The name is used in errors.
func FromBytes(name string, data []byte) (*File, error) {
	f := &File{path: name, data: data}
	if err := f.guard(0, f.readHeader); err != nil {
		return nil, err
	}
	return f, nil
}

// Close releases the file. Bytes that were read from it stay valid.
func (f *File) Close() error {
	mapping := f.mapping
	f.data, f.mapping = nil, nil
	return mapping.Close()
}

// Path returns the name under which the file was opened.
func (f *File) Path() string { return f.path }

// Kind says which dat this is, going by its header.
func (f *File) Kind() Kind { return f.kind }

// Header returns a copy of the file's header.
func (f *File) Header() Header { return f.header }

// Read returns a copy of one record's bytes, inflated if it is compressed.
func (f *File) Read(id space.ID) ([]byte, error) {
	entry, err := f.Find(id)
	if err != nil {
		return nil, err
	}
	return f.Append(nil, entry)
}

// Append is Read for an entry that is already known, into a buffer that the caller can reuse.
func (f *File) Append(dst []byte, e Entry) ([]byte, error) {
	if !e.Compressed() {
		return f.AppendStored(dst, e)
	}
	stored, err := f.AppendStored(nil, e)
	if err != nil {
		return dst, err
	}
	inflated, err := inflate(dst, stored)
	if err != nil {
		return dst, f.corrupt(e.ID, "its compressed data is damaged (%v)", err)
	}
	return inflated, nil
}

// AppendStored is Append without the inflating.
func (f *File) AppendStored(dst []byte, e Entry) ([]byte, error) {
	if o, overridden := f.overlay[e.ID]; overridden {
		return append(dst, o.Data...), nil
	}
	if err := f.checkSize(e); err != nil {
		return dst, err
	}
	out := slices.Grow(dst, int(e.Size))[:len(dst)+int(e.Size)]
	if err := f.guard(e.ID, func() error { return f.readChain(out[len(dst):], e.Offset, e.ID) }); err != nil {
		return dst, err
	}
	return out, nil
}

func (f *File) checkSize(e Entry) error {
	if uint64(e.Size) > uint64(min(len(f.data), MaxRecordSize)) {
		return f.corrupt(e.ID, "its size of %d bytes is more than the file holds or a record may be", e.Size)
	}
	return nil
}

// readChain fills dst from the chain that starts at offset. The size decides where it ends, not the links.
func (f *File) readChain(dst []byte, offset uint32, id space.ID) error {
	var landmark uint32 // Brent's cycle detection: the block at the last power of two
	for n := 1; len(dst) > 0; n++ {
		take := min(len(dst), int(f.header.BlockSize)-linkSize)
		block, err := f.block(offset, take, id)
		if err != nil {
			return err
		}
		if offset == landmark {
			return f.corrupt(id, "its chain of blocks loops back to offset 0x%X", offset)
		}
		if n&(n-1) == 0 {
			landmark = offset
		}
		dst = dst[copy(dst, block[linkSize:]):]
		offset = binary.LittleEndian.Uint32(block)
	}
	return nil
}

// block returns a block's link and so many bytes of its payload.
func (f *File) block(offset uint32, payload int, id space.ID) ([]byte, error) {
	end := uint64(offset) + linkSize + uint64(payload)
	switch {
	case offset == 0:
		return nil, f.corrupt(id, "a chain of blocks ends too early")
	case offset < headerEnd || end > uint64(len(f.data)):
		return nil, f.corrupt(id, "a block at offset 0x%X is out of range", offset)
	}
	return f.data[offset:end], nil
}

func (f *File) guard(id space.ID, touch func() error) error {
	err := mapped.Guard(touch)
	if errors.Is(err, mapped.ErrVanished) {
		return &Error{f.path, id, err, err.Error() + "; try again once nothing is writing to it"}
	}
	return err
}

// maxInflation is the most bytes that one byte of a zlib stream can stand for.
const maxInflation = 1032

func inflate(dst, stored []byte) ([]byte, error) {
	if len(stored) < 4 {
		return nil, io.ErrUnexpectedEOF
	}
	size := int64(binary.LittleEndian.Uint32(stored))
	if size > min(MaxRecordSize, maxInflation*int64(len(stored))) {
		return nil, fmt.Errorf("it claims to hold %d bytes", size)
	}
	stream, err := zlib.NewReader(bytes.NewReader(stored[4:]))
	if err != nil {
		return nil, err
	}
	out := slices.Grow(dst, int(size))[:len(dst)+int(size)]
	_, err = io.ReadFull(stream, out[len(dst):])
	var extra int64
	if err == nil {
		extra, err = io.Copy(io.Discard, io.LimitReader(stream, 1)) // reaching the end checks the checksum
	}
	if extra > 0 || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("it does not inflate to the stated %d bytes", size)
	}
	return out, err
}
