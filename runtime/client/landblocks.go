package client

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// LandblockLoaded tells of a landblock that is now the player's or one of the eight around it.
type LandblockLoaded struct{ Landblock space.Landblock }

// EventName implements Event.
func (LandblockLoaded) EventName() string { return "landblock_loaded" }

// LandblockUnloaded tells of one that no longer is.
type LandblockUnloaded struct{ Landblock space.Landblock }

// EventName implements Event.
func (LandblockUnloaded) EventName() string { return "landblock_unloaded" }

// landblocks is those whose collision is around the player.
type landblocks struct {
	base
	published, scratch []space.Landblock
}

// publish waits until all have loaded, so that the events do not depend on which was first.
func (l *landblocks) publish() {
	c, now, complete := l.c, l.scratch[:0], true
	if c.isLive() {
		now, complete = c.body.AppendLandblocks(now)
	}
	l.scratch = now
	if !complete || slices.Equal(now, l.published) {
		return
	}
	for _, block := range l.published {
		if !slices.Contains(now, block) {
			c.emit(LandblockUnloaded{block})
		}
	}
	for _, block := range now {
		if !slices.Contains(l.published, block) {
			c.emit(LandblockLoaded{block})
		}
	}
	l.published, l.scratch = now, l.published
}

func (l *landblocks) appendPresent(events []Event) []Event {
	for _, block := range l.published {
		events = append(events, LandblockLoaded{block})
	}
	return events
}

func landblocksAPI() []Entry {
	return []Entry{
		event("A landblock is now the player's, or one of the eight around it.", func(e LandblockLoaded) string { return e.Landblock.String() }),
		event("A landblock is no longer one of those.", func(e LandblockUnloaded) string { return e.Landblock.String() }),
	}
}
