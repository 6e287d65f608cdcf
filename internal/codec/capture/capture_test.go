package capture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"github.com/derethkit/derethkit/formats/wire"
)

// traffic builds the IP packets of a capture, between ports of one address.
type traffic struct {
	t       testing.TB
	host    netip.Addr
	packets [][]byte
}

func newTraffic(t testing.TB, host string) *traffic {
	return &traffic{t: t, host: netip.MustParseAddr(host)}
}

func (b *traffic) must(err error) {
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *traffic) raw(from, to layers.UDPPort, payload []byte) {
	host := b.host.AsSlice()
	var ip gopacket.SerializableLayer = &layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP, SrcIP: host, DstIP: host}
	if b.host.Is6() {
		ip = &layers.IPv6{Version: 6, NextHeader: layers.IPProtocolUDP, SrcIP: host, DstIP: host}
	}
	out := gopacket.NewSerializeBuffer()
	b.must(gopacket.SerializeLayers(out, gopacket.SerializeOptions{FixLengths: true}, ip, &layers.UDP{SrcPort: from, DstPort: to}, gopacket.Payload(payload)))
	b.packets = append(b.packets, out.Bytes())
}

func (b *traffic) send(from, to layers.UDPPort, p wire.Packet) {
	data, err := p.AppendBinary(nil)
	b.must(err)
	b.raw(from, to, data)
}

func piece(sequence uint32, index, count uint16, queue wire.Queue, text string) wire.Packet {
	f := wire.Fragment{Sequence: 1, Index: index, Count: count, Queue: queue, Data: []byte(text)}
	return wire.Packet{Sequence: sequence, Flags: wire.PacketEncryptedChecksum | wire.PacketFragments, Key: 5, Fragments: []wire.Fragment{f}}
}

// session adds eight frames: a handshake, "ping" and "pong" in two pieces, one repeated, and other traffic.
func (b *traffic) session(client, server layers.UDPPort) *traffic {
	login, err := wire.LoginRequest{Account: "wren", Password: wire.Secret("open-sesame")}.Body()
	b.must(err)
	b.send(client, server, wire.Packet{Flags: wire.PacketLoginRequest, Login: login})
	b.send(server, client, wire.Packet{Flags: wire.PacketConnectRequest, Connect: wire.ConnectRequest{Cookie: uint64(len(b.packets))}})
	b.send(client, server+1, wire.Packet{Flags: wire.PacketConnectResponse})
	b.raw(53, 5353, make([]byte, 20))
	b.send(client, server, piece(2, 0, 1, wire.QueueDatabase, "ping"))
	b.send(server+1, client, piece(3, 1, 2, wire.QueueDatabase, "ng"))
	b.send(client, server, piece(2, 0, 1, wire.QueueDatabase, "ping"))
	b.send(server+1, client, piece(2, 0, 2, wire.QueueDatabase, "po"))
	return b
}

func (b *traffic) file(ng bool, link layers.LinkType, header []byte) []byte {
	var out bytes.Buffer
	classic := pcapgo.NewWriter(&out)
	write, flush := classic.WritePacket, func() error { return nil }
	if ng {
		w, err := pcapgo.NewNgWriter(&out, link)
		b.must(err)
		write, flush = w.WritePacket, w.Flush
	} else {
		b.must(classic.WriteFileHeader(65535, link))
	}
	for i, packet := range b.packets {
		data := slices.Concat(header, packet, []byte("trailer"))
		b.must(write(gopacket.CaptureInfo{Timestamp: time.Unix(int64(i), 0), CaptureLength: len(data), Length: len(data)}, data))
	}
	b.must(flush())
	return out.Bytes()
}

func (b *traffic) read(options Options) Capture {
	c, err := Read(bytes.NewReader(b.file(false, layers.LinkTypeRaw, nil)), options)
	b.must(err)
	return c
}

func summary(c Capture) string {
	var lines []string
	for _, m := range c.Messages {
		lines = append(lines, fmt.Sprintf("%d %v %s", m.Connection, m.Direction, m.Data))
	}
	return strings.Join(lines, ", ")
}

