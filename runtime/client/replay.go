package client

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Record writes the traffic of every later connection to a new pcap file, with passwords blanked. Close finishes
// the file. Trouble in writing it is told in the chat, and returned by Close.
func (c *Client) Record(path string) (err error) {
	if c.closed {
		return ErrClosed
	} else if c.recorder != nil {
		return fmt.Errorf("%w, since the client is already recording", ErrNotNow)
	}
	c.recorder, err = replay.Create(path)
	return err
}

func (c *Client) checkRecording() {
	if c.recorder == nil {
		return
	}
	if err := c.recorder.Failure(); err != nil {
		c.hear(chat.Note(chat.Notice, "%v", err))
	}
}

// ReplayOptions adjusts Replay. The zero value works.
type ReplayOptions struct {
	ServerPort uint16      // 0 to find the server by its traffic
	Warn       func(error) // told that the file is cut short, or is of other dats; may be nil
}

// Replay makes a new client play a pcap or pcapng file, and returns its length. Steps then give the events that
// the recorded player had, and may be taken as fast as you like. The player cannot act, and Say takes the commands
// /pause, /speed FACTOR and /seek TIME.
func (c *Client) Replay(path string, o ReplayOptions) (time.Duration, error) {
	if c.closed {
		return 0, ErrClosed
	} else if c.inside.Session != nil {
		return 0, fmt.Errorf("%w, since the client has had a server; start a new one", ErrNotNow)
	}
	tape, err := replay.Load(path, o.ServerPort)
	if err != nil {
		return 0, err
	}
	deck, err := replay.NewDeck(c.inside.Game, tape, c.adopt)
	if err != nil {
		return 0, err
	}
	c.inside.Deck = deck
	for _, warning := range []string{tape.Warning, deck.Warning} {
		if warning != "" && o.Warn != nil {
			o.Warn(errors.New(warning))
		}
	}
	return deck.Length(), nil
}

var errReplaying = fmt.Errorf("%w, since this is a replay; /? lists its commands", ErrNotNow)

func (c *Client) sayToDeck(line string) error {
	deck := c.inside.Deck
	switch word, rest, _ := strings.Cut(line, " "); strings.ToLower(word) {
	case "":
	case "/pause":
		deck.Paused = !deck.Paused
	case "/speed":
		speed, _ := strconv.ParseFloat(strings.TrimSpace(rest), 64)
		if !(speed >= replay.MinSpeed && speed <= replay.MaxSpeed) {
			return fmt.Errorf("%q is not a speed; choose from %v to %v", rest, replay.MinSpeed, replay.MaxSpeed)
		}
		deck.Speed = speed
	case "/seek":
		to, err := time.ParseDuration(strings.TrimSpace(rest))
		if err != nil {
			return fmt.Errorf("%q is not a time; write it as 1m30s", rest)
		}
		return deck.Seek(to)
	case "/loc":
		return c.sayOffline(line)
	case "/?":
		c.hear(chat.Note(chat.System, "/pause   /speed FACTOR   /seek TIME   /loc"))
	default:
		return errReplaying
	}
	return nil
}
