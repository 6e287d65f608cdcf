package practice

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

func TestEveryUseGetsOneUseDone(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	random, uses := rand.New(rand.NewPCG(3, 4)), 0
	use := func(name string) wire.Message {
		id, _, _ := r.Find(name) // 0 for what is not there
		return &wire.Use{Object: id}
	}
	standAt := func(x, y float32) wire.Message {
		return &wire.AutonomousPosition{Position: inVillage(x, y, 0), Contact: true}
	}
	wolf, _ := r.find(Wolf)
	messages := []wire.Message{
		use(Door), use(Door), use(Lifestone), use(DungeonPortal), use(Carter), use(Wolf), use("Nothing"), use("Wren"),
		standAt(91, 109), standAt(91, 100), standAt(96, 96), standAt(100, 106), &wire.MoveToState{Position: inVillage(96, 100, 0)},
		&wire.LoginComplete{}, &wire.LoginComplete{}, &wire.Talk{Text: "@tele inn"}, &wire.Suicide{}, &wire.CancelAttack{},
		&wire.ChangeCombatMode{Mode: wire.ModeMelee}, &wire.TargetedMeleeAttack{Target: wolf, Height: wire.AttackLow},
	}
	for range 2000 {
		m := messages[random.IntN(len(messages))]
		if _, ok := m.(*wire.Use); ok {
			uses++
		}
		b.send(m)
		r.run(Tick * time.Duration(random.IntN(8)))
	}
	r.run(moveTimeout + time.Second)
	equal(t, "the number of UseDones", len(all[*wire.UseDone](b)), uses)

	b.ask(use(Door), &wire.CharacterLogOff{})
	b.send(use(Door))
	r.run(logOffTime)
	equal(t, "the number of UseDones around logging off", len(all[*wire.UseDone](b)), 2)
}

func TestAUseFromAfarEndsWithoutAnError(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	door, _ := r.find(Door)
	start := r.clock
	equal(t, "the code", await[*wire.UseDone](b.ask(&wire.Use{Object: door})).Code, wire.CodeNone)
	equal(t, "the wait", (r.clock - start).Round(time.Second), moveTimeout)
	equal(t, "the door's changes", len(about[*wire.SetState](b, door)), 0)
}
