package client

import (
	"reflect"
	"slices"
)

// socialFeatures is what the client knows of other players, and of the character's standing among them.
type socialFeatures struct {
	options    options
	pings      pings
	channels   channels
	squelches  squelches
	friends    friends
	fellowship fellowship
	allegiance allegiance
	standing   standing
	titles     titles
	contracts  contracts
	housing    housing
	barriers   barriers
	chess      chess
}

func (c *Client) addSocialFeatures(b base) {
	c.socialFeatures = socialFeatures{
		options: options{base: b}, pings: pings{base: b}, channels: channels{base: b}, squelches: squelches{base: b},
		friends: friends{base: b}, fellowship: fellowship{base: b}, allegiance: allegiance{base: b}, standing: standing{base: b},
		titles: titles{base: b}, contracts: contracts{base: b}, housing: housing{base: b}, barriers: barriers{base: b}, chess: chess{base: b},
	}
	c.options.reset()
	c.barriers.reset()
	c.body.Solids().Barred = c.barriers.stops
	c.all = append(c.all,
		&c.options, &c.pings, &c.channels, &c.squelches, &c.friends, &c.fellowship, &c.allegiance, &c.standing,
		&c.titles, &c.contracts, &c.housing, &c.barriers, &c.chess,
	)
}

func socialAPI() []Entry {
	return slices.Concat(
		creationAPI(), optionsAPI(), channelsAPI(), gesturesAPI(), squelchesAPI(), friendsAPI(), fellowshipAPI(), allegianceAPI(), standingAPI(),
		titlesAPI(), contractsAPI(), recallAPI(), housingAPI(), chessAPI(),
	)
}

// latest is the last event of a feature whose event tells its whole state. Out of the world that is the zero value.
type latest[E Event] struct{ event E }

// publish emits the state if it has changed.
func (l *latest[E]) publish(c *Client, state func() E) {
	var now E
	if c.State().inWorld() {
		now = state()
	}
	if !reflect.DeepEqual(now, l.event) {
		l.event = now
		c.emit(now)
	}
}

func (l *latest[E]) appendPresent(events []Event) []Event {
	if reflect.ValueOf(l.event).IsZero() {
		return events
	}
	return append(events, l.event)
}
