// Package state is `acplay replay --state`: the character as the client knows it after chosen messages of a recording.
package state

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
)

// Line is the state after one message. Each group of keys is an embedded struct, filled from the public queries.
type Line struct {
	Index int `json:"index"`
	itemKeys
	characterKeys
	socialKeys
}

func lineOf(c *client.Client, index int) Line {
	return Line{
		Index:         index,
		itemKeys:      itemKeysOf(c),
		characterKeys: characterKeysOf(c),
		socialKeys:    socialKeysOf(c),
	}
}

// Read plays a recording, and returns a line for each of some messages, in the order given. They are counted from 0, as
// `acplay pcap` lists them.
func Read(ctx context.Context, w *client.World, file string, o client.ReplayOptions, indexes []int) (_ []Line, err error) {
	waiting := slices.Sorted(slices.Values(indexes))
	if len(waiting) > 0 && waiting[0] < 0 {
		return nil, fmt.Errorf("there is no message %d; they are counted from 0", waiting[0])
	}
	c, err := w.NewClient(client.Options{Online: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }() // a replay has nothing to log off or write

	found, played := map[int]Line{}, 0
	o.Played = func(messages int) {
		played = messages
		for ; len(waiting) > 0 && waiting[0] < played; waiting = waiting[1:] {
			found[waiting[0]] = lineOf(c, waiting[0])
		}
	}
	if _, err := c.Replay(file, o); err != nil {
		return nil, err
	}
	for len(waiting) > 0 {
		if p, _ := c.Playback(); p.Ended {
			return nil, fmt.Errorf("%s has no message %d, since its last is %d; 'acplay pcap' lists them", file, waiting[0], played-1)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := c.Step(time.Second); err != nil {
			return nil, err
		}
	}
	lines := make([]Line, len(indexes))
	for i, index := range indexes {
		lines[i] = found[index]
	}
	return lines, nil
}