func TestEveryLinkInBothFormats(t *testing.T) {
	for host, protocol := range map[string]uint16{"127.0.0.1": 0x0800, "::1": 0x86DD} {
		typed := func(before []byte) []byte { return binary.BigEndian.AppendUint16(before, protocol) }
		for _, link := range []struct {
			kind   layers.LinkType
			header []byte
		}{
			{layers.LinkTypeEthernet, typed(make([]byte, 12))},
			{layers.LinkTypeEthernet, typed(append(make([]byte, 12), 0x81, 0, 0, 7))},
			{layers.LinkTypeNull, []byte{2, 0, 0, 0}},
			{layers.LinkTypeLoop, []byte{0, 0, 0, 2}},
			{layers.LinkTypeRaw, nil},
			{layers.LinkTypeLinuxSLL, typed(make([]byte, 14))},
			{layers.LinkTypeLinuxSLL2, append(typed(nil), make([]byte, 18)...)},
		} {
			for _, ng := range []bool{false, true} {
				c, err := Read(bytes.NewReader(newTraffic(t, host).session(9500, 7001).file(ng, link.kind, link.header)), Options{})
				switch {
				case err != nil:
					t.Fatalf("%v on %v, ng %v: %v", host, link.kind, ng, err)
				case summary(c) != "0 c2s ping, 0 s2c pong":
					t.Fatalf("%v on %v, ng %v: the messages are %v", host, link.kind, ng, summary(c))
				case c.Frames != 8 || len(c.Datagrams) != 7:
					t.Fatalf("%v on %v, ng %v: %v frames and %v datagrams, want 8 and 7", host, link.kind, ng, c.Frames, len(c.Datagrams))
				}
				last := c.Messages[1]
				switch {
				case last.Frame != 7 || last.Time.Unix() != 7:
					t.Errorf("the last message is from frame %v at %v, want frame 7 at 7 s", last.Frame, last.Time)
				case last.Fragments != 2:
					t.Errorf("the last message has %v fragments, want 2", last.Fragments)
				case !c.Datagrams[5].Duplicate:
					t.Error("datagram 5 is not marked as a duplicate")
				case c.Connections[0].Server != netip.AddrPortFrom(netip.MustParseAddr(host), 7001):
					t.Errorf("the server is %v, want port 7001 of %v", c.Connections[0].Server, host)
				case bytes.Contains(c.Datagrams[0].Data, []byte("sesame")):
					t.Error("the password was not blanked")
				}
			}
		}
	}
}

func TestACommandsPasswordIsBlankedInAnyOrderOfFragments(t *testing.T) {
	for _, gap := range []int{0, 440, 1000} {
		b := newTraffic(t, "127.0.0.1")
		data, err := wire.Encode(&wire.Talk{Text: "@" + strings.Repeat(" ", gap) + "passwd swordfish mackerel"})
		b.must(err)
		for i, f := range slices.Backward(slices.Collect(wire.SplitIntoFragments(1, wire.QueueWeenie, data))) {
			b.send(50000, 9000, piece(uint32(2+i), f.Index, f.Count, f.Queue, string(f.Data)))
		}
		if got := summary(b.read(Options{})); !strings.Contains(got, "passwd [hidden]") || strings.Contains(got, "mackerel") {
			t.Errorf("after %d spaces: %q", gap, got)
		}
	}
}

func TestSeveralConnections(t *testing.T) {
	b := newTraffic(t, "127.0.0.1").session(50000, 9000).session(50001, 9000).session(50000, 9000).session(50000, 9050)
	if c := b.read(Options{}); len(c.Connections) != 4 || len(c.Messages) != 8 || c.Messages[5].Connection != 2 {
		t.Errorf("%v: %s", c.Connections, summary(c))
	}
	if got := summary(b.read(Options{Port: 9050})); got != "0 c2s ping, 0 s2c pong" {
		t.Errorf("one port: %s", got)
	}
}

