package wire

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// DatFile names a dat in the exchange of iterations.
type DatFile struct {
	Type uint32
	ID   uint32
}

// PortalDat names client_portal.dat.
func PortalDat() DatFile { return DatFile{0, 1} }

// CellDat names client_cell_1.dat.
func CellDat() DatFile { return DatFile{1, 2} }

// LanguageDat names the language dat, such as client_local_English.dat.
func LanguageDat() DatFile { return DatFile{1, 3} }

// HighresDat names client_highres.dat. Its type spells "HiFi".
func HighresDat() DatFile { return DatFile{0x69466948, 1} }

func datFile(c *coder, m *DatFile) { each(c, u32, &m.Type, &m.ID) }

// DDDInterrogation is the server's request for the iterations of the client's dats.
type DDDInterrogation struct {
	Region           uint32
	NameRuleLanguage uint32
	Product          uint32
	Languages        []uint32 // 1 is English
}

func (m *DDDInterrogation) code(c *coder) {
	u32(c, &m.Region)
	u32(c, &m.NameRuleLanguage)
	u32(c, &m.Product)
	list(c, &m.Languages, u32)
}

// DDDInterrogationResponse is the client's answer to [DDDInterrogation].
type DDDInterrogationResponse struct {
	Language    uint32 // 1 is English
	Dats        []DatIterations
	WithoutKeys []DatIterations // ACE ignores it
	Flags       uint32          // ACE ignores it
}

func (m *DDDInterrogationResponse) code(c *coder) {
	u32(c, &m.Language)
	list(c, &m.Dats, datIterations)
	list(c, &m.WithoutKeys, datIterations)
	u32(c, &m.Flags)
}

// DatIterations says which iterations a dat has.
type DatIterations struct {
	File  DatFile
	Total int32
	// Runs lists them: a negative count and the first of a run, or one by itself. They must add up to Total.
	Runs []int32
}

// AllIterations describes a dat that has every iteration from 1 to total.
func AllIterations(file DatFile, total int32) DatIterations {
	if total <= 0 {
		return DatIterations{File: file}
	}
	return DatIterations{file, total, []int32{-total, 1}}
}

func datIterations(c *coder, m *DatIterations) {
	datFile(c, &m.File)
	u32(c, &m.Total)
	var counted int64
	for i := 0; c.err == nil; i++ {
		if c.writing && i == len(m.Runs) || !c.writing && counted >= int64(m.Total) {
			break
		}
		if !c.writing {
			m.Runs = append(m.Runs, 0)
		}
		u32(c, &m.Runs[i])
		if run := int64(m.Runs[i]); run < 0 {
			counted += -run - 1 // the run's first number follows, and counts as one
		} else {
			counted++
		}
	}
	if counted != int64(m.Total) {
		c.fail("the runs hold %d iterations, not %d", counted, m.Total)
	}
}

// DDDBegin is the server's word that the client's dats are old and that it is about to send patches.
type DDDBegin struct {
	Bytes     uint32 // the size of all the patches
	Revisions []DatRevision
}

func (m *DDDBegin) code(c *coder) {
	u32(c, &m.Bytes)
	list(c, &m.Revisions, datRevision)
}

// DatRevision is an iteration that the client lacks.
type DatRevision struct {
	File      DatFile
	Iteration int32
	Download  []space.ID
	Purge     []space.ID
}

func datRevision(c *coder, m *DatRevision) {
	datFile(c, &m.File)
	u32(c, &m.Iteration)
	list(c, &m.Download, u32)
	list(c, &m.Purge, u32)
}

// DDDEnd is the server's word that the dats agree, and the client's acknowledgement.
type DDDEnd struct{}

func (*DDDEnd) code(*coder) {}

// RecordType is the kind of a record, by ACE's DatFileType. Only the cell dat's are named here.
type RecordType uint32

// The types that a client may ask for.
const (
	LandblockRecord RecordType = iota + 1
	LandblockInfoRecord
	RoomRecord
)

// CellRecordType returns the type of a record of the cell dat.
func CellRecordType(id space.ID) RecordType {
	switch block := space.CellID(id).Landblock(); id {
	case block.TerrainID():
		return LandblockRecord
	case block.InfoID():
		return LandblockInfoRecord
	}
	return RoomRecord
}

// DDDData is one record from the server: one that [DDDBegin] announced, or one that was asked for.
type DDDData struct {
	File       DatFile
	Type       RecordType
	ID         space.ID
	Iteration  int32
	Compressed bool   // Data is then the record's size and a zlib stream
	Version    uint32 // 3 from ACE
	Data       []byte
}

func (m *DDDData) code(c *coder) {
	datFile(c, &m.File)
	u32(c, &m.Type)
	u32(c, &m.ID)
	u32(c, &m.Iteration)
	bool8(c, &m.Compressed)
	u32(c, &m.Version)
	const sizeBytes = 4 // the size counts itself
	size := uint32(len(m.Data) + sizeBytes)
	u32(c, &size)
	if c.writing {
		c.data = append(c.data, m.Data...)
	} else if size != sizeBytes {
		m.Data = slices.Clone(c.take(int(size) - sizeBytes))
	}
}

// DDDRequest asks for a record of the cell dat. ACE takes it only in the world, and with patching off may boot the player.
type DDDRequest struct {
	Type RecordType
	ID   space.ID
}

func (m *DDDRequest) code(c *coder) {
	u32(c, &m.Type)
	u32(c, &m.ID)
}
