// Package mailbox carries messages between a user's clients on one machine.
//
// A sender appends a line to its process's file in a private folder, and each listener polls every file for new
// lines. No process waits for another, so one that dies or hangs holds up nobody. A process begins a new file each
// minute, and old ones are deleted.
package mailbox

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/derethkit/derethkit/internal/platform/userfile"
)

// MaxSize is the most bytes in a message.
const MaxSize = 16 << 10

// process is this one's name among the files. It has files of its own, since appends of several processes to one file
// overwrite each other under wine.
var process = rand.Text()

// appending is held while one of this process's files is written.
var appending sync.Mutex

// Mailbox is one client's access to a folder. It belongs to one goroutine.
type Mailbox struct {
	dir       string
	minute    func() int64
	cleanedAt int64 // the minute in which old files were last deleted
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
	m.deleteOldFiles(minute())
	return m, nil
}

func (m *Mailbox) path(minute int64) string {
	return filepath.Join(m.dir, fmt.Sprintf("%010d-%s", minute, process))
}

// splitName returns false for a file that is not one of messages.
func splitName(name string) (minute int64, sender string, ok bool) {
	number, sender, found := strings.Cut(name, "-")
	minute, err := strconv.ParseInt(number, 10, 64)
	return minute, sender, found && err == nil
}

// Send gives a message to every listener, the sender's own included. It must be one line.
func (m *Mailbox) Send(message []byte) error {
	if len(message) > MaxSize || bytes.IndexByte(message, '\n') >= 0 {
		return fmt.Errorf("a message must be one line of up to %d KiB", MaxSize>>10)
	}
	appending.Lock()
	defer appending.Unlock()
	now := m.minute()
	if now != m.cleanedAt {
		m.deleteOldFiles(now)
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

func appendTo(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// deleteOldFiles deletes the files that every listener has had a minute to read. What it cannot delete is tried again a
// minute later.
func (m *Mailbox) deleteOldFiles(now int64) {
	m.cleanedAt = now
	entries, _ := os.ReadDir(m.dir)
	for _, e := range entries {
		if minute, _, ok := splitName(e.Name()); ok && (minute < now-1 || minute > now+1) {
			_ = os.Remove(filepath.Join(m.dir, e.Name()))
		}
	}
}
