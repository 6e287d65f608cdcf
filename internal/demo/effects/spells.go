package effects

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The script types of spells, under the game's numbers.
const (
	explode       record.ScriptType = 0x05
	AttributeUp   record.ScriptType = 0x06
	AttributeDown record.ScriptType = 0x07
	SkillUp       record.ScriptType = 0x16
	HealthUp      record.ScriptType = 0x1F
	ShieldUp      record.ScriptType = 0x37
	EnchantUp     record.ScriptType = 0x39
	Fizzle        record.ScriptType = 0x51
)

func addScript(lib *library.Library, table *record.PhysicsScriptTable, occasion record.ScriptType, hooks ...record.Hook) {
	table.ScriptTable = append(table.ScriptTable, record.Entry[record.ScriptType, []record.ScriptChoice]{
		Key: occasion, Value: []record.ScriptChoice{{Mod: 1, ScriptID: Script(lib, hooks...)}},
	})
}

// shower returns the hook for sparks that rise, or fall, round a body from a height.
func shower(lib *library.Library, rgb uint32, height, speed float32) record.Hook {
	e := Rising(Spark(lib, 0xFFFFFF, rgb, 0.3), 0.04, 1.2, speed, 0.6)
	e.TotalSeconds, e.MinOffset = 1.2, 0.4
	return Emit(lib.Add(e), shape.V(0, 0, height))
}

// addDebuff is for a body that is a fraction of the human height.
func addDebuff(lib *library.Library, table *record.PhysicsScriptTable, share float32) {
	addScript(lib, table, AttributeDown, shower(lib, 0xC02040, 1.9*share, -1.3*share), addChime(lib, 330, 233))
}

func addSpellEffects(lib *library.Library, table *record.PhysicsScriptTable) {
	chime := addChime(lib, 587, 880)
	addScript(lib, table, AttributeUp, shower(lib, 0xFF6030, 0.1, 1.4), chime)
	addScript(lib, table, SkillUp, shower(lib, 0xFFD830, 0.1, 1.4), chime)
	addScript(lib, table, ShieldUp, shower(lib, 0x90A0B8, 0.1, 1.4), chime)
	addScript(lib, table, EnchantUp, shower(lib, 0xFF4080, 0.9, 0.5), chime)
	addDebuff(lib, table, 1)
	smoke := lib.Add(Burst(Puff(lib, 0x787078, 0.35), 14, 1.1, 0.6, -0.8))
	addScript(lib, table, Fizzle, Emit(smoke, shape.V(0, 0.5, 1.3)), record.Hook{HookType: record.HookSound, ID: addSweep(lib, 700, 120, 0.45)})
}

// AddBoltScripts writes the script table of a war bolt, which flares as it starts and bursts where it hits.
func AddBoltScripts(lib *library.Library, ember space.ID) space.ID {
	table := &record.PhysicsScriptTable{}
	sound := func(from, to float32) record.Hook {
		return record.Hook{HookType: record.HookSound, ID: addSweep(lib, from, to, 0.4)}
	}
	addScript(lib, table, Launch, Emit(lib.Add(Burst(ember, 8, 0.3, 1.5, 0)), shape.Vec{}), sound(160, 420))
	addScript(lib, table, explode, Emit(lib.Add(Burst(ember, 40, 0.7, 3, 3)), shape.Vec{}), sound(140, 40))
	return lib.Add(table)
}
