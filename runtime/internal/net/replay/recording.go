package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// longestSilence is the most that a replay sits through. A longer one is a pause between logins or a damaged time.
const longestSilence = 30 * time.Second

// ErrEmpty means that a file has nothing to play.
var ErrEmpty = errors.New("holds no messages from a server")

// Recording is one client's part of a capture. It never changes.
type Recording struct {
	// Warning Says why the file could not be read to its end, or is "".
	Warning string

	Cues   []Cue // in order of time
	Length time.Duration
	Dats   []wire.DatIterations // as the client first reported them
}

// Tick is the one step by which a replay advances, whatever the frames are. That is what makes it repeatable.
const Tick = (time.Second + 59) / 60

// CueKind is what happens at a Cue.
type CueKind uint8

// The kinds of cue.
const (
	Connects CueKind = iota
	Syncs            // the server gives its time
	Says
	Disconnects
)

// Cue is one thing that happens.
type Cue struct {
	Kind      CueKind
	At        time.Duration
	Frame     int // from 0; for a message that was held up, that of the one it waited for
	Direction wire.Direction
	Played    int // how many of the capture's first messages are behind, once this cue is

	Message    *capture.Message // for Says
	ServerTime float64          // for Syncs
	UnderWay   *UnderWay        // for Connects; nil unless the player was already in the world
}

// Load reads a capture. With a port of 0, the server is found from the traffic.
func Load(path string, serverPort uint16) (*Recording, error) {
	c, err := capture.Open(path, capture.Options{Port: serverPort})
	partial := errors.Is(err, capture.ErrCutShort) || errors.Is(err, capture.ErrDamaged)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable && !partial || errors.Is(err, capture.ErrFormat) {
		return nil, fmt.Errorf("%w; name a file that --record or Wireshark wrote", err)
	} else if err != nil && !partial {
		return nil, err
	}
	r := newRecording(&c)
	switch {
	case len(r.Cues) == 0 && partial:
		return nil, fmt.Errorf("%w, and before that it %w; record again", err, ErrEmpty)
	case len(r.Cues) == 0:
		return nil, fmt.Errorf("%s %w in its %d frames; check the server's port, or record again", path, ErrEmpty, c.Frames)
	case partial:
		r.Warning = fmt.Sprintf("%v; the %v before that will be played", err, r.Length.Round(time.Second/10))
	}
	return r, nil
}

func newRecording(c *capture.Capture) *Recording {
	r, connections := new(Recording), firstClient(c)
	var previous time.Time
	for i, s := range connections {
		times := map[int]time.Duration{} // by frame
		for _, d := range s.datagrams {
			if i+1 < len(connections) && d.Frame > connections[i+1].datagrams[0].Frame {
				break
			}
			if previous.IsZero() {
				previous = d.Time
			}
			if gap := d.Time.Sub(previous); gap > 0 || gap < -longestSilence {
				r.Length, previous = r.Length+min(max(gap, 0), longestSilence), d.Time
			}
			times[d.Frame] = r.Length
		}
		r.add(s, times)
	}
	r.countPlayed(c.Messages)
	return r
}

// countPlayed passes over the messages that have no cue. The cues of the others may be in another order than they are.
func (r *Recording) countPlayed(messages []capture.Message) {
	indexes := make(map[*capture.Message]int, len(messages))
	for i := range messages {
		indexes[&messages[i]] = i
	}
	firstToCome := len(messages)
	for i := len(r.Cues) - 1; i >= 0; i-- {
		cue := &r.Cues[i]
		cue.Played = firstToCome
		if cue.Message != nil {
			firstToCome = min(firstToCome, indexes[cue.Message])
		}
	}
}

func (r *Recording) add(s *connection, times map[int]time.Duration) {
	cues := append([]Cue{{Kind: Connects, Frame: s.datagrams[0].Frame, UnderWay: findUnderWay(s.messages)}}, headerCues(s.datagrams)...)
	// A receiver takes messages in the order in which they were written, so a late one holds up those after it.
	var ready [2]int
	for _, m := range s.delivered() {
		ready[m.Direction] = max(ready[m.Direction], m.Frame)
		cues = append(cues, Cue{Kind: Says, Frame: ready[m.Direction], Direction: m.Direction, Message: m})
		if m.Direction == wire.ToServer && m.Queue == wire.QueueDatabase && r.Dats == nil {
			if answer, ok := decode(m).(*wire.DDDInterrogationResponse); ok {
				r.Dats = answer.Dats
			}
		}
	}
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Or(cmp.Compare(a.Frame, b.Frame), cmp.Compare(a.Kind, b.Kind)) })
	for _, c := range cues {
		var played bool
		if c.At, played = times[c.Frame]; played {
			r.Cues = append(r.Cues, c)
		}
	}
}

// headerCues finds the server's times, leaving out those that were sent again or overtaken, and the disconnects.
func headerCues(datagrams []*capture.Datagram) (cues []Cue) {
	var p wire.Packet
	var next uint32
	for _, d := range datagrams {
		if d.Err != nil || p.Parse(d.Data) != nil {
			continue
		}
		seconds, tells := p.TimeSync, p.Flags.Has(wire.PacketTimeSync) && !p.Flags.Has(wire.PacketRetransmission)
		if p.Flags.Has(wire.PacketConnectRequest) {
			seconds, tells = p.Connect.ServerTime, true
		}
		if tells && d.Direction == wire.ToClient && p.Sequence >= next && exact.Abs(seconds) < 1e12 {
			cues, next = append(cues, Cue{Kind: Syncs, Frame: d.Frame, ServerTime: seconds}), p.Sequence+1
		}
		if p.Flags.Has(ending) {
			cues = append(cues, Cue{Kind: Disconnects, Frame: d.Frame, Direction: d.Direction})
		}
	}
	return cues
}

const ending = wire.PacketDisconnect | wire.PacketNetErrorDisconnect

// decode returns nil for a garbled message.
func decode(m *capture.Message) wire.Message {
	decoded, err := wire.DecodePrefix(m.Direction, m.Data)
	if err != nil {
		return nil
	}
	return decoded
}
