package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
)

// connection is one connection of a capture.
type connection struct {
	capture.Connection
	datagrams []*capture.Datagram
	messages  []*capture.Message
	account   string // "" if the login was not captured
	answered  bool
	lastSign  int            // the last frame that shows the client at work
	acked     uint32         // the latest packet that the client owned to having, with all before it
	packets   map[int]uint32 // the server's sequences, by frame
}

// firstClient returns the first connection that a server spoke on, and those that its client made afterwards.
func firstClient(c *capture.Capture) (chosen []*connection) {
	others := map[string]bool{} // the accounts that played at the same time
	for _, s := range connectionsOf(c) {
		if !s.answered {
			continue
		}
		if len(chosen) > 0 {
			last := chosen[len(chosen)-1]
			if s.datagrams[0].Frame < last.lastSign {
				others[s.account] = s.account != "" && s.account != last.account
				continue
			}
			// A recording has one made-up client for each version of IP.
			if host := last.Client.Addr(); others[s.account] || s.Client.Addr() != host && s.Client.Addr().Is4() == host.Is4() {
				continue
			}
		}
		chosen = append(chosen, s)
	}
	return chosen
}

func connectionsOf(c *capture.Capture) []*connection {
	connections := make([]*connection, len(c.Connections))
	for i, ends := range c.Connections {
		connections[i] = &connection{Connection: ends, packets: map[int]uint32{}}
	}
	var p wire.Packet
	for i := range c.Datagrams {
		d := &c.Datagrams[i]
		s := connections[d.Connection]
		s.datagrams = append(s.datagrams, d)
		if p.Parse(d.Data) != nil {
			continue
		}
		if d.Direction == wire.ToClient {
			s.packets[d.Frame] = p.Sequence
		}
		if d.Direction == wire.ToClient || p.Flags.Has(ending) {
			continue
		}
		if p.Flags.Has(wire.PacketAck) {
			s.acked = max(s.acked, p.Ack)
		}
		s.lastSign = d.Frame
		if p.Flags.Has(wire.PacketLoginRequest) && s.account == "" {
			if login, err := wire.ParseLoginRequest(p.Login); err == nil {
				s.account = strings.ToLower(login.Account)
			}
		}
	}
	for i := range c.Messages {
		m := &c.Messages[i]
		s := connections[m.Connection]
		s.messages, s.answered = append(s.messages, m), s.answered || m.Direction == wire.ToClient
	}
	return connections
}

// delivered returns the messages in the order of their numbers. A gap in the server's is the capture's fault if the
// client acknowledged what follows it. Otherwise the client was still waiting, and heard nothing more.
func (s *connection) delivered() (messages []*capture.Message) {
	var previous *capture.Message
	stalled := false
	for _, m := range slices.SortedStableFunc(slices.Values(s.messages), func(a, b *capture.Message) int { return cmp.Compare(a.Sequence, b.Sequence) }) {
		if m.Direction == wire.ToClient {
			stalled = stalled || previous != nil && m.Sequence > previous.Sequence+1 && s.acked > 0 && s.packets[m.Frame] > s.acked
			previous = m
			if stalled {
				continue
			}
		}
		messages = append(messages, m)
	}
	return messages
}

// UnderWay is what can be learnt of a player who was in the world before the capture began.
type UnderWay struct {
	Player wire.ObjectID
	At     space.Position
	Stamps wire.PlayerStamps
}

// findUnderWay takes the place from the client's first report, and the player from an event or from the echo of a
// report. It returns nil if the capture shows the lobby first.
func findUnderWay(messages []*capture.Message) *UnderWay {
	var u UnderWay
	var latest space.Position
	report := func(at space.Position, stamps wire.PlayerStamps) {
		latest = at
		if u.At.Cell == 0 {
			u.At, u.Stamps = at, stamps
		}
	}
	for _, raw := range messages {
		switch m := decode(raw).(type) {
		case *wire.CharacterList, *wire.PlayerCreate:
			return nil
		case *wire.MoveToState:
			report(m.Position, m.Stamps)
		case *wire.AutonomousPosition:
			report(m.Position, m.Stamps)
		case *wire.UpdatePosition:
			if u.Player == 0 && m.Position.Cell == latest.Cell && m.Position.Origin == latest.Origin {
				u.Player = m.Object
			}
		case wire.Event:
			u.Player = m.Event().Player
		}
		if u.Player != 0 && u.At.Cell != 0 {
			return &u
		}
	}
	return nil
}
