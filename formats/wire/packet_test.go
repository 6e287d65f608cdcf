package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestPinnedKeysAndHashes(t *testing.T) {
	if keys := NewISAAC(0); keys.Next() != 405143795 || keys.Next() != 806046349 {
		t.Error("wrong keys for seed 0")
	}
	if got := Hash32([]byte{1, 0, 0, 0, 0xAA, 0x10}); got != 6<<16+1+0xAA100000 {
		t.Errorf("hash %#x", got)
	}
}

func busyPacket() Packet {
	return Packet{
		Sequence: 7, Key: 0x12345678, Sender: 3, Time: 4, Iteration: 1,
		Flags: PacketEncryptedChecksum | PacketFragments | PacketRequestRetransmit | PacketRejectRetransmit | PacketAck |
			PacketTimeSync | PacketEchoRequest | PacketEchoResponse | PacketFlow,
		Requested: []uint32{2, 3}, Rejected: []uint32{5}, Ack: 6, TimeSync: 1, EchoRequest: 2,
		EchoResponse: EchoResponse{1, -2}, Flow: FlowReport{8, 9},
		Fragments: []Fragment{{Sequence: 1, ID: 2, Count: 4, Index: 3, Queue: QueueUI, Data: []byte{0xAB}}},
	}
}

func datagramOf(t testing.TB, p Packet) []byte {
	t.Helper()
	data, err := p.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func loginDatagram(t testing.TB, password string) []byte {
	t.Helper()
	body, err := LoginRequest{Version: LoginVersion, Method: LoginByPassword, Account: "wren", Password: Secret(password)}.Body()
	if err != nil {
		t.Fatal(err)
	}
	return datagramOf(t, Packet{Flags: PacketLoginRequest, Login: body})
}

func TestPacketLayout(t *testing.T) {
	got := datagramOf(t, busyPacket())
	want := packetBytes(t, "0300 0400 4300 0100  02000000 02000000 03000000  01000000 05000000  06000000  000000000000f03f"+
		"00000040  0000803f 000000c0  08000000 0900  01000000 02000000 0400 1100 0300 0900 ab")
	if !bytes.Equal(got[:8], packetBytes(t, "07000000 0670000f")) || !bytes.Equal(got[12:], want) {
		t.Errorf("written as %x", got)
	}
	var p Packet
	if err := p.Parse(got); err != nil || !reflect.DeepEqual(p, busyPacket()) {
		t.Errorf("read as %+v: %v", p, err)
	}
	if allocs := testing.AllocsPerRun(10, func() { _ = p.Parse(got); want, _ = p.AppendBinary(want[:0]) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestDamageToAPacketIsNoticed(t *testing.T) {
	sound := datagramOf(t, busyPacket())
	var p Packet
	for i := range sound {
		if err := p.Parse(sound[:i]); !errors.Is(err, ErrBadPacket) {
			t.Errorf("cut to %d bytes: %v", i, err)
		}
		damaged := bytes.Clone(sound)
		damaged[i] ^= 0x40
		if p.Parse(damaged) == nil && p.Key == busyPacket().Key {
			t.Errorf("a change to byte %d passes", i)
		}
	}
}

func TestOversizedPacketsAreNotWritten(t *testing.T) {
	for _, p := range []Packet{
		{Flags: PacketFragments, Fragments: []Fragment{{Count: 1, Data: make([]byte, MaxFragmentData+1)}}},
		{Flags: PacketRequestRetransmit, Requested: make([]uint32, 1<<14)},
	} {
		if got, err := p.AppendBinary([]byte("kept")); !errors.Is(err, ErrBadPacket) || string(got) != "kept" {
			t.Errorf("%v: %v", p.Flags, err)
		}
	}
}

func TestPasswordsStayHidden(t *testing.T) {
	const password = "open-sesame"
	datagram := loginDatagram(t, password)
	var p Packet
	if err := p.Parse(datagram); err != nil {
		t.Fatal(err)
	}
	request, err := ParseLoginRequest(p.Login)
	if err != nil || string(request.Password) != password {
		t.Fatalf("%v: %v", request, err)
	}
	asJSON, _ := json.Marshal(request)
	if shown := fmt.Sprintf("%v %+v %#v %v %s", request, request, request, p, asJSON); strings.Count(shown, hiddenSecret) != 5 {
		t.Errorf("shown as %s", shown)
	}
	if !bytes.Equal(WithoutPassword(datagram), loginDatagram(t, "")) {
		t.Error("a blanked login still depends on the password")
	}
	if got := WithoutPassword(datagram[:len(datagram)-1]); len(got) != PacketHeaderSize {
		t.Errorf("a damaged login keeps %x", got)
	}
}

func FuzzPacket(f *testing.F) {
	f.Add(datagramOf(f, busyPacket()))
	f.Add(loginDatagram(f, "open-sesame"))
	f.Add(datagramOf(f, Packet{Flags: ^PacketLoginRequest}))
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if safe := WithoutPassword(datagram); !bytes.Equal(WithoutPassword(safe), safe) {
			t.Error("blanking twice differs from once")
		}
		var p Packet
		if p.Parse(datagram) != nil {
			return
		}
		if again := datagramOf(t, p); !bytes.Equal(again, datagram) {
			t.Errorf("written as %x", again)
		}
		var joiner FragmentJoiner
		for _, fragment := range p.Fragments {
			if whole, _ := joiner.Add(fragment); len(whole) > len(datagram) {
				t.Error("a message outgrew its packet")
			}
		}
	})
}
