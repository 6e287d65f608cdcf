package entity

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

const nextBlock, twoBlocksOn = plain + 0x101, plain + 0x200

func testForgetting(s *scene) {
	held, loot := object(thing+1, "Sword", sword, space.Position{}), object(thing+2, "Loot", sword, space.Position{})
	held.Physics.Parent, loot.Weenie.Container = other, 0x7777
	s.send(person(other, on(90, 90)), held, loot, monster(thing, spot(nextBlock, 190, 190, 0)))
	s.play(10)
	s.teleport(other, spot(twoBlocksOn, 1, 1, 0))
	s.play(20)
	s.teleport(other, on(90, 90)) // which starts the count again
	s.play(0.1)
	s.teleport(other, spot(twoBlocksOn, 1, 1, 0))
	s.play(25.5)
	s.wantHeard("+Ann", "+Sword", "+Loot", "+Wolf", "-Loot")
	s.play(1)
	s.wantHeard("-Ann", "-Sword")
	s.want(s.Get(other) == nil && s.Get(thing) != nil, "the wrong ones are left")

	s.send(s.position(me, on(50, 50)))
	s.want(len(s.objects) == 2, "after the player entered a cell, %d objects are kept", len(s.objects))
}

// ACE creates nothing for a player who has not changed cell meanwhile.
func testComingBack(s *scene) {
	s.send(person(other, spot(twoBlocksOn, 1, 1, 0)))
	s.play(40)
	s.send(&wire.Sound{Object: other})
	s.teleport(other, on(90, 90))
	s.play(0.1)
	s.wantHeard("+Ann", "-Ann", "+Ann")
	s.wantAt(other, on(90, 90), 0.02)
}

func testForgettingIndoors(s *scene) {
	const dungeon space.Landblock = 0x99A4
	s.solids.Add(must(s.world.Library.Load(dungeon)))
	s.solids.Add(must(s.world.Library.Load(village)))
	in := func(cell space.CellID) space.Position { return space.Position{Cell: cell} }
	for _, c := range []struct {
		from, to space.CellID
		kept     bool
	}{
		{0x99A40100, 0x99A40100, true},
		{0x99A40100, 0x99A40101, true},
		{0x99A40100, 0x99A4010A, false},
		{0x99A40100, 0x99A40001, false},
		{0x99A40001, 0x99A40100, false},
		{0xA9B40001, 0xA9B40101, true},
		{0xA9B40101, 0xAAB50001, true},
		{0xA9B40101, 0xABB40001, false},
		{0x10100100, 0x10100200, true}, // rooms that nothing is known of
	} {
		s.teleport(me, in(c.from))
		s.send(object(thing, "", 0, in(c.to)))
		for range 30 {
			must(0, s.Step(1, s.here))
		}
		s.want(s.Get(thing) != nil == c.kept, "from %v, keeping what is in %v should be %v", c.from, c.to, c.kept)
	}
}
