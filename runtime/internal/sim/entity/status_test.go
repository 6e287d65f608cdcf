package entity

import (
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func testChanges(s *scene) {
	killer := person(other, on(90, 90))
	killer.Weenie.Flags |= wire.DescriptionPlayerKiller
	s.send(killer, monster(thing, on(80, 80)))
	s.wantHeard("+Ann", "+Wolf")

	s.send(s.do(thing, motion.Dead, 1), s.do(thing, motion.Dead, 1))
	s.wantHeard("~Wolf")
	s.send(s.do(thing, motion.Ready, 1), s.do(thing, motion.WalkForward, 1))
	s.wantHeard("~Wolf")

	s.Get(thing).SetState(wire.StateNoDraw, true)
	s.Get(thing).SetState(wire.StateNoDraw, true)
	s.wantHeard("~Wolf")

	s.send(&wire.UpdateString{QualityHeader: wire.QualityHeader{Object: me}, Property: wire.StringName, Value: "Me"})
	s.wantHeard("~Me")
	s.send(&wire.UpdateInt{QualityHeader: wire.QualityHeader{Object: me}, Property: intKillerStatus, Value: statusKiller})
	s.wantHeard("~Me", "~Ann")
	s.send(&wire.ObjectDelete{Object: me})
	s.wantHeard("-Me", "~Ann")
}

func testLeftBehind(s *scene) {
	s.send(monster(thing, on(80, 80)), person(other, on(90, 90)))
	s.teleport(me, spot(twoBlocksOn, 1, 1, 0))
	s.wantHeard("+Wolf", "+Ann", "placed 1", "~Wolf", "~Ann")
	s.play(1)
	s.want(!s.Get(thing).Shown(), "the wolf is shown from two landblocks away")

	s.teleport(other, spot(twoBlocksOn, 2, 2, 0))
	s.wantHeard("~Ann")
	s.want(s.Get(other).Shown(), "a player who followed is not shown")

	s.here = spot(nextBlock, 1, 1, 0)
	s.play(0.1)
	s.wantHeard("~Wolf")
	s.want(s.Get(thing).Shown(), "the wolf is not shown after walking back")
}

func testPlayerHooks(s *scene) {
	player, raised := s.Player(), 0
	player.Animator().SetGait(motion.Gait{Forward: 1, Running: true})
	for range 120 {
		player.Animator().Advance(frame)
		raised += len(player.Animator().Hooks())
		must(0, s.Continue(frame, s.here))
	}
	s.want(raised > 1, "running raised %d hooks", raised)
	s.want(len(player.Hooks()) == raised, "%d of %d hooks were gathered", len(player.Hooks()), raised)
	s.ClearHooks()
	s.want(len(player.Hooks()) == 0, "hooks outlast ClearHooks")
}
