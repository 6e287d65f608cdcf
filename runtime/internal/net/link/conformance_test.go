package link

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

type vector struct {
	Index                        int
	Conversation, Direction, Hex string
	Port                         uint16 `json:"server_port"`
	Completes                    []struct{ SHA256 string }
	After                        struct {
		ChecksumOK bool   `json:"checksum_ok"`
		Packet     uint32 `json:"last_packet_sequence"`
		Fragment   uint32 `json:"last_fragment_sequence"`
	} `json:"ace_after"`
}

func (v vector) server() netip.AddrPort { return netip.AddrPortFrom(serverAddr.Addr(), v.Port) }

func (v vector) parse(t *testing.T) (data []byte, p wire.Packet) {
	t.Helper()
	data, err := hex.DecodeString(v.Hex)
	must(t, err)
	must(t, p.Parse(data))
	return data, p
}

func conversations(t *testing.T) map[string][]vector {
	all := map[string][]vector{}
	for _, v := range conformance.Lines[vector](t, "net", "packets.jsonl") {
		all[v.Conversation] = append(all[v.Conversation], v)
	}
	if len(all) != 7 {
		t.Fatalf("%d conversations", len(all))
	}
	return all
}

func digests(messages []Message) (sums []string) {
	for _, m := range messages {
		sums = append(sums, fmt.Sprintf("%x", sha256.Sum256(m.Data)))
	}
	return sums
}

func TestClientReadsACEsConversations(t *testing.T) {
	for name, vectors := range conversations(t) {
		t.Run(name, func(t *testing.T) {
			socket := &fakeSocket{}
			c := dial(t, socket)
			var got, want []string
			var err error
			for i, v := range vectors {
				data, p := v.parse(t)
				if v.Direction == "s2c" {
					socket.arrived = append(socket.arrived, datagram{v.server(), data})
					for _, m := range v.Completes {
						if !p.Flags.Has(wire.PacketRetransmission) {
							want = append(want, m.SHA256)
						}
					}
				}
				var messages []Message
				messages, err = c.Step(time.Duration(i) * tick)
				got = append(got, digests(messages)...)
			}
			slices.Sort(got)
			slices.Sort(want)
			if len(want) == 0 || !slices.Equal(got, want) || c.counters.Malformed > 0 {
				t.Errorf("%d messages, want %d; %+v", len(got), len(want), c.counters)
			}
			var refused *RefusedError
			if name == "no-password" || name == "wrong-version" {
				if !errors.As(err, &refused) || !slices.Equal(digests(refused.Messages), want) {
					t.Errorf("not refused: %v", err)
				}
			} else {
				must(t, err)
			}
		})
	}
}

func TestClientReadsACEsCaptures(t *testing.T) {
	type expected struct {
		Direction, SHA256 string
		Sequence          int `json:"fragment_sequence"`
	}
	for _, name := range []string{"player-a", "player-b"} {
		lines := conformance.Lines[expected](t, "ace", name+".expected.jsonl")
		slices.SortFunc(lines, func(a, b expected) int { return a.Sequence - b.Sequence })
		var got, want []string
		for _, queue := range lines {
			if queue.Direction == "s2c" {
				want = append(want, queue.SHA256)
			}
		}
		file, err := capture.Open(filepath.Join(conformance.Dir(t, "ace"), name+".pcap"), capture.Options{})
		must(t, err)
		socket := &fakeSocket{}
		c, err := Dial(socket, file.Connections[0].Server, "wren", password)
		must(t, err)
		for _, d := range file.Datagrams {
			if d.Direction == wire.ToClient {
				socket.arrived = append(socket.arrived, datagram{d.From, d.Data})
			}
			// The recorded server cannot answer this client's echoes, so time stands still.
			messages, err := c.Step(0)
			must(t, err)
			got = append(got, digests(messages)...)
		}
		if n := c.counters; len(want) == 0 || !slices.Equal(got, want) || n.Malformed+n.Foreign+n.OutOfOrder > 0 {
			t.Errorf("%s: %d messages, want %d; %+v", name, len(got), len(want), n)
		}
	}
}

func TestServerEndsUpWhereACEDid(t *testing.T) {
	for name, vectors := range conversations(t) {
		if name == "wrong-version" {
			continue // it has no ConnectRequest to take the seeds from
		}
		first, second := &fakeSocket{}, &fakeSocket{}
		s := NewServer(first, second, ServerConfig{})
		_, login := vectors[0].parse(t)
		_, offer := vectors[1].parse(t)
		request, err := wire.ParseLoginRequest(login.Login)
		must(t, err)
		s.open(clientAddr, request, offer.Connect)
		conn := s.conns[offer.Connect.ClientID]
		for i, v := range vectors[2:] {
			if v.Direction != "c2s" {
				continue
			}
			data, _ := v.parse(t)
			socket := map[uint16]*fakeSocket{9000: first, 9001: second}[v.Port]
			socket.arrived = append(socket.arrived, datagram{clientAddr, data})
			before := s.counters
			s.Step(time.Duration(i) * tick)
			after := s.counters
			passed := after.Malformed+after.Duplicates+after.Foreign == before.Malformed+before.Duplicates+before.Foreign
			if want := v.After; passed != want.ChecksumOK || conn.contiguous != want.Packet || conn.inbox.next-1 != want.Fragment {
				t.Errorf("datagram %d: passed %v at packet %d and fragment %d, want %+v", v.Index, passed, conn.contiguous, conn.inbox.next-1, want)
			}
			aceAsked := false
			if i+3 < len(vectors) && vectors[i+3].Direction == "s2c" {
				_, next := vectors[i+3].parse(t)
				aceAsked = next.Flags.Has(wire.PacketRequestRetransmit)
			}
			if asked := after.Requested > before.Requested; asked != aceAsked {
				t.Errorf("datagram %d: asked for a resend: %v", v.Index, asked)
			}
		}
	}
}
