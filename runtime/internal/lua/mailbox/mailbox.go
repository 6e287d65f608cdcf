// Package mailbox carries messages between a user's clients on one machine.
//
// A sender appends a line to a file in a private folder, and each listener reads on from where it was. Nobody waits for
// anybody or knows who else is there, so a client that dies or hangs holds up no other. There is a file for each
// minute, and old ones are deleted.
package mailbox

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// MaxSize is the most bytes in a message.
const MaxSize = 16 << 10

const extension = ".log"

// Mailbox is one client's access to a folder. It belongs to one goroutine.
type Mailbox struct {
	dir    string
	minute func() int64
	tidied int64 // the minute in which old files were last deleted
}

// Open makes the folder, and closes it to other users.
func Open(dir string) (*Mailbox, error) {
	return open(dir, func() int64 { return time.Now().Unix() / 60 })
}

func open(dir string, minute func() int64) (*Mailbox, error) {
	if err := userfile.MakePrivate(dir); err != nil {
		return nil, err
	}
	m := &Mailbox{dir: dir, minute: minute}
	m.tidy(minute())
	return m, nil
}

func (m *Mailbox) path(minute int64) string {
	return filepath.Join(m.dir, strconv.FormatInt(minute, 10)+extension)
}

// Send gives a message to every listener, the sender's own included. It must be one line.
func (m *Mailbox) Send(message []byte) error {
	if len(message) > MaxSize || bytes.IndexByte(message, '\n') >= 0 {
		return fmt.Errorf("a message must be one line of up to %d KiB", MaxSize>>10)
	}
	now := m.minute()
	if now != m.tidied {
		m.tidy(now)
	}
	line := slices.Concat([]byte("\n"), message, []byte("\n")) // the first ends a line that a full disk has cut short
	err := appendTo(m.path(now), line)
	if errors.Is(err, fs.ErrNotExist) { // the folder has been cleared away
		if err := userfile.MakePrivate(m.dir); err != nil {
			return err
		}
		err = appendTo(m.path(now), line)
	}
	return err
}

// appendTo makes one write, which the system keeps apart from those of other processes.
func appendTo(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// tidy deletes the files that no listener reads any more. What it cannot delete is tried again a minute later.
func (m *Mailbox) tidy(now int64) {
	m.tidied = now
	entries, _ := os.ReadDir(m.dir)
	for _, e := range entries {
		minute, err := strconv.ParseInt(strings.TrimSuffix(e.Name(), extension), 10, 64)
		if err == nil && (minute < now-1 || minute > now+1) {
			_ = os.Remove(m.path(minute))
		}
	}
}
