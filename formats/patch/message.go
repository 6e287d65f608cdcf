package patch

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/derethkit/derethkit/formats/wire"
)

// File returns the name that messages have for the dat.
func (d Dat) File() wire.DatFile {
	switch d {
	case Cell:
		return wire.CellDat()
	case Highres:
		return wire.HighresDat()
	case Local:
		return wire.LanguageDat()
	}
	return wire.PortalDat()
}

// DatOf is the inverse of [Dat.File].
func DatOf(file wire.DatFile) (dat Dat, known bool) {
	for dat := Portal; dat <= Local; dat++ {
		if dat.File() == file {
			return dat, true
		}
	}
	return 0, false
}

// Message returns a record as ACE sends it, compressed if that makes it smaller. Only the cell dat's have their type.
func (r *Record) Message(dat Dat) *wire.DDDData {
	const version = 3
	m := &wire.DDDData{File: dat.File(), ID: r.ID, Iteration: r.Iteration, Version: version, Data: r.Data}
	if dat == Cell {
		m.Type = wire.CellRecordType(r.ID)
	}
	packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(r.Data))))
	stream := zlib.NewWriter(packed)
	_, _ = stream.Write(r.Data) // a bytes.Buffer takes everything
	_ = stream.Close()
	if packed.Len() < len(r.Data) {
		m.Compressed, m.Data = true, packed.Bytes()
	}
	return m
}

// unpack returns the record in a message. Its error completes a sentence that starts with the record.
func unpack(m *wire.DDDData) ([]byte, error) {
	const sizeBytes = 4
	if !m.Compressed {
		return m.Data, nil // no message is as long as the limit
	}
	if len(m.Data) < sizeBytes {
		return nil, errors.New("is cut short")
	}
	size := int64(binary.LittleEndian.Uint32(m.Data))
	if size > MaxServerRecordBytes {
		return nil, fmt.Errorf("has %d bytes, which is %w of %d MiB", size, ErrLimit, MaxServerRecordBytes>>20)
	}
	stream, err := zlib.NewReader(bytes.NewReader(m.Data[sizeBytes:]))
	if err != nil {
		return nil, fmt.Errorf("cannot be inflated (%w)", err)
	}
	data, err := readExactly(stream, size)
	_, errEnd := io.ReadFull(stream, make([]byte, 1)) // reaching the end checks the checksum
	if err != nil || !errors.Is(errEnd, io.EOF) {
		return nil, fmt.Errorf("is damaged, or does not inflate to the %d bytes that it states", size)
	}
	return data, nil
}
