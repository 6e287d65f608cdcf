package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

// ErrUnread means that a program was told to end while nobody read its output.
var ErrUnread = errors.New("nobody reads the output")

const (
	spoolLimit = 16 << 20
	// spoolChunk is the most that a pipe takes whole, so that a reader who comes late finds no half line.
	spoolChunk = 4096
	// spoolGrace is how long to wait for a stalled reader once the program is to end.
	spoolGrace = 2 * time.Second
)

// Spool writes in the background, so that a reader who stalls holds up nothing until 16 MiB are waiting, and never
// holds up the end of the program. It is safe for concurrent use.
type Spool struct {
	out    io.Writer
	ending <-chan struct{}
	failed func()

	mu       sync.Mutex
	waiting  bytes.Buffer
	writing  bool
	progress chan struct{} // closed and replaced after each write
	err      error
}

// NewSpool returns a spool for a program that is to end when ctx does. Failed is called if a write fails.
func NewSpool(ctx context.Context, out io.Writer, failed func()) *Spool {
	return &Spool{out: out, ending: ctx.Done(), failed: failed, progress: make(chan struct{})}
}

// Write returns the error of an earlier write, if there was one.
func (s *Spool) Write(data []byte) (int, error) {
	s.awaitAtMost(spoolLimit)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return 0, s.err
	}
	s.waiting.Write(data)
	if !s.writing {
		s.writing = true
		go s.drain()
	}
	return len(data), nil
}

func (s *Spool) drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var chunk []byte
	for s.waiting.Len() > 0 && s.err == nil {
		chunk = append(chunk[:0], s.waiting.Bytes()[:min(s.waiting.Len(), spoolChunk)]...)
		if end := bytes.LastIndexByte(chunk, '\n'); end >= 0 {
			chunk = chunk[:end+1]
		}
		s.mu.Unlock()
		_, err := s.out.Write(chunk)
		s.mu.Lock()
		s.waiting.Next(len(chunk))
		s.err = err
		if err != nil {
			s.failed()
		}
		close(s.progress)
		s.progress = make(chan struct{})
	}
	s.writing = false
}

func (s *Spool) status() (waiting int, progress <-chan struct{}, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.waiting.Len(), s.progress, s.err
}

// awaitAtMost waits until no more than so many bytes are unwritten, a write fails or the program is to end.
func (s *Spool) awaitAtMost(limit int) {
	for {
		waiting, progress, err := s.status()
		if waiting <= limit || err != nil {
			return
		}
		select {
		case <-progress:
		case <-s.ending:
			return
		}
	}
}

// Flush waits until all is written. Once the program is to end, it gives up on a stalled reader with ErrUnread.
func (s *Spool) Flush() error {
	s.awaitAtMost(0)
	for {
		waiting, progress, err := s.status()
		if waiting == 0 || err != nil {
			return err
		}
		select {
		case <-progress:
		case <-time.After(spoolGrace):
			return fmt.Errorf("%w, so its last %d bytes are left out", ErrUnread, waiting)
		}
	}
}
