package patch

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/derethkit/derethkit/internal/platform/busy"
)

// Format is the newest version of the file, which is the one that is written.
const Format = 1

// Extension ends the name of a patch file.
const Extension = ".acpatch"

// The limits of a patch.
const (
	MaxRecords = 1 << 20
	MaxBytes   = 1 << 30 // of all its records together, before compression
)

// The ways in which reading fails. Test for them with errors.Is.
var (
	ErrNotPatch = errors.New("not a patch file")
	ErrDamaged  = errors.New("damaged")
	ErrNewer    = errors.New("newer format")
)

const (
	signature    = "ACPATCH\x1A"
	headerSize   = len(signature) + 4
	checksumSize = sha256.Size
	windowSize   = 8 << 20
	maxFileSize  = MaxBytes + MaxBytes/16 // what does not compress grows a little
)

// HasExtension reports whether a file is named as a patch is, in any letter case.
func HasExtension(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// HasSignature reports whether a file starts as a patch does.
func HasSignature(start []byte) bool { return bytes.HasPrefix(start, []byte(signature)) }

// Encode returns a patch as a file.
func (p *Patch) Encode() ([]byte, error) {
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(signature), Format))
	body, err := zstd.NewWriter(file, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(windowSize), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(writeBody(body, p), body.Close()); err != nil {
		return nil, err
	}
	checksum := sha256.Sum256(file.Bytes())
	return append(file.Bytes(), checksum[:]...), nil
}

// Decode reads a file's bytes. Its error completes a sentence that starts with the file's name.
func Decode(file []byte) (*Patch, error) {
	if !HasSignature(file) {
		return nil, fmt.Errorf("is %w; give one that 'acdat patch' wrote, and unpack it first if it came in an archive", ErrNotPatch)
	}
	if len(file) < headerSize+checksumSize {
		return nil, damaged(errors.New("it is cut short"))
	}
	end := len(file) - checksumSize
	if sha256.Sum256(file[:end]) != [checksumSize]byte(file[end:]) {
		return nil, damaged(errors.New("it fails its checksum, so it was cut short or altered"))
	}
	switch format := binary.LittleEndian.Uint32(file[len(signature):]); {
	case format > Format:
		return nil, fmt.Errorf("has the %w %d, and this version reads up to format %d; upgrade derethkit", ErrNewer, format, Format)
	case format == 0:
		return nil, damaged(errors.New("there is no format 0"))
	}
	body, err := zstd.NewReader(bytes.NewReader(file[headerSize:end]), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(windowSize))
	if err != nil {
		return nil, err
	}
	defer body.Close()
	p, err := readBody(body)
	if err != nil {
		return nil, damaged(err)
	}
	return p, nil
}

func damaged(why error) error { return fmt.Errorf("is %w: %w; fetch it again", ErrDamaged, why) }

// File is a patch that was read from disk.
type File struct {
	*Patch
	Path     string
	Format   int
	Size     int64
	Checksum string // in hexadecimal
}

// Open reads a patch file whole.
func Open(path string) (*File, error) {
	content, err := readTail(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	p, err := Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	format := binary.LittleEndian.Uint32(content[len(signature):])
	return &File{p, path, int(format), int64(len(content)), hex.EncodeToString(content[len(content)-checksumSize:])}, nil
}

// ReadChecksum returns the checksum that a patch file states, which identifies it, and reads nothing else.
func ReadChecksum(path string) (string, error) {
	checksum, err := readTail(path, checksumSize)
	return hex.EncodeToString(checksum), err
}

// readTail returns up to so many bytes from the end of a file.
func readTail(path string, most int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, cannotRead(path, err)
	case !info.Mode().IsRegular(): // opening a pipe would hang
		return nil, fmt.Errorf("%s is %w, nor any plain file", path, ErrNotPatch)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s is %w, since it is larger than one may be", path, ErrNotPatch)
	}
	file, err := busy.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer func() { _ = file.Close() }() // nothing was written

	size, err := file.Seek(0, io.SeekEnd) // another file may have taken the name meanwhile
	if err != nil {
		return nil, cannotRead(path, err)
	}
	tail := make([]byte, min(size, most))
	if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
		return nil, cannotRead(path, err)
	}
	return tail, nil
}

func cannotRead(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("the patch %s cannot be read (%w); check its path and its permissions", path, err)
}
