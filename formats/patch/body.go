package patch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/derethkit/derethkit/formats/space"
)

// sectionHeader is stored before a section's records. The body is one byte that counts the sections, and then each.
type sectionHeader struct {
	Dat      Dat
	From, To State
	Records  uint32
}

// recordHeader is stored before a record's data.
type recordHeader struct {
	ID        space.ID
	Change    Change
	Iteration int32
	Size      uint32
}

// checker holds a body to the format's rules and limits, header by header, as it is written or read.
type checker struct {
	sections       int
	dat            Dat
	inSection      int
	id             space.ID
	records, bytes int64
}

func (c *checker) section(h sectionHeader) error {
	c.records += int64(h.Records)
	switch {
	case h.Dat > Local || c.sections > 0 && h.Dat <= c.dat:
		return fmt.Errorf("its section for %v is unknown or out of order", h.Dat)
	case h.From.Iteration < 0 || h.To.Iteration < 0:
		return fmt.Errorf("its iterations of the %v dat are below 0", h.Dat)
	case c.records > MaxRecords:
		return fmt.Errorf("it has more than the %d records that a patch may have", MaxRecords)
	}
	c.sections, c.dat, c.inSection = c.sections+1, h.Dat, 0
	return nil
}

func (c *checker) record(h recordHeader) error {
	c.bytes += int64(h.Size)
	switch {
	case c.inSection > 0 && h.ID <= c.id:
		return fmt.Errorf("its %v record %v is out of order", c.dat, h.ID)
	case h.Change < Added || h.Change > Purged || h.Iteration < 0 || h.Size > 0 && !h.Change.HasData() || h.Change == Purged && c.dat != Cell:
		return fmt.Errorf("its %v record %v cannot be %v at iteration %d with %d bytes", c.dat, h.ID, h.Change, h.Iteration, h.Size)
	case c.bytes > MaxBytes:
		return fmt.Errorf("its records have more than the %d MiB that a patch may hold", MaxBytes>>20)
	}
	c.inSection, c.id = c.inSection+1, h.ID
	return nil
}

func writeBody(w io.Writer, p *Patch) error {
	if _, err := w.Write([]byte{uint8(len(p.Sections))}); err != nil {
		return err
	}
	var check checker
	for _, s := range p.Sections {
		header := sectionHeader{s.Dat, s.From, s.To, uint32(len(s.Records))}
		if err := check.section(header); err != nil {
			return err
		}
		if err := binary.Write(w, binary.LittleEndian, header); err != nil {
			return err
		}
		for _, r := range s.Records {
			if err := writeRecord(w, r, &check); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeRecord(w io.Writer, r Record, check *checker) error {
	header := recordHeader{r.ID, r.Change, r.Iteration, uint32(min(len(r.Data), MaxBytes+1))}
	if err := check.record(header); err != nil {
		return err
	}
	if err := binary.Write(w, binary.LittleEndian, header); err != nil {
		return err
	}
	_, err := w.Write(r.Data)
	return err
}

func readBody(r io.Reader) (*Patch, error) {
	var count uint8
	if err := binary.Read(r, binary.LittleEndian, &count); err != nil {
		return nil, err
	}
	var check checker
	p := new(Patch)
	for range count {
		s, err := readSection(r, &check)
		if err != nil {
			return nil, err
		}
		p.Sections = append(p.Sections, s)
	}
	if _, err := io.ReadFull(r, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more after its last record")
	}
	return p, nil
}

func readSection(r io.Reader, check *checker) (Section, error) {
	var header sectionHeader
	if err := binary.Read(r, binary.LittleEndian, &header); err != nil {
		return Section{}, err
	}
	if err := check.section(header); err != nil {
		return Section{}, err
	}
	s := Section{Dat: header.Dat, From: header.From, To: header.To}
	for range header.Records {
		var h recordHeader
		if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
			return s, err
		}
		if err := check.record(h); err != nil {
			return s, err
		}
		data, err := readExactly(r, int64(h.Size))
		if err != nil {
			return s, fmt.Errorf("its %v record %v is cut short (%w)", s.Dat, h.ID, err)
		}
		s.Records = append(s.Records, Record{h.ID, h.Change, h.Iteration, data})
	}
	return s, nil
}

// readExactly trusts a small size. For a large one it takes memory only as the bytes come.
func readExactly(r io.Reader, size int64) ([]byte, error) {
	const trusted = 1 << 20
	if size == 0 {
		return nil, nil
	}
	if size <= trusted {
		data := make([]byte, size)
		_, err := io.ReadFull(r, data)
		return data, err
	}
	var data bytes.Buffer
	_, err := io.CopyN(&data, r, size)
	return data.Bytes(), err
}
