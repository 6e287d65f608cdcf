package practice

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// The sounds that the server plays, under the game's numbers.
const (
	soundWound     wire.SoundType = 0x0C // the first of three
	soundHitFlesh  wire.SoundType = 0x30
	soundLifestone wire.SoundType = 0x51
)

const fixtureFlags = wire.DescriptionStuck | wire.DescriptionAttackable // as ACE marks doors and portals

func creatureDesc(name string, flags wire.DescriptionFlags) wire.WeenieDesc {
	return wire.WeenieDesc{
		Name: name, Class: 1, Type: wire.ItemCreature, Flags: flags | wire.DescriptionStuck,
		Usable: wire.UsableNo, UseRadius: 0.5, RadarBehavior: wire.RadarShowAlways,
	}
}

// addDoor adds a door, which is ethereal from when it starts to open until it has finished closing.
func (s *Server) addDoor(name string, v visuals, at space.Position) {
	const shut, swing = wire.StateHasPhysicsBSP | wire.StateIgnoreCollisions | wire.StateReportCollisions, 800 * time.Millisecond
	o := s.add(s.newObject(s.newID(), v, at, shut, wire.WeenieDesc{
		Name: name, Class: 2, Type: wire.ItemMisc, Flags: fixtureFlags | wire.DescriptionDoor, Usable: wire.UsableRemote, UseRadius: 2,
	}))
	o.Physics.Movement = new(stateMotion(motion.NonCombat, doorShut))
	o.onUse = func(*player) {
		switch {
		case o.task.pending():
		case o.Physics.State == shut:
			o.setMotion(stateMotion(motion.NonCombat, doorOpen), false)
			o.setState(shut | wire.StateEthereal)
			o.task = s.after(swing, func() {})
		default:
			o.setMotion(stateMotion(motion.NonCombat, doorShut), false)
			o.task = s.after(swing, func() { o.setState(shut) })
		}
	}
}

func (s *Server) addPortal(name string, v visuals, at, to space.Position) {
	const state = wire.StateLightingOn | wire.StateGravity | wire.StateReportCollisions | wire.StateEthereal
	o := s.add(s.newObject(s.newID(), v, at, state, wire.WeenieDesc{
		Name: name, Class: 3, Type: wire.ItemPortal, Flags: fixtureFlags | wire.DescriptionPortal,
		Usable: wire.UsableRemote, UseRadius: -0.1, RadarBehavior: wire.RadarShowAlways,
	}))
	o.onUse = func(p *player) {
		p.teleport(to)
		p.send(&wire.WeenieError{Code: wire.CodeTeleported})
	}
}

func (s *Server) addLifestone(name string, v visuals, at space.Position) {
	o := s.add(s.newObject(s.newID(), v, at, wire.StateGravity|wire.StateIgnoreCollisions, wire.WeenieDesc{
		Name: name, Class: 4, Type: wire.ItemLifeStone, Flags: fixtureFlags | wire.DescriptionLifeStone,
		Usable: wire.UsableRemote, UseRadius: 2, RadarColor: wire.RadarBlue, RadarBehavior: wire.RadarShowAlways,
	}))
	o.onUse = func(p *player) {
		p.character.home = p.at()
		o.sound(soundLifestone, 1)
		p.sendMessage(wire.ChatMagic, "You will return to this lifestone when you die.")
		p.changeVital(stamina, -p.character.vitals[stamina].current/2)
	}
}

// leaveCorpse adds a corpse that lasts half a minute. Dying takes time, which bounds the number of corpses.
func (o *object) leaveCorpse() {
	const state = wire.StateGravity | wire.StateIgnoreCollisions | wire.StateReportCollisions | wire.StateEthereal
	s := o.server
	corpse := s.add(s.newObject(s.newID(), o.visuals, o.at(), state, wire.WeenieDesc{
		Name: "Corpse of " + o.name(), Class: 21, Type: wire.ItemContainer, Flags: fixtureFlags | wire.DescriptionCorpse | wire.DescriptionOpenable,
		Usable: wire.UsableViewed | wire.UsableRemote, UseRadius: 2,
	}))
	corpse.Physics.Movement = new(stateMotion(motion.NonCombat, dead))
	corpse.fill(o.loot()...)
	corpse.onUse = func(p *player) { p.toggleContainer(corpse) }
	corpse.task = s.after(30*time.Second, func() { s.remove(corpse) })
	for _, p := range s.players {
		p.updateVisibility()
	}
}
