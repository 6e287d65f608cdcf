package record

import "github.com/derethkit/derethkit/formats/space"

// EnumMapper names the values of an enum.
type EnumMapper struct {
	Header
	BaseEnumMap   space.ID
	IDToStringMap Table[uint32, string]
}

func (r *EnumMapper) code(c *coder) {
	u32(c, &r.ID, &r.BaseEnumMap)
	hashTable(c, &r.IDToStringMap, (*coder).shortText)
}

// EnumTables ties the values of an enum to numbers and to names. The numbers need not be ids of records.
type EnumTables struct {
	ClientEnumToID   Table[uint32, uint32]
	ClientEnumToName Table[uint32, string]
	ServerEnumToID   Table[uint32, uint32]
	ServerEnumToName Table[uint32, string]
}

func (t *EnumTables) codeTables(c *coder) {
	hashTable(c, &t.ClientEnumToID, word32)
	hashTable(c, &t.ClientEnumToName, (*coder).shortText)
	hashTable(c, &t.ServerEnumToID, word32)
	hashTable(c, &t.ServerEnumToName, (*coder).shortText)
}

// EnumIDMap finds ids by the values of an enum.
type EnumIDMap struct {
	Header
	EnumTables
}

func (r *EnumIDMap) code(c *coder) {
	u32(c, &r.ID)
	r.codeTables(c)
}

// DualEnumIDMap is an EnumIDMap that the game also reads backwards.
type DualEnumIDMap struct {
	Header
	EnumTables
}

func (r *DualEnumIDMap) code(c *coder) {
	u32(c, &r.ID)
	r.codeTables(c)
}

// The maps and tables that the game finds by a fixed id.
const (
	TitleSymbolsID     space.ID = 0x22000041 // an EnumMapper
	TitleStringsID     space.ID = 0x2300000E // a StringTable of the language dat
	MasterMapID        space.ID = 0x25000000 // the EnumIDMap that the portal dat's header usually names
	MaterialNamesID    space.ID = 0x27000000 // a DualEnumIDMap
	ComponentClassesID space.ID = 0x27000002 // a DualEnumIDMap
)

// The keys of the master map under which it names an EnumIDMap of images.
const (
	MapCursors          = 6
	MapItemBackgrounds  = 0x10000004
	MapEffectTiles      = 0x10000005
	MapSpellBackgrounds = 0x10000006
	MapSpellTiles       = 0x10000007
)
