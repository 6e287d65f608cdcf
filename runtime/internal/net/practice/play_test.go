package practice

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

func TestChatAndCommands(t *testing.T) {
	r := newTestServer(t, Config{})
	other, b := r.play("Bram"), r.play("Wren")
	b.ask(&wire.Talk{Text: "café\x1b[2J"}, &wire.Emote{Text: "nods."}, &wire.Tell{Text: "psst", Target: " bram"}, &wire.Tell{Target: "Nobody"})
	b.want("HearSpeech HearEmote ServerMessage WeenieError")
	other.want("HearSpeech HearEmote HearTell")
	equal(t, "the speech", await[*wire.HearSpeech](other).Text, "caf??[2J")
	for command, want := range map[string]string{
		"@help": "@loc", "@loc": "0xA9B40025 [96.0", "@tele nowhere": "dungeon", "@fog 7": "1 to 6", "@fly": "Unknown command: fly",
	} {
		if got := await[*wire.ServerMessage](b.ask(&wire.Talk{Text: command})).Text; !strings.Contains(got, want) {
			t.Errorf("%s is answered with %q", command, got)
		}
	}
	b.ask(&wire.Talk{Text: "@fog 2"})
	equal(t, "the fog", await[*wire.AdminEnvirons](other).Change, wire.EnvironBlueFog)
	b.ask(&wire.Talk{Text: "@tele 0x01010001 [5 5 5] 1 0 0 0"}, &wire.Talk{Text: "far away"})
	equal(t, "an unbaked cell", about[*wire.UpdatePosition](b, b.id)[0].Position.Cell, 0x01010001)
	equal(t, "what is heard from afar", len(all[*wire.HearSpeech](other)), 0)
}

func TestTheDoor(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	door, _ := r.find(Door)
	use := &wire.Use{Object: door}
	order := about[*wire.UpdateMotion](b.ask(use), b.id)[0].Movement
	if order.Type != wire.MovementMoveToObject || order.Target != door || order.RunRate != 0 || order.Parameters.Distance != 2 {
		t.Errorf("a use from afar gives %+v", order)
	}
	b.ask(&wire.MoveToState{Position: inVillage(91, 109, 270)}).want("UpdateMotion UpdatePosition UseDone")

	b.stand(inVillage(96, 109, 270)).ask(use).stand(inVillage(91, 109, 270)).want("UseDone UpdatePosition UpdateMotion SetState")
	equal(t, "the open door's state", await[*wire.SetState](b).State, 0x1001C)
	r.run(time.Second)
	b.ask(use).want("UpdateMotion UseDone UpdateMotion")
	equal(t, "the order from near", about[*wire.UpdateMotion](b, b.id)[0].Movement.Type, wire.MovementTurnToObject)
	equal(t, "the shut door's state", await[*wire.SetState](b).State, 0x10018)
}

func TestTheDemosDoorFillsTheDoorwayAndIsEtherealWhileOpen(t *testing.T) {
	r := newTestServer(t, Config{})
	_, at := r.find(Door)
	shape, err := r.world.Library.Shape(doorSetup)
	must(t, err)
	must(t, r.solids.Around(at, 10, func(w *physics.World) error {
		solid, err := w.AddSolid(physics.SolidOptions{Shape: shape, At: at})
		must(t, err)
		for _, open := range []bool{false, true} {
			solid.SetEthereal(open)
			body, err := physics.Place(w, physics.Human(), inVillage(91, 109, 270))
			must(t, err)
			body, _, err = physics.Sweep(w, body, physics.Toward(body.Position, inVillage(87, 109, 0)))
			must(t, err)
			equal(t, "being indoors", body.Cell.Indoors(), open)
		}
		return nil
	}))

	const etherealHook = 6
	table, err := motion.LoadTable(r.world.Cache, r.object(firstDynamicID+1).visuals.motions)
	must(t, err)
	a := motion.NewAnimator(table)
	for _, c := range []struct {
		command  motion.Command
		early    bool
		ethereal bool
	}{{doorOpen, true, true}, {doorShut, false, false}} {
		a.Do(c.command, 1)
		var hooks int
		for frame := range 60 {
			a.Advance(1.0 / 30)
			for _, hook := range a.Hooks() {
				if hook.HookType == etherealHook {
					hooks++
					equal(t, "early and ethereal", [2]bool{frame < 5, hook.On}, [2]bool{c.early, c.ethereal})
				}
			}
		}
		equal(t, "the number of hooks", hooks, 1)
	}
}

