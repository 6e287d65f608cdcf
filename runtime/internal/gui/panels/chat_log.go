package panels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/client"
)

// chatLog writes the chat to a file for each character and day, if the player wants that.
type chatLog struct {
	failing bool // and the player has been told
}

func logFolder(e *Env) string { return filepath.Join(e.Folder, "logs") }

func (l *chatLog) Hear(e *Env, event client.Event) {
	said, is := event.(client.Chat)
	if !is || !e.Settings.ChatLog || e.IsReplay() {
		return
	}
	now := time.Now()
	path := filepath.Join(logFolder(e), now.Format(time.DateOnly)+" "+fileName(e.Client.Player().Name)+".txt")
	line := strings.ReplaceAll(withoutPasswords(said.Line), "\n", "\n         ")
	err := userfile.Append(path, []byte(now.Format(time.TimeOnly)+" "+line+"\n"))
	if err != nil && !l.failing {
		e.Complain(fmt.Errorf("the chat cannot be logged (%w); check the folder and the disk", err))
	}
	l.failing = err != nil
}

// fileName keeps only letters, digits and spaces, since the server chooses the name.
func fileName(character string) string {
	const longest = 40
	name := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' {
			return r
		}
		return -1
	}, character))
	return cmp.Or(strings.TrimSpace(string(name[:min(len(name), longest)])), "chat")
}

var commandStart = regexp.MustCompile(`[@/][^a-zA-Z0-9]*`)

// withoutPasswords hides all that follows a command that takes a password, also one that a line only quotes.
func withoutPasswords(line string) string {
	for _, match := range commandStart.FindAllStringIndex(line, -1) {
		rest := line[match[0]:]
		if hidden := wire.HidePasswords(rest); hidden != rest {
			return line[:match[0]] + hidden
		}
	}
	return line
}
