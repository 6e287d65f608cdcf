// Package replay records a client's traffic as a pcap file, and plays such a file back. docs/players/replay.md has the rules.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
)

// Recorder writes connections to a file, one after another. It may be used from several goroutines.
type Recorder struct {
	mu       sync.Mutex
	path     string
	file     io.Closer // nil once it is closed
	writer   *capture.Writer
	err      error
	reported bool // by Failure
	taps     int
	latest   time.Time
}

// Create starts a recording in a new file that only its owner may read.
func Create(path string) (*Recorder, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot record to %s: %w; choose another name, or move that file away", path, fs.ErrExist)
	} else if err != nil {
		return nil, fmt.Errorf("cannot record: %w; choose a file in a folder that exists and can be written to", err)
	}
	r := record(path, file)
	if r.err != nil {
		return nil, errors.Join(r.Close(), os.Remove(path))
	}
	return r, nil
}

func record(path string, file io.WriteCloser) *Recorder {
	r := &Recorder{path: path, file: file}
	r.writer, r.err = capture.NewWriter(file)
	return r
}

// Tap returns a socket for one connection, whose traffic with the server is recorded.
func (r *Recorder) Tap(socket link.Socket, server netip.AddrPort) link.Socket {
	r.mu.Lock()
	defer r.mu.Unlock()
	host := server.Addr().Unmap()
	client := r.nextClient(server)
	var start time.Time
	return link.Tap(socket, func(d link.TappedDatagram) {
		if d.Peer.Addr().Unmap() != host || d.Peer.Port()-server.Port() > 1 {
			return
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.err != nil || r.file == nil {
			return
		}
		if start.IsZero() { // a game in simulated time runs ahead of the wall clock
			start = later(time.Now().Round(0), r.latest.Add(time.Millisecond)).Truncate(time.Microsecond).Add(-d.Time)
		}
		from, to := d.Peer, client
		if d.Sent {
			from, to = to, from
		}
		r.latest = later(r.latest, start.Add(d.Time))
		r.err = r.writer.Write(r.latest, from, to, d.Data)
	})
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// nextClient makes up the client's end: an address that is set aside for examples, and a port for each connection.
func (r *Recorder) nextClient(server netip.AddrPort) netip.AddrPort {
	const firstPort, ports = 49152, 16384
	host := netip.MustParseAddr("2001:db8::1")
	if server.Addr().Unmap().Is4() {
		host = netip.MustParseAddr("192.0.2.1")
	}
	for {
		port := uint16(firstPort + r.taps%ports)
		r.taps++
		if port-server.Port() > 1 {
			return netip.AddrPortFrom(host, port)
		}
	}
}

// Close ends the recording, and returns the first error in writing it. The file is good up to that error. One that
// holds nothing is removed, so that a start that failed can be tried again.
func (r *Recorder) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.file != nil {
		r.err, r.file = cmp.Or(r.err, r.file.Close()), nil
		if r.err == nil && r.latest.IsZero() {
			_ = os.Remove(r.path) // or it stays, empty
		}
	}
	return r.explain()
}

// Failure returns why the recording has stopped, but only once, so that the player can be told while there is time to act.
func (r *Recorder) Failure() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reported {
		return nil
	}
	r.reported = r.err != nil
	return r.explain()
}

func (r *Recorder) explain() error {
	if r.err != nil {
		return fmt.Errorf("the recording %s stops early: %w; make room on that disk, or record to another", r.path, r.err)
	}
	return nil
}