func TestPortalsLeadBothWays(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	down, mouth := r.find(DungeonPortal)
	equal(t, "the order", about[*wire.UpdateMotion](b.ask(&wire.Use{Object: down}), b.id)[0].Movement.Type, wire.MovementMoveToPosition)
	b.stand(mouth).want("WeenieError UseDone UpdatePosition PlayerTeleport UpdatePosition SetState UpdatePosition")
	_, at := r.find("Wren")
	equal(t, "the cell", at.Cell, dungeonCell)
	equal(t, "what is there", await[*wire.ObjectCreate](b).Weenie.Name, VillagePortal)

	at.Origin[0] = 145.5 // right through it
	b.ask(&wire.LoginComplete{}).stand(at).want("WeenieError UpdatePosition PlayerTeleport UpdatePosition SetState UpdatePosition")
	_, at = r.find("Wren")
	equal(t, "the landblock", at.Cell.Landblock(), villageBlock)
}

func (b *bot) fight(name string, power float32) wire.ObjectID {
	id, at := b.r.find(name)
	start := at
	start.Origin[1] -= 10
	b.stand(start)
	b.ask(&wire.ChangeCombatMode{Mode: wire.ModeMelee}, &wire.QueryHealth{Target: id}).want("UpdateInt UpdateHealth UpdateMotion")
	b.ask(&wire.TargetedMeleeAttack{Target: id, Height: wire.AttackLow, Power: power})
	equal(b.r.t, "the order from afar", about[*wire.UpdateMotion](b, b.id)[0].Movement.Type, wire.MovementMoveToObject)
	at.Origin[1] -= 2
	b.stand(at)
	return id
}

func TestKillingTheWolf(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	wolf, _ := r.find(Wolf)
	equal(t, "an attack in peace", await[*wire.AttackDone](b.ask(&wire.TargetedMeleeAttack{Target: wolf, Height: wire.AttackLow})).Code, wire.CodeCancelled)
	b.fight(Wolf, 0.2)
	swing := about[*wire.UpdateMotion](b, b.id)[0].Movement
	equal(t, "the swing", [3]uint32{uint32(swing.Stance), uint32(swing.State.Forward), uint32(swing.Target)}, [3]uint32{0x3E, 0x5D, uint32(wolf)})

	await[*wire.KillerNotification](b)
	dealt := uint32(0)
	for _, hit := range all[*wire.AttackerNotification](b) {
		dealt += hit.Damage
	}
	healths := all[*wire.UpdateHealth](b)
	equal(t, "the last healths", [2]float32{healths[len(healths)-2].Health, healths[len(healths)-1].Health}, [2]float32{float32(monsterHealth-dealt) / monsterHealth, 0})
	await[*wire.CombatCommenceAttack](b)
	await[*wire.DefenderNotification](b)

	b.got = nil
	equal(t, "the last AttackDone", await[*wire.AttackDone](b).Code, wire.CodeCancelled)
	equal(t, "what is left", await[*wire.ObjectCreate](b).Weenie.Name, "Corpse of "+Wolf)
	equal(t, "what goes", await[*wire.ObjectDelete](b).Object, wolf)
	b.got = nil
	back := await[*wire.ObjectCreate](b)
	equal(t, "what comes back", back.Weenie.Name, Wolf)
	_, corpse := r.find("Corpse of " + Wolf)
	if away := physics.Toward(corpse, back.Physics.Position).Len(); away < 2 {
		t.Errorf("the wolf comes back %.1f m from its corpse", away)
	}
}

func TestTheWolfChasesAndKills(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	stone, _ := r.find(Lifestone)
	home := inVillage(92, 100, 270)
	await[*wire.UseDone](b.stand(home).ask(&wire.Use{Object: stone}))
	_, den := r.find(Wolf)
	wolf := b.fight(Wolf, 0)
	await[*wire.AttackDone](b.ask(&wire.CancelAttack{}))

	b.stand(inVillage(96, 145, 0))
	await[*wire.DefenderNotification](b)
	chase := about[*wire.UpdatePosition](b, wolf)
	if last := chase[len(chase)-1]; len(chase) < 10 || last.TeleportStamp == 0 || last.Position.Origin[1] < 143 {
		t.Errorf("the chase took %d updates, and ended with %+v", len(chase), last)
	}
	r.run(30 * time.Second)
	await[*wire.VictimNotification](b)
	await[*wire.PlayerTeleport](b)
	r.run(10 * time.Second)
	_, at := r.find("Wren")
	equal(t, "the place of return", at, home)
	r.find("Corpse of Wren")
	if _, at := r.find(Wolf); physics.Toward(at, den).Len() > 1 {
		t.Errorf("the wolf has stayed at %v", at)
	}
}