func TestFindingTheServerWithoutAHandshake(t *testing.T) {
	for _, c := range []struct {
		from  layers.UDPPort
		queue wire.Queue
		told  uint16
		want  string
	}{
		{7001, wire.QueueSmartbox, 0, "0 s2c news"},
		{9001, wire.QueueDatabase, 0, "0 s2c news"},
		{7001, wire.QueueDatabase, 7000, "0 s2c news"},
		{7001, wire.QueueWeenie, 0, "0 c2s news"},
		{7001, wire.QueueDatabase, 0, ""},
	} {
		b := newTraffic(t, "127.0.0.1")
		b.send(c.from, 50000, piece(40, 0, 1, c.queue, "news"))
		if got := summary(b.read(Options{Port: c.told})); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestBadDatagramsCostOnlyThemselves(t *testing.T) {
	b := newTraffic(t, "127.0.0.1").session(50000, 9000)
	b.raw(9001, 50000, []byte("noise"))
	b.send(9001, 50000, piece(9, 0, 2, wire.QueueUI, "half"))
	if c := b.read(Options{}); len(c.Messages) != 2 || c.Unfinished != 1 || !errors.Is(c.Datagrams[7].Err, wire.ErrBadPacket) {
		t.Errorf("%+v", c)
	}
}

func TestAFileCutShortGivesWhatItHas(t *testing.T) {
	for _, ng := range []bool{false, true} {
		b := newTraffic(t, "127.0.0.1").session(50000, 9000)
		whole := b.file(ng, layers.LinkTypeRaw, nil)
		b.packets = b.packets[:7]
		for size := len(b.file(ng, layers.LinkTypeRaw, nil)) + 1; size < len(whole); size++ {
			if c, err := Read(bytes.NewReader(whole[:size]), Options{}); !errors.Is(err, ErrCutShort) || summary(c) != "0 c2s ping" {
				t.Fatalf("ng %v, %d bytes: %q: %v", ng, size, summary(c), err)
			}
		}
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	b := newTraffic(t, "127.0.0.1").session(50000, 9000)
	huge := b.file(false, layers.LinkTypeRaw, nil)
	binary.LittleEndian.PutUint32(huge[24+8:], 1<<30)
	for file, want := range map[string]error{
		"":                                   ErrFormat,
		"a letter, and not a capture of any": ErrFormat,
		"\x1f\x8b\x08\x00":                   ErrFormat,
		string(huge):                         ErrDamaged,
		string(b.file(true, layers.LinkTypeIEEE802_11, nil)): ErrLink,
	} {
		if _, err := Read(strings.NewReader(file), Options{}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(newTraffic(f, "127.0.0.1").session(50000, 9000).file(false, layers.LinkTypeEthernet, append(make([]byte, 12), 8, 0)))
	f.Add(newTraffic(f, "::1").session(50000, 9000).file(true, layers.LinkTypeRaw, nil))
	f.Fuzz(func(t *testing.T, file []byte) {
		c, _ := Read(bytes.NewReader(file), Options{})
		size := 0
		for _, m := range c.Messages {
			size += len(m.Data)
			switch {
			case size > len(file):
				t.Fatalf("the messages have %v bytes, and the file only %v", size, len(file))
			case m.Frame >= c.Frames:
				t.Fatalf("a message is from frame %v of %v", m.Frame, c.Frames)
			case m.Connection >= len(c.Connections):
				t.Fatalf("a message is from connection %v of %v", m.Connection, len(c.Connections))
			}
		}
	})
}

func TestANameRecordShorterThanItsAddress(t *testing.T) {
	file := newTraffic(t, "127.0.0.1").session(50000, 9000).file(true, layers.LinkTypeRaw, nil)
	for kind := range byte(5) {
		for size := range byte(16) {
			block := slices.Concat([]byte{4, 0, 0, 0, 64, 0, 0, 0, kind, 0, size, 0}, make([]byte, 48), []byte{64, 0, 0, 0})
			if c, _ := Read(bytes.NewReader(slices.Concat(file, block)), Options{}); len(c.Messages) != 2 {
				t.Errorf("kind %d with %d bytes: %s", kind, size, summary(c))
			}
		}
	}
}
