package record

import "github.com/derethkit/derethkit/formats/space"

// LanguageString is one piece of text.
type LanguageString struct {
	Header
	Value string
}

func (r *LanguageString) code(c *coder) {
	u32(c, &r.ID)
	c.shortText(&r.Value)
}

// StringTable holds the interface's text in one language.
type StringTable struct {
	Header
	Language uint32
	Strings  Table[uint32, TableString]
}

func (r *StringTable) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.Language)
	hashTable(c, &r.Strings, each)
}

// TableString is pieces of text with variables between them.
type TableString struct {
	DataID                     space.ID
	Strings                    []string
	Variables                  []uint32
	IsVarNameTableWorthPacking bool
}

func (s *TableString) code(c *coder) {
	u32(c, &s.DataID)
	list(c, &s.Strings, (*coder).wideText)
	words(c, &s.Variables)
	c.bool8(&s.IsVarNameTableWorthPacking)
}

// LanguageInfo holds a language's number formats and input method settings.
type LanguageInfo struct {
	Header
	Version                                                             int32
	Base, NumDecimalDigits                                              uint16
	LeadingZero                                                         bool
	GroupingSize                                                        uint16
	Numerals, DecimalSeparator, GroupingSeparator, NegativeNumberFormat string
	IsZeroSingular, IsOneSingular, IsNegativeOneSingular                bool
	IsTwoOrMoreSingular, IsNegativeTwoOrLessSingular                    bool
	TreasurePrefixLetters, TreasureMiddleLetters, TreasureSuffixLetters string
	MalePlayerLetters, FemalePlayerLetters                              string
	IMEEnabledSetting                                                   uint32
	SymbolColor, SymbolColorText                                        Color
	SymbolHeight, SymbolTranslucence, SymbolPlacement                   uint32
	CandColorBase, CandColorBorder, CandColorText                       Color
	CompColorInput, CompColorTargetConv, CompColorConverted             Color
	CompColorTargetNotConv, CompColorInputErr                           Color
	CompTranslucence                                                    uint32
	CompColorText                                                       Color
	OtherIME                                                            uint32
	WordWrapOnSpace                                                     int32
	AdditionalSettings                                                  string
	AdditionalFlags                                                     uint32
}

func (r *LanguageInfo) code(c *coder) {
	u32(c, &r.Version)
	u16(c, &r.Base)
	u16(c, &r.NumDecimalDigits)
	c.bool8(&r.LeadingZero)
	u16(c, &r.GroupingSize)
	c.wideTexts(&r.Numerals, &r.DecimalSeparator, &r.GroupingSeparator, &r.NegativeNumberFormat)
	c.bool8(&r.IsZeroSingular, &r.IsOneSingular, &r.IsNegativeOneSingular, &r.IsTwoOrMoreSingular, &r.IsNegativeTwoOrLessSingular)
	c.align()
	c.wideTexts(&r.TreasurePrefixLetters, &r.TreasureMiddleLetters, &r.TreasureSuffixLetters,
		&r.MalePlayerLetters, &r.FemalePlayerLetters)
	u32(c, &r.IMEEnabledSetting)
	u32(c, &r.SymbolColor, &r.SymbolColorText)
	u32(c, &r.SymbolHeight, &r.SymbolTranslucence, &r.SymbolPlacement)
	u32(c, &r.CandColorBase, &r.CandColorBorder, &r.CandColorText, &r.CompColorInput, &r.CompColorTargetConv,
		&r.CompColorConverted, &r.CompColorTargetNotConv, &r.CompColorInputErr)
	u32(c, &r.CompTranslucence)
	u32(c, &r.CompColorText)
	u32(c, &r.OtherIME)
	u32(c, &r.WordWrapOnSpace)
	c.wideText(&r.AdditionalSettings)
	u32(c, &r.AdditionalFlags)
}

// Font is glyphs cut from two images.
type Font struct {
	Header
	MaxCharHeight, MaxCharWidth                                        uint32
	CharDescs                                                          []Glyph
	NumHorizontalBorderPixels, NumVerticalBorderPixels, BaselineOffset uint32
	ForegroundSurfaceDataID, BackgroundSurfaceDataID                   space.ID
}

func (r *Font) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.MaxCharHeight, &r.MaxCharWidth)
	list(c, &r.CharDescs, each)
	u32(c, &r.NumHorizontalBorderPixels, &r.NumVerticalBorderPixels, &r.BaselineOffset)
	u32(c, &r.ForegroundSurfaceDataID, &r.BackgroundSurfaceDataID)
}

// Glyph is where one character lies in a Font's images.
type Glyph struct {
	Unicode, OffsetX, OffsetY                                           uint16
	Width, Height                                                       uint8
	HorizontalOffsetBefore, HorizontalOffsetAfter, VerticalOffsetBefore int8
}

func (g *Glyph) code(c *coder) {
	u16(c, &g.Unicode)
	u16(c, &g.OffsetX)
	u16(c, &g.OffsetY)
	u8(c, &g.Width)
	u8(c, &g.Height)
	u8(c, &g.HorizontalOffsetBefore)
	u8(c, &g.HorizontalOffsetAfter)
	u8(c, &g.VerticalOffsetBefore)
}

// StringKey returns the key that a StringTable has for a symbol, such as ID_Chat_TellToAll.
func StringKey(symbol string) uint32 { return textHash(new(coder).encode1252(symbol)) }