func TestDyingByChoice(t *testing.T) {
	r := newTestServer(t, Config{})
	b := r.play("Wren")
	b.ask(&wire.Talk{Text: "@die"}, &wire.Suicide{}).want("UpdateVitalLevel UpdateVitalLevel UpdateInt WeenieError PurgeEnchantments WeenieError UpdateMotion")
	b.stand(inVillage(90, 90, 0)).want("")
	await[*wire.PlayerTeleport](b)
	b.got = nil
	await[*wire.UpdateVitalLevel](b)
	restored := all[*wire.UpdateVitalLevel](b)
	if len(restored) != 6 || restored[0].Value != 23 || !restored[0].Stamp.Newer(restored[3].Stamp) {
		t.Errorf("the vitals come back as %+v", restored)
	}
}

func TestJunkCostsOnlyItsSender(t *testing.T) {
	r := newTestServer(t, Config{})
	other, b := r.play("Bram"), r.play("Wren")
	wolf, _ := r.find(Wolf)
	random, at := rand.New(rand.NewPCG(1, 2)), inVillage(96, 126, 0)
	samples := []wire.Message{
		&wire.MoveToState{Position: at, State: wire.RawMotionState{Turn: 1, TurnSpeed: 2, Actions: []wire.MotionAction{{Speed: 1}}}},
		&wire.AutonomousPosition{Position: at}, &wire.Jump{Extent: 1}, &wire.Use{Object: wolf - 2}, &wire.Use{Object: wolf - 4}, &wire.Use{Object: wolf + 1},
		&wire.TargetedMeleeAttack{Target: wolf, Height: 1}, &wire.ChangeCombatMode{Mode: wire.ModeMelee}, &wire.QueryHealth{Target: wolf},
		&wire.LoginComplete{}, &wire.Talk{Text: "@tele wolf"}, &wire.Talk{Text: "@die"}, &wire.CancelAttack{}, b.request("Junk"),
		&wire.CharacterEnterWorld{Character: b.id, Account: b.account},
	}
	for range 5000 {
		data, err := wire.Encode(samples[random.IntN(len(samples))])
		must(t, err)
		for range random.IntN(3) {
			data[random.IntN(len(data))] = []byte{0, 0x7F, 0xFF, byte(random.Uint32())}[random.IntN(4)]
		}
		must(t, b.link.Send(uint16(wire.QueueWeenie), data))
		r.run(Tick)
	}
	for range 2 * messageBurst {
		b.send(&wire.Talk{Text: "flood"})
	}
	await[*wire.AccountBoot](b)
	await[*wire.PingResponse](other.ask(&wire.PingRequest{}))
	if len(r.log) > 20 {
		t.Errorf("the log has grown to %d lines", len(r.log))
	}
}

func TestTenMinutesOnABadNetwork(t *testing.T) {
	r := newTestServer(t, Config{})
	r.faults = link.Faults{Seed: 1, Loss: 0.1, Duplicate: 0.1, Reorder: 0.1, Delay: 40 * time.Millisecond}
	other, b := r.play("Bram"), r.play("Wren")
	const lines = 600
	for i := range lines {
		b.send(&wire.Talk{Text: strconv.Itoa(i)})
		r.run(time.Second)
	}
	r.run(20 * time.Second)
	heard := all[*wire.HearSpeech](other)
	equal(t, "the number of lines heard", len(heard), lines)
	for i, line := range heard {
		equal(t, "a line", line.Text, strconv.Itoa(i))
	}
}

func TestTheDemosBodiesCanDoAllThatIsOrdered(t *testing.T) {
	r := newTestServer(t, Config{})
	wolf, _ := r.find(Wolf)
	for table, commands := range map[space.ID][]motion.Command{
		r.villagerVisuals(0).motions:   {wave, logOut, motion.SwordCombat, slashHigh, slashHigh + 1, slashHigh + 2, motion.NonCombat, dead},
		r.object(wolf).visuals.motions: {motion.HandCombat, twitch, attackHigh, attackHigh + 1, attackHigh + 2, motion.RunForward, motion.NonCombat, dead},
	} {
		loaded, err := motion.LoadTable(r.world.Cache, table)
		must(t, err)
		a := motion.NewAnimator(loaded)
		for _, command := range commands {
			if !a.Do(command, 1) {
				t.Errorf("%v cannot do %#x", table, command)
			}
			a.Advance(4)
		}
	}
}
