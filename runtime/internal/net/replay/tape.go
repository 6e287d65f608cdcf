package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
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

// Tape is one client's part of a capture. It never changes, so decks may share it.
type Tape struct {
	// Warning says why the file could not be read to its end, or is "".
	Warning string

	cues   []cue // in order of time
	length time.Duration
	dats   []wire.DatIterations // as the client first reported them
}

type cueKind uint8

const (
	connects cueKind = iota
	syncs
	says
	disconnects
)

// cue is one thing that happens.
type cue struct {
	kind      cueKind
	at        time.Duration
	frame     int // from 0; for a message that was held up, that of the one it waited for
	direction wire.Direction

	message    *capture.Message // says
	serverTime float64          // syncs
	server     netip.AddrPort   // connects, as is underWay
	underWay   *underWay
}

// Load reads a capture. With a port of 0, the server is found from the traffic.
func Load(path string, serverPort uint16) (*Tape, error) {
	c, err := capture.Open(path, capture.Options{Port: serverPort})
	partial := errors.Is(err, capture.ErrCutShort) || errors.Is(err, capture.ErrDamaged)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable && !partial || errors.Is(err, capture.ErrFormat) {
		return nil, fmt.Errorf("%w; name a file that --record or Wireshark wrote", err)
	} else if err != nil && !partial {
		return nil, err
	}
	t := newTape(&c)
	switch {
	case len(t.cues) == 0 && partial:
		return nil, fmt.Errorf("%w, and before that it %w; record again", err, ErrEmpty)
	case len(t.cues) == 0:
		return nil, fmt.Errorf("%s %w in its %d frames; check the server's port, or record again", path, ErrEmpty, c.Frames)
	case partial:
		t.Warning = fmt.Sprintf("%v; the %v before that will be played", err, t.length.Round(time.Second/10))
	}
	return t, nil
}

func newTape(c *capture.Capture) *Tape {
	t, stays := new(Tape), firstClient(c)
	var previous time.Time
	for i, s := range stays {
		times := map[int]time.Duration{} // by frame
		for _, d := range s.datagrams {
			if i+1 < len(stays) && d.Frame > stays[i+1].datagrams[0].Frame {
				break
			}
			if previous.IsZero() {
				previous = d.Time
			}
			if gap := d.Time.Sub(previous); gap > 0 || gap < -longestSilence {
				t.length, previous = t.length+min(max(gap, 0), longestSilence), d.Time
			}
			times[d.Frame] = t.length
		}
		t.add(s, times)
	}
	return t
}

func (t *Tape) add(s *stay, times map[int]time.Duration) {
	cues := append([]cue{{kind: connects, frame: s.datagrams[0].Frame, server: s.Server, underWay: findUnderWay(s.messages)}}, headerCues(s.datagrams)...)
	// A receiver takes messages in the order in which they were written, so a late one holds up those after it.
	var ready [2]int
	for _, m := range s.delivered() {
		ready[m.Direction] = max(ready[m.Direction], m.Frame)
		cues = append(cues, cue{kind: says, frame: ready[m.Direction], direction: m.Direction, message: m})
		if m.Direction == wire.ToServer && m.Queue == wire.QueueDatabase && t.dats == nil {
			if answer, ok := decode(m).(*wire.DDDInterrogationResponse); ok {
				t.dats = answer.Dats
			}
		}
	}
	slices.SortStableFunc(cues, func(a, b cue) int { return cmp.Or(cmp.Compare(a.frame, b.frame), cmp.Compare(a.kind, b.kind)) })
	for _, c := range cues {
		var played bool
		if c.at, played = times[c.frame]; played {
			t.cues = append(t.cues, c)
		}
	}
}

// headerCues finds the server's times, leaving out those that were sent again or overtaken, and the disconnects.
func headerCues(datagrams []*capture.Datagram) (cues []cue) {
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
			cues, next = append(cues, cue{kind: syncs, frame: d.Frame, serverTime: seconds}), p.Sequence+1
		}
		if p.Flags.Has(ending) {
			cues = append(cues, cue{kind: disconnects, frame: d.Frame, direction: d.Direction})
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
