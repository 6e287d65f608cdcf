package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func TestPcapAgreesWithTheExpectedMessages(t *testing.T) {
	type line struct {
		Direction, Type, SHA256                 string
		Opcode, Length, Frame, Fragments, Queue int
		Sequence                                int `json:"fragment_sequence"`
		Action                                  int `json:"action_type"`
		Event                                   int `json:"event_type"`
	}
	for name, folder := range map[string]string{"capture": "net", "player-a": "ace", "player-b": "ace"} {
		path := filepath.Join(conformance.Dir(t, folder), name+".pcap")
		want := conformance.Lines[line](t, folder, name+".expected.jsonl")
		if diff := cmp.Diff(want, conformance.DecodeLines[line](t, run(t, "", "pcap", path, "--json").OK(t))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if lines := strings.Count(string(run(t, "", "pcap", path).OK(t)), "\n"); lines != 1+len(want) {
			t.Errorf("%s: %d lines for %d messages", name, lines, len(want))
		}
	}
}

// captureOf returns a pcap file in which a client logs in on port 9000, and the server then sends a message a second.
func captureOf(t *testing.T, messages ...[]byte) []byte {
	t.Helper()
	login, err := wire.LoginRequest{Version: wire.LoginVersion, Method: wire.LoginByPassword, Account: "wren", Password: wire.Secret("hunter2")}.Body()
	if err != nil {
		t.Fatal(err)
	}
	const rawIP = 101
	file, _ := binary.Append(nil, binary.LittleEndian, []uint32{0xA1B2C3D4, 0x00040002, 0, 0, 0xFFFF, rawIP})
	add := func(from, to uint16, p wire.Packet) {
		payload, err := p.AppendBinary(nil)
		if err != nil {
			t.Fatal(err)
		}
		size := uint16(len(payload))
		file, _ = binary.Append(file, binary.LittleEndian, []uint32{p.Sequence, 0, uint32(28 + size), uint32(28 + size)})
		file, _ = binary.Append(file, binary.BigEndian, []uint16{0x4500, 28 + size, 0, 0, 0x4011, 0, 0x7F00, 1, 0x7F00, 1, from, to, 8 + size, 0})
		file = append(file, payload...)
	}
	add(50000, 9000, wire.Packet{Flags: wire.PacketLoginRequest, Login: login})
	for i, data := range messages {
		add(9001, 50000, wire.Packet{Sequence: uint32(i + 2), Flags: wire.PacketFragments, Fragments: []wire.Fragment{
			{Sequence: uint32(i), Count: 1, Queue: wire.QueueUI, Data: data},
		}})
	}
	return file
}

func saved(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "session.pcap")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const helloMessage = "\xe0\xf7\x00\x00\x02\x00Hi\x05\x00\x00\x00"

func TestPcapShowsNoEscapesAndNoPassword(t *testing.T) {
	path := saved(t, captureOf(t, []byte("\xe0\xf7\x00\x00\x06\x00\x1b[2J\x9d\n\x05\x00\x00\x00")))
	for flag, want := range map[string]string{
		"--json=false": "client 127.0.0.1:50000, server 127.0.0.1:9000\n    2.000 s2c ServerMessage Text=\"\\x1b[2J\\u009d\\n\" Type=5\n",
		"--json":       `"fields":{"text":"\u001b[2J\u009d\n","type":5}}`,
	} {
		got := run(t, "", "pcap", path, flag)
		got.Want(t, 0, want)
		if all := got.Stdout + got.Stderr; strings.ContainsAny(all, "\x1b\u009d") || strings.Contains(all, "hunter2") {
			t.Errorf("%s prints %q", flag, all)
		}
	}
}

func TestPcapPrintsWhatItCanAndThenSaysWhatIsWrong(t *testing.T) {
	hello := []byte(helloMessage)
	whole := captureOf(t, hello, hello)
	run(t, "", "pcap", saved(t, whole[:len(whole)-3])).Want(t, 1, `Text="Hi"`, "session.pcap", "cut short", "only the 1 messages")
	bad := saved(t, captureOf(t, hello[:9], []byte("\x34\x12\x00\x00\xaa"), hello))
	run(t, "", "pcap", bad).Want(t, 1, "ServerMessage of 9 bytes cannot be read", "0x1234 Data=aa", `Text="Hi"`, "1 of 3 messages")
	run(t, "", "pcap", bad, "--json").Want(t, 1, `"error":"message ServerMessage, byte 8: it ends in the middle of a field"`)
	run(t, "", "pcap", saved(t, whole), "--server-port", "9000").Want(t, 0, `Text="Hi"`)
	run(t, "", "pcap", saved(t, whole), "--server-port", "7000").Want(t, 1, "none of its 3 frames", "--server-port")
	run(t, "", "pcap", saved(t, []byte("this is a text, and not a capture"))).Want(t, 2, "not a pcap")
	run(t, "", "pcap", filepath.Join(t.TempDir(), "absent.pcap")).Want(t, 2, "absent.pcap")
}
