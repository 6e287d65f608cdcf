package wire_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func throughTheWire[M wire.Message](t *testing.T, direction wire.Direction, m M) M {
	t.Helper()
	data, err := wire.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	got, err := wire.Decode(direction, data)
	if err != nil {
		t.Fatal(err)
	}
	return got.(M)
}

func TestEncodeAddsTheFlagsOfFieldsWithValues(t *testing.T) {
	build := func() *wire.ObjectCreate {
		return &wire.ObjectCreate{
			Physics: wire.PhysicsDesc{
				Fields: wire.PhysicsHasFriction, Setup: 0x02000001,
				Movement: &wire.Movement{Target: 7, State: wire.MotionState{Forward: 5, ForwardSpeed: 1, TurnSpeed: -1}},
			},
			Weenie: wire.WeenieDesc{Wielder: 3, PetOwner: 4},
		}
	}
	sent, want := build(), build()
	want.Physics.Fields |= wire.PhysicsHasSetup | wire.PhysicsHasMovement
	want.Physics.Scale = 1
	want.Physics.Movement.Options = wire.OptionStickToObject
	want.Physics.Movement.State.Fields = wire.MotionHasForward | wire.MotionHasTurnSpeed
	want.Physics.Movement.State.SidestepSpeed = 1
	want.Weenie.Fields, want.Weenie.MoreFields = wire.WeenieHasWielder, wire.WeenieHasPetOwner
	want.Weenie.Flags = wire.DescriptionMoreFields
	if diff := cmp.Diff(want, throughTheWire(t, wire.ToClient, sent)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(build(), sent); diff != "" {
		t.Error("Encode changed the message:", diff)
	}
}

func TestAnUpdateThatNamesAnObjectIsPublic(t *testing.T) {
	got := throughTheWire(t, wire.ToClient, &wire.UpdateInt{QualityHeader: wire.QualityHeader{Object: 5}})
	if kind := wire.KindOf(got); !got.Public || got.Object != 5 || kind.Opcode != 0x02CE {
		t.Errorf("got a %v: %+v", kind, got)
	}
}

func TestTextOutsideWindows1252BecomesQuestionMarks(t *testing.T) {
	if got := throughTheWire(t, wire.ToServer, &wire.Talk{Text: "é世\xff\u0080“"}).Text; got != "é???“" {
		t.Errorf("got %q", got)
	}
}

func TestWindowSettingsOfAnUnknownFormAreKept(t *testing.T) {
	sent := &wire.PlayerDescription{Inventory: []wire.ContainedItem{{Item: 0x80000001}}}
	sent.Options.Gameplay = fromHex("02000000 00 01 ffff0010 ffff0010 0102 00000000")
	got := throughTheWire(t, wire.ToClient, sent)
	if !bytes.Equal(got.Options.Gameplay, sent.Options.Gameplay) || !cmp.Equal(got.Inventory, sent.Inventory) {
		t.Errorf("got settings %x and inventory %v", got.Options.Gameplay, got.Inventory)
	}
}

func TestEncodeRefusesWhatDoesNotFit(t *testing.T) {
	for name, m := range map[string]wire.Message{
		"nil":         nil,
		"nil pointer": (*wire.Talk)(nil),
		"wrapped":     &struct{ *wire.Talk }{new(wire.Talk)},
		"text":        &wire.Talk{Text: strings.Repeat("a", 1<<16)},
		"parts":       &wire.ObjDescEvent{Model: wire.ModelDesc{Parts: make([]wire.PartChange, 256)}},
		"actions":     &wire.UpdateMotion{Movement: wire.Movement{State: wire.MotionState{Actions: make([]wire.MotionAction, 128)}}},
		"class":       &wire.ObjectCreate{Weenie: wire.WeenieDesc{Class: 1 << 31}},
		"iterations":  &wire.DDDInterrogationResponse{Dats: []wire.DatIterations{{Total: 5, Runs: []int32{-4, 1}}}},
	} {
		if _, err := wire.Encode(m); !errors.As(err, new(*wire.MessageError)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestMessagesOfTheWrongLengthAreErrors(t *testing.T) {
	for _, pinned := range pinnedMessages() {
		switch pinned.message.(type) {
		case *wire.Unknown, *wire.UnknownAction, *wire.UnknownEvent, *wire.Jump, *wire.CharacterLogOff,
			*wire.FriendsOld, *wire.ChannelIndex, *wire.AcceptTrade, *wire.SetCharacterOptions, *wire.FellowshipFullUpdate, *wire.AccountBanned:
			continue // they have several lengths
		}
		data := append(fromHex(pinned.hex), 1)
		for size := range len(data) + 1 {
			if m, err := wire.Decode(pinned.direction, data[:size]); (err == nil) != (size == len(data)-1) || (err == nil) != (m != nil) {
				t.Errorf("%d of the %d bytes of a %v: %v", size, len(data)-1, wire.KindOf(pinned.message), err)
			}
		}
	}
}

func TestAFalseCountAllocatesLittle(t *testing.T) {
	memtest.Within(t, 16<<20, func() {
		for _, pinned := range pinnedMessages() {
			for at := 4; at+4 <= len(fromHex(pinned.hex)); at += 2 {
				data := fromHex(pinned.hex)
				binary.LittleEndian.PutUint32(data[at:], 0x0FFFFFFF)
				_, _ = wire.Decode(pinned.direction, data)
			}
		}
	})
}

func TestStampsWrap(t *testing.T) {
	for _, c := range []struct {
		a, b  wire.Stamp
		newer bool
	}{{2, 1, true}, {1, 1, false}, {1, 2, false}, {0, 0xFFFF, true}, {0xFFFF, 0, false}, {0x7FFF, 0, true}, {0x8000, 0, false}} {
		if c.a.Newer(c.b) != c.newer {
			t.Errorf("%d newer than %d is not %v", c.a, c.b, c.newer)
		}
	}
	if !wire.ByteStamp(0).Newer(255) || wire.ByteStamp(255).Newer(0) {
		t.Error("a ByteStamp does not wrap")
	}
}

func FuzzMessage(f *testing.F) {
	for _, pinned := range pinnedMessages() {
		f.Add(pinned.direction == wire.ToClient, fromHex(pinned.hex))
	}
	for direction, m := range wire.EmptyMessages() {
		data, err := wire.Encode(m)
		if got, _ := wire.Decode(direction, data); err != nil || reflect.TypeOf(got) != reflect.TypeOf(m) {
			f.Fatalf("an empty %T comes back as %T: %v", m, got, err)
		}
		f.Add(direction == wire.ToClient, data)
	}
	f.Fuzz(func(t *testing.T, toClient bool, data []byte) {
		direction := wire.ToServer
		if toClient {
			direction = wire.ToClient
		}
		m, err := wire.Decode(direction, data)
		if err != nil {
			return
		}
		first, err := wire.Encode(m)
		if err != nil {
			t.Fatal(err)
		}
		if m, err = wire.Decode(direction, first); err != nil {
			t.Fatal(err)
		}
		if second, err := wire.Encode(m); err != nil || !bytes.Equal(first, second) {
			t.Fatalf("%x became %x: %v", first, second, err)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, pinned := range pinnedMessages() {
		switch pinned.message.(type) {
		case *wire.UpdatePosition, *wire.ObjectCreate:
			data := fromHex(pinned.hex)
			b.Run(wire.KindOf(pinned.message).String(), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					_, _ = wire.Decode(pinned.direction, data)
				}
			})
		}
	}
}
