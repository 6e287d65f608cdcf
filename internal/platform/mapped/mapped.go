// Package mapped maps files read-only and survives their being cut short underneath.
package mapped

import (
	"errors"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"

	"github.com/derethkit/derethkit/internal/platform/busy"
)

// ErrVanished means that mapped bytes are no longer backed by their file.
var ErrVanished = errors.New("the file was cut short or its disk failed while it was open")

// Bytes is the content of a mapped file.
type Bytes []byte

// Open maps a whole file. The mapping needs no descriptor and no lock.
func Open(path string) (Bytes, error) {
	f, err := busy.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not an ordinary file")
	case info.Size() == 0:
		return nil, nil
	}
	data, err := mmap.Map(f, mmap.RDONLY, 0)
	return Bytes(data), err
}

// Close unmaps the file.
func (b Bytes) Close() error {
	if len(b) == 0 {
		return nil
	}
	m := mmap.MMap(b)
	return m.Unmap()
}

// Guard runs a function that touches mapped bytes, and returns ErrVanished where the process would have crashed.
func Guard(touch func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			if _, isFault := r.(interface{ Addr() uintptr }); !isFault {
				panic(r)
			}
			err = ErrVanished
		}
	}()
	return touch()
}
