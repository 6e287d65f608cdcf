package wire_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

func fromHex(text string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		panic(err)
	}
	return data
}

type pinnedMessage struct {
	direction wire.Direction
	hex       string
	message   wire.Message
}

// pinnedMessages are laid out by hand, since a round trip cannot show a mistake that both directions share.
func pinnedMessages() []pinnedMessage {
	const (
		action  = "b1f70000 07000000"
		event   = "b0f70000 01000050 09000000"
		hereHex = "1900b4a9 0000803f 00000040 00004040 0000803f 00000000 00000000 00000000"
	)
	a, e := wire.ActionHeader{Sequence: 7}, wire.EventHeader{Player: 0x50000001, Sequence: 9}
	here := space.Position{Cell: 0xA9B40019, Frame: space.Frame{Origin: mgl32.Vec3{1, 2, 3}, Orientation: mgl32.QuatIdent()}}
	stamps := wire.PlayerStamps{Instance: 1, ServerControl: 2, Teleport: 3, ForcePosition: 4}
	const stampsHex = "0100 0200 0300 0400"
	up := mgl32.Vec3{0, 0, 2}
	const upHex = "00000000 00000000 00000040"
	return slices.Concat(pinnedRequests(), pinnedAnswers(), pinnedVariants(), []pinnedMessage{
		{wire.ToServer, action + "15000000 0400 636166e9 0000", &wire.Talk{ActionHeader: a, Text: "café"}},
		{wire.ToServer, action + "32000000 0200 8081 02000050", &wire.TalkDirect{ActionHeader: a, Text: "€\u0081", Target: 0x50000002}},
		{wire.ToServer, action + "08000000 03000080 03000000 0000003f",
			&wire.TargetedMeleeAttack{ActionHeader: a, Target: 0x80000003, Height: wire.AttackLow, Power: 0.5}},
		{wire.ToServer, action + "1cf60000 05080000 02000000 05000045 8700 0180 0000803f" + hereHex + stampsHex + "01000000",
			&wire.MoveToState{ActionHeader: a, Position: here, Stamps: stamps, Contact: true, State: wire.RawMotionState{
				Fields: wire.RawHasHoldKey | wire.RawHasForward, HoldKey: wire.HoldRun, Forward: 0x45000005,
				ForwardSpeed: 1, SidestepSpeed: 1, TurnSpeed: 1,
				Actions: []wire.MotionAction{{Command: 0x87, Sequence: 1, Autonomous: true, Speed: 1}},
			}}},
		{wire.ToServer, action + "53f70000" + hereHex + stampsHex + "01000000",
			&wire.AutonomousPosition{ActionHeader: a, Position: here, Stamps: stamps, Contact: true}},
		{wire.ToServer, action + "1bf60000 0000803f" + upHex + hereHex + stampsHex,
			&wire.Jump{ActionHeader: a, Extent: 1, Velocity: up, Position: here, Stamps: stamps}},
		{wire.ToServer, action + "1bf60000 0000803f" + upHex + stampsHex + "00000000 00000000",
			&wire.Jump{ActionHeader: a, Extent: 1, Velocity: up, Stamps: stamps, Form: wire.JumpPadded}},
		{wire.ToServer, `e6f70000 01000000 02000000 00000000 01000000 18080000 e8f7ffff 01000000
			01000000 02000000 00000000 00000000 00000000`,
			&wire.DDDInterrogationResponse{Language: 1, Dats: []wire.DatIterations{
				wire.AllIterations(wire.PortalDat(), 2072), wire.AllIterations(wire.CellDat(), 0),
			}}},
		{wire.ToServer, "e3f70000 01000000 ffffb4a9", &wire.DDDRequest{Type: wire.LandblockRecord, ID: 0xA9B4FFFF}},
		{wire.ToClient, "e2f70000 01000000 02000000 03000000 0001b4a9 d7030000 00 03000000 06000000 aabb",
			&wire.DDDData{File: wire.CellDat(), Type: wire.RoomRecord, ID: 0xA9B40100, Iteration: 983, Version: 3, Data: []byte{0xAA, 0xBB}}},
		{wire.ToServer, "53f60000 01000050", &wire.CharacterLogOff{Character: 0x50000001}},
		{wire.ToClient, "58f60000 00000000 01000000 01000050 0200 416c 00000000 00000000 0b000000 0100 6100 01000000 01000000",
			&wire.CharacterList{
				Characters: []wire.Character{{ID: 0x50000001, Name: "Al"}}, Slots: 11, Account: "a", TurbineChat: true, ThroneOfDestiny: true,
			}},
		{wire.ToClient, "43f60000 03000000", &wire.CharacterCreateResponse{Result: wire.CreateNameInUse}},
		{wire.ToClient, "dcf70000", &wire.AccountBoot{}},
		{wire.ToClient, `45f70000 01000080
			11 01 01 01 7e00 0180 4523 18 08 10 9800 9900 00 3412
			81800100 08040000 08000000 00 00 3d00 00000000 01000000` + hereHex + `01000002 00000040
			0100 0200 0300 0400 0500 0600 0700 0800 0900 0000
			20000000 0400 446f6f72 0000 c900 1713 80000000 00100004 04000000 00000040 0000000000002440`,
			&wire.ObjectCreate{
				Object: 0x80000001,
				Model: wire.ModelDesc{
					Palette:     0x0400007E,
					Subpalettes: []wire.Subpalette{{Palette: 0x04012345, Offset: 24, Length: 8}},
					Textures:    []wire.TextureChange{{Part: 16, Old: 0x05000098, New: 0x05000099}},
					Parts:       []wire.PartChange{{Model: 0x01001234}},
				},
				Physics: wire.PhysicsDesc{
					Fields:     wire.PhysicsHasMovement | wire.PhysicsHasPosition | wire.PhysicsHasSetup | wire.PhysicsHasScale,
					State:      wire.StateGravity | wire.StateReportCollisions,
					Movement:   &wire.Movement{Stance: 0x3D, State: wire.MotionState{ForwardSpeed: 1, SidestepSpeed: 1, TurnSpeed: 1}},
					Autonomous: true, Position: here, Setup: 0x02000001, Scale: 2,
					Stamps: wire.ObjectStamps{
						Position: 1, Movement: 2, State: 3, Vector: 4, Teleport: 5, ServerControl: 6, ForcePosition: 7, Model: 8, Instance: 9,
					},
				},
				Weenie: wire.WeenieDesc{
					Fields: wire.WeenieHasUseRadius, Name: "Door", Class: 201, Icon: 0x06001317, Type: wire.ItemMisc,
					Flags: wire.DescriptionDoor | wire.DescriptionMoreFields, MoreFields: wire.WeenieHasCooldownDuration,
					UseRadius: 2, CooldownDuration: 10,
				},
			}},
		{wire.ToClient, "48f70000 01000080 75000000 1900b4a9 0000803f 00000040 00004040 0000803f" + upHex + stampsHex,
			&wire.UpdatePosition{
				Object: 0x80000001, Position: here, Velocity: up,
				Flags:         wire.PositionHasVelocity | wire.PositionGrounded | wire.PositionNoX | wire.PositionNoY | wire.PositionNoZ,
				InstanceStamp: 1, PositionStamp: 2, TeleportStamp: 3, ForcePositionStamp: 4,
			}},
		{wire.ToClient, "4cf70000 01000080 0100 0200 0300 0100 00 01 3c00 86000000 0700 00000040 6200 0500 0000803f 0000 01000050",
			&wire.UpdateMotion{Object: 0x80000001, InstanceStamp: 1, MovementStamp: 2, ServerControlStamp: 3, Autonomous: true,
				Movement: wire.Movement{Options: wire.OptionStickToObject, Stance: 0x3C, Target: 0x50000001, State: wire.MotionState{
					Fields: wire.MotionHasForward | wire.MotionHasForwardSpeed, Forward: 7, ForwardSpeed: 2, SidestepSpeed: 1, TurnSpeed: 1,
					Actions: []wire.MotionAction{{Command: 0x62, Sequence: 5, Speed: 1}},
				}}}},
		{wire.ToClient, `4cf70000 01000080 0000 0000 0000 0000 06 00 3d00 01000050 1900b4a9` + upHex + `
			03000000 0000003f 0000803f 00000040 00004040 00008040 0000a040 0000c040`,
			&wire.UpdateMotion{Object: 0x80000001, Movement: wire.Movement{
				Type: wire.MovementMoveToObject, Stance: 0x3D, Target: 0x50000001, Cell: 0xA9B40019, Origin: up, RunRate: 6,
				Parameters: wire.MoveParameters{
					Flags: wire.MoveCanWalk | wire.MoveCanRun, Distance: 0.5, MinDistance: 1, FailDistance: 2, Speed: 3, WalkRunThreshold: 4, Heading: 5,
				},
			}}},
		{wire.ToClient, "4cf70000 01000080 0000 0000 0000 0000 08 00 3d00 01000050 00004040 40000000 0000803f 00000040",
			&wire.UpdateMotion{Object: 0x80000001, Movement: wire.Movement{
				Type: wire.MovementTurnToObject, Stance: 0x3D, Target: 0x50000001, TargetHeading: 3,
				Parameters: wire.MoveParameters{Flags: wire.MoveUseFinalHeading, Speed: 1, Heading: 2},
			}}},
		{wire.ToClient, "54f70000 01000080 05000033", &wire.PlayScriptID{Object: 0x80000001, Script: 0x33000005}},
		{wire.ToClient, "e9020000 05 02000000 1e000000",
			&wire.UpdateVitalLevel{QualityHeader: wire.QualityHeader{Stamp: 5}, Vital: wire.VitalHealth, Value: 30}},
		{wire.ToClient, "d2020000 05 01000080 03000000 01000000",
			&wire.UpdateBool{QualityHeader: wire.QualityHeader{Stamp: 5, Public: true, Object: 0x80000001}, Property: wire.BoolLocked, Value: true}},
		{wire.ToClient, "d6020000 05 01000000 01000080 000000 0200 416c",
			&wire.UpdateString{QualityHeader: wire.QualityHeader{Stamp: 5, Public: true, Object: 0x80000001}, Property: wire.StringName, Value: "Al"}},
		{wire.ToClient, event + "b2010000 0200 416c 04000000 000000000000e03f 07000000 08000000 01000000 0400000000000000",
			&wire.DefenderNotification{
				EventHeader: e, Attacker: "Al", DamageType: wire.DamageBludgeon, Fraction: 0.5, Damage: 7, Location: wire.BodyFoot,
				Critical: true, Conditions: wire.ConditionSneakAttack,
			}},
		{wire.ToClient, event + `13000000 01000000 0a000000 0100 4000 05000000 dc000000
			03020000 01000000 40000000 01000000 02000000 03000000 04000000
			0100 2000 18000000 0500 0100 02000000 06000000 0a000000 00000000 0000000000000000
			04000000 9a02 0000 cc00 0100 1e000000 0000000000000000 000000000000f0bf 01000050 00000000 00000000 0000000000000000
			00408000 00000000 0000003f 00000000
			00020000 00000000 00000000 02000000 00 01 80000010 80000010 0000003f 0000
			01000000 01000080 01000000 01000000 02000080 00001000 00000000`,
			&wire.PlayerDescription{
				EventHeader: e, Fields: wire.PlayerHasAttributes | wire.PlayerHasSkills | wire.PlayerHasEnchantments, HasHealth: true,
				Properties: wire.Properties{Fields: wire.PropertiesHasInts, WeenieType: 10, Ints: wire.Table[wire.IntProperty, int32]{
					Buckets: 64, Entries: []wire.Entry[wire.IntProperty, int32]{{Key: wire.IntBurden, Value: 220}},
				}},
				Attributes: wire.Attributes{
					Fields: wire.AttributesHasHealth, Health: wire.Vital{Attribute: wire.Attribute{Ranks: 1, Initial: 2, Experience: 3}, Current: 4},
				},
				Skills: wire.Table[wire.SkillID, wire.Skill]{Buckets: 32, Entries: []wire.Entry[wire.SkillID, wire.Skill]{
					{Key: wire.SkillRun, Value: wire.Skill{Ranks: 5, AdjustPoints: 1, Training: wire.TrainingTrained, Experience: 6, Initial: 10}},
				}},
				Enchantments: wire.Enchantments{Fields: wire.EnchantmentsHasVitae, Vitae: wire.Enchantment{
					ID: wire.LayeredSpell{Spell: 666}, Category: 204, HasSet: true, Power: 30, Duration: -1, Caster: 0x50000001,
					Flags: wire.EnchantVitae | wire.EnchantMultiplicative, Value: 0.5,
				}},
				Options:   wire.PlayerOptions{Fields: wire.OptionsHasGameplay, Gameplay: fromHex("02000000 00 01 80000010 80000010 0000003f 0000")},
				Inventory: []wire.ContainedItem{{Item: 0x80000001, Kind: wire.ContainerPack}},
				Equipped:  []wire.EquippedItem{{Item: 0x80000002, Slots: wire.SlotMeleeWeapon}},
			}},
		{wire.ToClient, "34120000 aabb", &wire.Unknown{Opcode: 0x1234, Data: []byte{0xAA, 0xBB}}},
		{wire.ToServer, "51f70000 01000000", &wire.Unknown{Opcode: 0xF751, Data: []byte{1, 0, 0, 0}}}, // only servers send it
		{wire.ToServer, action + "34120000 aa", &wire.UnknownAction{ActionHeader: a, Type: 0x1234, Data: []byte{0xAA}}},
		{wire.ToClient, event + "34120000", &wire.UnknownEvent{EventHeader: e, Type: 0x1234}},
	})
}

func TestPinnedMessages(t *testing.T) {
	for _, pinned := range pinnedMessages() {
		kind, data := wire.KindOf(pinned.message), fromHex(pinned.hex)
		if got, err := wire.Encode(pinned.message); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%v encodes as\n%x, %v; want\n%x", kind, got, err, data)
		}
		got, err := wire.Decode(pinned.direction, data)
		clear(data) // the message must not point into it
		if diff := cmp.Diff(pinned.message, got); err != nil || diff != "" {
			t.Errorf("%v: %v\n%s", kind, err, diff)
		}
	}
}
