package mailbox

import (
	"bytes"
	"io"
	"os"
	"time"
)

// Interval is the time between two looks for new messages.
const Interval = 50 * time.Millisecond

// Listener receives what is sent after it was made, in the order of sending. It must be closed.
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
	looks := time.NewTicker(Interval)
	defer looks.Stop()
	for {
		for _, message := range r.read() {
			select {
			case messages <- message:
			case <-l.closed:
				return
			}
		}
		select {
		case <-looks.C:
		case <-l.closed:
			return
		}
	}
}

// reader follows the files of this minute and of the last, to which a slow sender may still add.
type reader struct {
	mailbox           *Mailbox
	previous, current cursor
}

type cursor struct{ minute, offset int64 }

func (m *Mailbox) newReader() *reader {
	now := m.minute()
	return &reader{m, cursor{now - 1, m.size(now - 1)}, cursor{now, m.size(now)}}
}

// size is 0 for a minute in which nothing was sent.
func (m *Mailbox) size(minute int64) int64 {
	info, err := os.Stat(m.path(minute))
	if err != nil {
		return 0
	}
	return info.Size()
}

// read returns some of the messages that have come. It keeps no file open, since Windows could then not delete that.
func (r *reader) read() [][]byte {
	now := r.mailbox.minute()
	if now < r.current.minute { // the clock was put back
		*r = *r.mailbox.newReader()
	}
	// This size is taken first, so that nothing in it can be later than what the previous file has yet to get.
	currentSize := r.mailbox.size(r.current.minute)
	if messages := r.readOn(&r.previous, r.mailbox.size(r.previous.minute)); len(messages) > 0 {
		return messages
	}
	messages := r.readOn(&r.current, currentSize)
	if len(messages) == 0 && now > r.current.minute {
		r.previous, r.current = r.current, cursor{minute: max(r.current.minute+1, now-1)}
	}
	return messages
}

// readOn takes whole lines. After an error it takes none, and the next look tries again.
func (r *reader) readOn(c *cursor, size int64) (messages [][]byte) {
	const most = 16 * MaxSize
	if size > 0 && size < c.offset { // the file was deleted, and has begun anew
		c.offset = 0
	}
	if size <= c.offset {
		return nil
	}
	file, err := os.Open(r.mailbox.path(c.minute))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written
	text, _ := io.ReadAll(io.NewSectionReader(file, c.offset, min(size-c.offset, most)))
	whole := text[:bytes.LastIndexByte(text, '\n')+1]
	c.offset += int64(len(whole))
	if len(whole) == 0 && len(text) == most { // no sender writes such a line
		c.offset += most
	}
	for line := range bytes.SplitSeq(whole, []byte("\n")) {
		if len(line) > 0 && len(line) <= MaxSize {
			messages = append(messages, line)
		}
	}
	return messages
}
