package capture

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// writes keeps each write apart.
type writes [][]byte

func (w *writes) Write(data []byte) (int, error) {
	*w = append(*w, bytes.Clone(data))
	return len(data), nil
}

// sums reports whether the Internet checksum of RFC 1071 holds.
func sums(parts ...[]byte) bool {
	data, sum := append(slices.Concat(parts...), 0), 0
	for ; len(data) > 1; data = data[2:] {
		sum += int(binary.BigEndian.Uint16(data))
	}
	return sum%0xFFFF == 0
}

func datagramOf(t *testing.T, p wire.Packet) []byte {
	t.Helper()
	data, err := p.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestWritingFrames(t *testing.T) {
	request := wire.LoginRequest{Version: wire.LoginVersion, Method: wire.LoginByPassword, Account: "wren", Password: wire.Secret("sesame")}
	body, _ := request.Body()
	login, at := datagramOf(t, wire.Packet{Flags: wire.PacketLoginRequest, Login: body}), time.Unix(1_800_000_000, 123_456_000)
	for _, ends := range [][2]string{{"192.0.2.1:5000", "127.0.0.1:9000"}, {"[2001:db8::1]:5000", "[::1]:9000"}} {
		var file writes
		from, to := netip.MustParseAddrPort(ends[0]), netip.MustParseAddrPort(ends[1])
		w, _ := NewWriter(&file)
		switch err := w.Write(at, from, to, login); {
		case err != nil:
			t.Fatal(err)
		case w.Write(at, from, netip.AddrPort{}, login) == nil:
			t.Fatal("a datagram to no address was accepted")
		case len(file) != 2:
			t.Fatalf("%v writes, want 2", len(file))
		}
		ip := file[1][16+14:]
		addresses, udp := ip[8:40], ip[40:]
		if from.Addr().Is4() {
			addresses, udp = ip[12:20], ip[20:]
		}
		switch {
		case from.Addr().Is4() && !sums(ip[:20]):
			t.Error("the IP checksum is wrong")
		case !sums(addresses, []byte{0, 17}, udp[4:6], udp):
			t.Error("the UDP checksum is wrong")
		case bytes.Contains(udp, []byte("sesame")):
			t.Error("the password was not blanked")
		}
		c, err := Read(bytes.NewReader(slices.Concat(file...)), Options{})
		switch {
		case err != nil:
			t.Error(err)
		case !slices.Equal(c.Connections, []Connection{{from, to}}):
			t.Errorf("the connections are %v, want one from %v to %v", c.Connections, from, to)
		case !c.Datagrams[0].Time.Equal(at):
			t.Errorf("the time is %v, want %v", c.Datagrams[0].Time, at)
		case !bytes.Contains(c.Datagrams[0].Data, []byte("wren")):
			t.Error("the account name is missing")
		}
	}
}

func TestALateAnswerToARepeatedLoginIsNoNewConnection(t *testing.T) {
	var file bytes.Buffer
	w, _ := NewWriter(&file)
	for _, p := range []wire.Packet{
		{Flags: wire.PacketConnectRequest, Connect: wire.ConnectRequest{Cookie: 2}},
		{Flags: wire.PacketFragments, Sequence: 2, Fragments: []wire.Fragment{{Count: 1, Queue: wire.QueueUI, Data: []byte("1234")}}},
		{Flags: wire.PacketConnectRequest, Connect: wire.ConnectRequest{Cookie: 1}},
	} {
		_ = w.Write(time.Unix(1, 0), netip.MustParseAddrPort("127.0.0.1:9000"), netip.MustParseAddrPort("127.0.0.1:5000"), datagramOf(t, p))
	}
	switch c, err := Read(&file, Options{}); {
	case err != nil:
		t.Error(err)
	case len(c.Connections) != 1:
		t.Errorf("the connections are %v, want one", c.Connections)
	case len(c.Messages) != 1:
		t.Errorf("%v messages, want 1", len(c.Messages))
	case len(c.Datagrams) != 3:
		t.Errorf("%v datagrams, want 3", len(c.Datagrams))
	}
}
