package chat

import (
	"errors"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// Help lists the commands that the client knows itself.
const Help = "/tell NAME, TEXT   /reply TEXT   /emote TEXT   /wave   /loc   /die   /logoff   Any other / or @ command goes to the server."

// Command is what a line asks of the client itself.
type Command string

// The commands.
const (
	ShowHelp Command = "?"
	Wave     Command = "wave"
	Locate   Command = "loc"
	LogOff   Command = "logoff"
)

// Say turns a typed line into an action for the server, or a command, or neither if it is empty. A reply goes to the
// last one who sent a tell.
func Say(line string, lastTeller Line) (wire.Action, Command, error) {
	if len(line) >= longestText {
		return nil, "", fmt.Errorf("a line of %d KiB or more is not sent; split it", longestText>>10)
	}
	if line = OneLine(line); line == "" {
		return nil, "", nil
	}
	line, err := toASCII(line)
	if err != nil || line == "" {
		return nil, "", err
	}
	if line[0] != '/' && line[0] != '@' {
		return &wire.Talk{Text: line}, "", nil
	}
	word, rest, _ := strings.Cut(line[1:], " ")
	word, rest = strings.ToLower(word), strings.TrimSpace(rest)
	switch word {
	case "t", "tell":
		name, text, _ := strings.Cut(rest, ",")
		name, text = strings.TrimSpace(name), strings.TrimSpace(text)
		if name == "" || text == "" {
			return nil, "", errors.New("write a tell as /tell NAME, TEXT")
		}
		return &wire.Tell{Target: name, Text: text}, "", nil
	case "r", "reply":
		if lastTeller.From == "" || rest == "" {
			return nil, "", errors.New("write /reply TEXT once somebody has sent you a tell")
		}
		return &wire.Tell{Target: lastTeller.From, Text: rest}, "", nil
	case "e", "em", "me", "emote":
		if rest == "" {
			return nil, "", errors.New("write an emote as /emote TEXT")
		}
		return &wire.Emote{Text: rest}, "", nil
	case "s", "say":
		return &wire.Talk{Text: rest}, "", nil
	case "die":
		return new(wire.Suicide), "", nil
	case "logoff", "logout":
		return nil, LogOff, nil
	case string(Wave), string(Locate), string(ShowHelp):
		return nil, Command(word), nil
	}
	return &wire.Talk{Text: "@" + line[1:]}, "", nil
}
