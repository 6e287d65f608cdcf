package mailbox

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Interval is the time between two polls for new messages.
const Interval = 50 * time.Millisecond

// Listener receives what is sent after it was made, each sender's in their order. It must be closed.
type Listener struct {
	// Messages has them. While it is full the rest wait in their files, for at least a minute.
	Messages <-chan []byte
	closed   chan struct{}
}

// Listen starts a listener, which reads on a goroutine of its own.
func (m *Mailbox) Listen() *Listener {
	messages := make(chan []byte, 64)
	l := &Listener{Messages: messages, closed: make(chan struct{})}
	go l.run(m.newReader(), messages)
	return l
}

// Close stops the listening.
func (l *Listener) Close() { close(l.closed) }

func (l *Listener) run(r *reader, messages chan<- []byte) {
	ticker := time.NewTicker(Interval)
	defer ticker.Stop()
	for {
		for _, message := range r.read() {
			select {
			case messages <- message:
			case <-l.closed:
				return
			}
		}
		select {
		case <-ticker.C:
		case <-l.closed:
			return
		}
	}
}

// reader knows how far it has read in each file. It keeps none open, since Windows could then not delete that.
type reader struct {
	dir     string
	offsets map[string]int64 // by the file's name
}

func (m *Mailbox) newReader() *reader {
	r := &reader{m.dir, map[string]int64{}}
	entries, _ := os.ReadDir(m.dir) // a folder that is gone has no old messages
	for _, e := range entries {
		r.offsets[e.Name()] = r.size(e.Name())
	}
	return r
}

// size asks the file itself, since the size in a folder's listing can be behind on Windows.
func (r *reader) size(name string) int64 {
	info, err := os.Stat(filepath.Join(r.dir, name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// read returns some of the messages that have come. After an error, the next poll tries again.
func (r *reader) read() (messages [][]byte) {
	entries, err := os.ReadDir(r.dir) // the oldest first
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	offsets, behind := make(map[string]int64, len(entries)), map[string]bool{}
	for _, e := range entries {
		name := e.Name()
		offsets[name] = r.offsets[name]
		if _, sender, ok := splitName(name); ok && !behind[sender] {
			var lines [][]byte
			lines, offsets[name], behind[sender] = r.readNewLines(name)
			messages = append(messages, lines...)
		}
	}
	r.offsets = offsets
	return messages
}

// readNewLines takes whole lines, and reports whether it has left some for the next poll.
func (r *reader) readNewLines(name string) (lines [][]byte, offset int64, hasMore bool) {
	const most = 16 * MaxSize
	offset, size := r.offsets[name], r.size(name)
	if size > 0 && size < offset { // the file was deleted, and has begun anew
		offset = 0
	}
	if size <= offset {
		return nil, offset, false
	}
	file, err := os.Open(filepath.Join(r.dir, name))
	if err != nil {
		return nil, offset, true
	}
	defer func() { _ = file.Close() }() // nothing was written
	text, _ := io.ReadAll(io.NewSectionReader(file, offset, most))
	whole := text[:bytes.LastIndexByte(text, '\n')+1]
	if len(whole) == 0 && len(text) == most { // no sender writes such a line
		return nil, offset + most, true
	}
	for line := range bytes.SplitSeq(whole, []byte("\n")) {
		if len(line) > 0 && len(line) <= MaxSize {
			lines = append(lines, line)
		}
	}
	return lines, offset + int64(len(whole)), len(text) == most
}
