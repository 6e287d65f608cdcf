// Package capture reads the game's traffic out of pcap and pcapng files.
package capture

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// The reasons for which a file cannot be read, or not to its end.
var (
	ErrFormat   = errors.New("not a pcap or pcapng file")
	ErrCutShort = errors.New("the capture is cut short")
	ErrDamaged  = errors.New("the capture is damaged")
	ErrLink     = errors.New("unsupported kind of network interface")
)

// Options says how to read a capture.
type Options struct {
	// Port is the first of the server's two ports. If it is 0, servers are found from the traffic.
	Port uint16
}

// Capture is the game's traffic in one file.
type Capture struct {
	Connections []Connection
	Datagrams   []Datagram
	Messages    []Message // in order of completion, each once
	Frames      int       // other traffic included
	Unfinished  int       // messages of which only a part was captured
}

// Connection is one connection between a client and a server.
type Connection struct {
	Client netip.AddrPort
	Server netip.AddrPort // its first port
}

// Origin says where in a capture something is.
type Origin struct {
	Frame      int // from 0, where Wireshark counts from 1
	Time       time.Time
	Connection int // an index into Connections
	Direction  wire.Direction
}

// Datagram is one packet of a connection. Encrypted checksums are not checked.
type Datagram struct {
	Origin
	From, To  netip.AddrPort
	Data      []byte // as wire.WithoutPassword leaves it; wire.Packet parses it
	Duplicate bool   // its fragments have come before
	Err       error  // why it is malformed, if it is
}

// Message is a whole message. Its Origin is that of the datagram that completed it.
type Message struct {
	Origin
	Sequence  uint32 // of its fragments
	Fragments int
	Queue     wire.Queue
	Data      []byte // with any password blanked
}

// Open reads a file, as Read does.
func Open(path string, options Options) (Capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return Capture{}, err
	}
	defer func() { _ = file.Close() }()
	c, err := Read(file, options)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return c, err
}

// Read reads a capture into memory. With an error, it also returns all that came before the trouble.
func Read(r io.Reader, options Options) (Capture, error) {
	var c Capture
	found := newScanner(options.Port)
	err := eachFrame(r, func(f frame) {
		if d, ok := f.datagram(); ok {
			d.Frame, d.Time = c.Frames, f.time
			found.add(d)
		}
		c.Frames++
	})
	c.assemble(found)
	return c, err
}
