package wire

// SetOption is the client's request to store one option. It leaves all other settings alone, and has no answer.
type SetOption struct {
	ActionHeader
	Option Option
	Value  bool
}

func (m *SetOption) code(c *coder) {
	u32(c, &m.Option)
	bool32(c, &m.Value)
}

// SetCharacterOptions is the client's request to store all its options and window settings, which replaces those of
// any other client. ACE ignores it before the first [LoginComplete].
type SetCharacterOptions struct {
	ActionHeader
	Options PlayerOptions
}

func (m *SetCharacterOptions) code(c *coder) {
	if playerOptions(c, &m.Options) {
		c.rest(&m.Options.Gameplay)
	}
}

// Option is the number of a setting that is on or off. It is not its bit in [PlayerOptions].
type Option uint32

// The values of [Option].
const (
	OptionRepeatAttacks     Option = 0x00
	OptionIgnoreAllegiance  Option = 0x01
	OptionIgnoreFellowship  Option = 0x02
	OptionIgnoreTrade       Option = 0x03
	OptionNoWeather         Option = 0x04
	OptionAlwaysDay         Option = 0x05
	OptionAcceptGifts       Option = 0x06
	OptionKeepTargetInView  Option = 0x07
	OptionTooltips          Option = 0x08
	OptionDeceive           Option = 0x09
	OptionRun               Option = 0x0A
	OptionStayInChat        Option = 0x0B
	OptionAdvancedCombat    Option = 0x0C
	OptionAutoTarget        Option = 0x0D
	OptionVividTarget       Option = 0x0E
	OptionShareExperience   Option = 0x0F
	OptionAcceptLootPermits Option = 0x10
	OptionShareLoot         Option = 0x11
	OptionAcceptFellowship  Option = 0x12
	OptionSideBySideVitals  Option = 0x13
	OptionCoordinates       Option = 0x14
	OptionSpellDurations    Option = 0x15
	OptionNoBarrierEffects  Option = 0x16
	OptionDragOpensTrade    Option = 0x17
	OptionAllegianceLogons  Option = 0x18
	OptionCharge            Option = 0x19
	OptionCraftDialog       Option = 0x1A
	OptionHearAllegiance    Option = 0x1B
	OptionShowBirth         Option = 0x1C
	OptionShowAge           Option = 0x1D
	OptionShowChessRank     Option = 0x1E
	OptionShowFishing       Option = 0x1F
	OptionShowDeaths        Option = 0x20
	OptionTimestamps        Option = 0x21
	OptionSalvageSeveral    Option = 0x22
	OptionHearGeneral       Option = 0x23
	OptionHearTrade         Option = 0x24
	OptionHearLFG           Option = 0x25
	OptionHearRoleplay      Option = 0x26
	OptionAppearOffline     Option = 0x27
	OptionShowTitleCount    Option = 0x28
	OptionPreferMainPack    Option = 0x29
	OptionLeadTargets       Option = 0x2A
	OptionFastMissiles      Option = 0x2B
	OptionFilterLanguage    Option = 0x2C
	OptionConfirmRares      Option = 0x2D
	OptionHearSociety       Option = 0x2E
	OptionShowHelm          Option = 0x2F
	OptionNoFog             Option = 0x30
	OptionMouseTurning      Option = 0x31
	OptionShowCloak         Option = 0x32
	OptionLockWindows       Option = 0x33
	OptionHearPKDeaths      Option = 0x34
)

// The two words of options that a new character has.
const (
	DefaultOptions     = 0x50C4A54A
	DefaultMoreOptions = 0x00948700
)

// optionBits has each option's bit, with those of MoreOptions in the high half.
var optionBits = [...]uint64{
	OptionRepeatAttacks:     0x2,
	OptionIgnoreAllegiance:  0x4,
	OptionIgnoreFellowship:  0x8,
	OptionIgnoreTrade:       0x20000,
	OptionNoWeather:         0x10000,
	OptionAlwaysDay:         0x1 << 32,
	OptionAcceptGifts:       0x40,
	OptionKeepTargetInView:  0x80,
	OptionTooltips:          0x100,
	OptionDeceive:           0x200,
	OptionRun:               0x400,
	OptionStayInChat:        0x800,
	OptionAdvancedCombat:    0x1000,
	OptionAutoTarget:        0x2000,
	OptionVividTarget:       0x8000,
	OptionShareExperience:   0x40000,
	OptionAcceptLootPermits: 0x80000,
	OptionShareLoot:         0x100000,
	OptionAcceptFellowship:  0x20000000,
	OptionSideBySideVitals:  0x200000,
	OptionCoordinates:       0x400000,
	OptionSpellDurations:    0x800000,
	OptionNoBarrierEffects:  0x2000000,
	OptionDragOpensTrade:    0x4000000,
	OptionAllegianceLogons:  0x8000000,
	OptionCharge:            0x10000000,
	OptionCraftDialog:       0x80000000,
	OptionHearAllegiance:    0x40000000,
	OptionShowBirth:         0x2 << 32,
	OptionShowAge:           0x20 << 32,
	OptionShowChessRank:     0x4 << 32,
	OptionShowFishing:       0x8 << 32,
	OptionShowDeaths:        0x10 << 32,
	OptionTimestamps:        0x40 << 32,
	OptionSalvageSeveral:    0x80 << 32,
	OptionHearGeneral:       0x100 << 32,
	OptionHearTrade:         0x200 << 32,
	OptionHearLFG:           0x400 << 32,
	OptionHearRoleplay:      0x800 << 32,
	OptionAppearOffline:     0x1000 << 32,
	OptionShowTitleCount:    0x2000 << 32,
	OptionPreferMainPack:    0x4000 << 32,
	OptionLeadTargets:       0x8000 << 32,
	OptionFastMissiles:      0x10000 << 32,
	OptionFilterLanguage:    0x20000 << 32,
	OptionConfirmRares:      0x40000 << 32,
	OptionHearSociety:       0x80000 << 32,
	OptionShowHelm:          0x100000 << 32,
	OptionNoFog:             0x200000 << 32,
	OptionMouseTurning:      0x400000 << 32,
	OptionShowCloak:         0x800000 << 32,
	OptionLockWindows:       0x1000000 << 32,
	OptionHearPKDeaths:      0x2000000 << 32,
}

func (o Option) bit() uint64 {
	if o >= Option(len(optionBits)) {
		return 0
	}
	return optionBits[o]
}

// Has reports whether an option is on. An unknown one is off.
func (m *PlayerOptions) Has(o Option) bool {
	return (uint64(m.MoreOptions)<<32|uint64(m.Options))&o.bit() != 0
}

// Set turns an option on or off, as a [SetOption] does on the server. An unknown one changes nothing.
func (m *PlayerOptions) Set(o Option, on bool) {
	low, high := uint32(o.bit()), uint32(o.bit()>>32)
	m.Options = m.Options&^low | bitIf(on, low)
	m.MoreOptions = m.MoreOptions&^high | bitIf(on, high)
}
