package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

func packetBytes(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func packetVectors[T any](t *testing.T, file string) (list []T) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(conformance.Dir(t, "net"), file))
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err != nil || len(list) == 0 {
		t.Fatalf("%s: %v", file, err)
	}
	return list
}

func TestISAACConformance(t *testing.T) {
	for _, v := range packetVectors[struct {
		Seed uint32
		Keys []uint32
	}](t, "isaac.json") {
		keys := NewISAAC(v.Seed)
		for i, want := range v.Keys {
			if got := keys.Next(); got != want {
				t.Fatalf("seed %d: key %d is %d, want %d", v.Seed, i, got, want)
			}
		}
	}
}

func TestHash32Conformance(t *testing.T) {
	for _, v := range packetVectors[struct {
		Hex  string
		Hash uint32
	}](t, "hash32.json") {
		if got := Hash32(packetBytes(t, v.Hex)); got != v.Hash {
			t.Errorf("%s: %d, want %d", v.Hex, got, v.Hash)
		}
	}
}

type packetVector struct {
	Hex    string
	Header struct {
		Sequence            uint32
		Flags               PacketFlags
		ID, Time, Iteration uint16
	}
	FlagNames   []string `json:"flag_names"`
	OptionalHex string   `json:"optional_hex"`
	Optional    struct {
		Login *struct {
			Version, Account, Password string
			Timestamp                  uint32
			Method                     LoginMethod `json:"auth_type"`
		} `json:"login_request"`
		Connect *struct {
			ServerTime float64 `json:"server_time"`
			Cookie     string  `json:"cookie_hex"`
			ClientID   uint32  `json:"client_id"`
			ServerSeed uint32  `json:"server_seed"`
			ClientSeed uint32  `json:"client_seed"`
		} `json:"connect_request"`
	}
	Fragments []struct {
		Sequence, ID uint32
		Count, Index uint16
		Queue        Queue
		Data         string
	}
	HeaderHash  uint32 `json:"header_hash"`
	PayloadHash uint32 `json:"payload_hash"`
	ISAAC       struct{ Key uint32 }
}

func TestPacketConformance(t *testing.T) {
	vectors := conformance.Lines[packetVector](t, "net", "packets.jsonl")
	if len(vectors) < 167 {
		t.Fatalf("only %d datagrams", len(vectors))
	}
	var p Packet
	for i, v := range vectors {
		datagram := packetBytes(t, v.Hex)
		if err := p.Parse(datagram); err != nil {
			t.Fatalf("%d: %v", i, err)
		}
		h := v.Header
		if p.Sequence != h.Sequence || p.Flags != h.Flags || p.Sender != h.ID || p.Time != h.Time || p.Iteration != h.Iteration ||
			p.Key != v.ISAAC.Key || p.Flags.String() != strings.Join(v.FlagNames, "|") || len(p.Fragments) != len(v.Fragments) {
			t.Fatalf("%d: got %+v", i, p)
		}
		if header, payload := packetHashes(datagram, PacketHeaderSize+len(v.OptionalHex)/2); header != v.HeaderHash || payload != v.PayloadHash {
			t.Errorf("%d: hashes %d and %d", i, header, payload)
		}
		for j, want := range v.Fragments {
			if f := p.Fragments[j]; f.Sequence != want.Sequence || f.ID != want.ID || f.Count != want.Count || f.Index != want.Index ||
				f.Queue != want.Queue || hex.EncodeToString(f.Data) != want.Data {
				t.Errorf("%d: fragment %+v", i, f)
			}
		}
		if again, err := p.AppendBinary(nil); err != nil || !bytes.Equal(again, datagram) {
			t.Errorf("%d: written as %x: %v", i, again, err)
		}
		checkHandshakeVector(t, v, &p)
	}
}

func checkHandshakeVector(t *testing.T, v packetVector, p *Packet) {
	t.Helper()
	if c := v.Optional.Connect; c != nil {
		want := ConnectRequest{c.ServerTime, binary.LittleEndian.Uint64(packetBytes(t, c.Cookie)), c.ClientID, c.ServerSeed, c.ClientSeed, 0}
		if p.Connect != want {
			t.Errorf("got %+v, want %+v", p.Connect, want)
		}
	}
	if want := v.Optional.Login; want != nil {
		got, err := ParseLoginRequest(p.Login)
		if err != nil || got.Version != want.Version || got.Method != want.Method || got.Timestamp != want.Timestamp ||
			got.Account != want.Account || string(got.Password) != want.Password {
			t.Errorf("got %+v, want %+v: %v", got, want, err)
		}
		if body, err := got.Body(); err != nil || !bytes.Equal(body, p.Login) {
			t.Errorf("login written as %x, want %x: %v", []byte(body), []byte(p.Login), err)
		}
	}
}
