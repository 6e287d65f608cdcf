package wire

import "github.com/derethkit/derethkit/formats/space"

// Sound is the server's order to play a sound from an object's sound table.
type Sound struct {
	Object ObjectID
	Type   SoundType
	Volume float32 // 1 is full
}

func (m *Sound) code(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Type)
	f32(c, &m.Volume)
}

// PlayEffect is the server's order to play a script from an object's script table.
type PlayEffect struct {
	Object    ObjectID
	Type      ScriptType
	Intensity float32 // chooses among the scripts of that type
}

func (m *PlayEffect) code(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Type)
	f32(c, &m.Intensity)
}

// PlayScriptID is the server's order to play a given physics script on an object.
type PlayScriptID struct {
	Object ObjectID
	Script space.ID
}

func (m *PlayScriptID) code(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Script)
}

// AdminEnvirons is the server's order to override the fog, or to play a sound that comes from nowhere.
type AdminEnvirons struct {
	Change EnvironChange
}

func (m *AdminEnvirons) code(c *coder) { u32(c, &m.Change) }

// EnvironChange is a fog, or from [EnvironRoar] up a sound.
type EnvironChange uint32

// The values of [EnvironChange].
const (
	EnvironClear         EnvironChange = 0
	EnvironRedFog        EnvironChange = 1
	EnvironBlueFog       EnvironChange = 2
	EnvironWhiteFog      EnvironChange = 3
	EnvironGreenFog      EnvironChange = 4
	EnvironBlackFog      EnvironChange = 5
	EnvironBlackFog2     EnvironChange = 6
	EnvironRoar          EnvironChange = 0x65
	EnvironBell          EnvironChange = 0x66
	EnvironChant1        EnvironChange = 0x67
	EnvironChant2        EnvironChange = 0x68
	EnvironDarkWhispers1 EnvironChange = 0x69
	EnvironDarkWhispers2 EnvironChange = 0x6A
	EnvironDarkLaugh     EnvironChange = 0x6B
	EnvironDarkWind      EnvironChange = 0x6C
	EnvironDarkSpeech    EnvironChange = 0x6D
	EnvironDrums         EnvironChange = 0x6E
	EnvironGhostSpeak    EnvironChange = 0x6F
	EnvironBreathing     EnvironChange = 0x70
	EnvironHowl          EnvironChange = 0x71
	EnvironLostSouls     EnvironChange = 0x72
	EnvironSqueal        EnvironChange = 0x75
	EnvironThunder1      EnvironChange = 0x76
	EnvironThunder2      EnvironChange = 0x77
	EnvironThunder3      EnvironChange = 0x78
	EnvironThunder4      EnvironChange = 0x79
	EnvironThunder5      EnvironChange = 0x7A
	EnvironThunder6      EnvironChange = 0x7B
)
