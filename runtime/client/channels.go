package client

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// channels is the server's rooms. The lines that are said in them go through chatFeature.
type channels struct {
	base
	rooms    wire.SetTurbineChatChannels
	requests uint32 // how many lines have been sent to rooms
}

func (f *channels) reset() { *f = channels{base: f.base} }

func (f *channels) received(message wire.Message) {
	if m, ok := message.(*wire.SetTurbineChatChannels); ok {
		f.rooms = *m
	}
}

// roomID returns a room's id, or why the player cannot speak there.
func (f *channels) roomID(channel chat.Channel) (uint32, error) {
	rooms := &f.rooms
	id := map[wire.RoomType]uint32{
		wire.RoomAllegiance: cmp.Or(rooms.Allegiance, f.c.allegiance.told.Allegiance.Room), wire.RoomGeneral: rooms.General,
		wire.RoomTrade: rooms.Trade, wire.RoomLFG: rooms.LFG, wire.RoomRoleplay: rooms.Roleplay, wire.RoomSociety: rooms.Society,
		wire.RoomOlthoi: rooms.Olthoi,
	}[channel.Room]
	switch {
	case id == 0 && channel.Room == wire.RoomAllegiance:
		return 0, errNoAllegiance
	case id == 0:
		return 0, fmt.Errorf("the server has no %s room for this character", channel.Name)
	case channel.Option != 0 && !f.c.Options().Has(channel.Option):
		return 0, fmt.Errorf("you are not in the %s room; write /join %[1]s first", channel.Name)
	}
	return id, nil
}

func channelNamed(name string) (chat.Channel, error) {
	var names []string
	for _, channel := range chat.Channels() {
		if strings.EqualFold(channel.Name, strings.TrimSpace(name)) {
			return channel, nil
		}
		if channel.Mask == 0 || channel.Mask > wire.ChannelHelp { // the rest are for the staff
			names = append(names, channel.Name)
		}
	}
	return chat.Channel{}, invalid("there is no channel called %q; choose from %s", name, strings.Join(names, ", "))
}

// SpeakOn says words on a channel or in a room. It ends when the server has passed them on.
type SpeakOn struct {
	Channel string `help:"fellowship, allegiance, broadcast, monarch, patron, vassals, covassals, general, trade, lfg, roleplay, society or olthoi"`
	Text    string
}

func (a SpeakOn) start(c *Client, r *Request) error {
	channel, err := channelNamed(a.Channel)
	if err != nil {
		return err
	}
	if err := c.requireState(Playing); err != nil {
		return err
	}
	if chat.OneLine(a.Text) == "" {
		return invalid("there are no words to say on the %s channel", channel.Name)
	}
	if channel.Room != 0 {
		return c.channels.speakInRoom(r, channel, chat.OneLine(a.Text))
	}
	text, err := c.outgoing(a.Text)
	if err != nil {
		return err
	}
	return serverCommand{&wire.TalkChannel{Channel: channel.Mask, Text: text}}.start(c, r)
}

// speakInRoom sends any character as it is, since a room's text is UTF-16.
func (f *channels) speakInRoom(r *Request, channel chat.Channel, text string) error {
	const longest = 255 // ACE passes on a longer line with a wrong length
	if len(utf16.Encode([]rune(text))) > longest {
		return invalid("a line in a room has at most %d characters; split it", longest)
	}
	room, err := f.roomID(channel)
	if err != nil {
		return err
	}
	f.requests++
	context, self := f.requests, f.c.connection.character
	var said reaction
	echoed := false
	r.timeOutAfter(answerTime, fmt.Errorf("the server did not pass on the line; this character may not speak in the %s room", channel.Name))
	r.onMessage = func(message wire.Message) {
		said.note(message)
		m, inRoom := message.(*wire.TurbineChat)
		switch {
		case !inRoom:
		case m.Kind == wire.RoomKindLine:
			echoed = echoed || m.Sender == self
		case m.Kind != wire.RoomKindReceipt || m.Context != context:
		case echoed && m.Result == 0:
			r.complete()
		default: // ACE also gives a receipt for a line that it turns down
			r.refuse(cmp.Or(said.objection(), errors.New("the server did not pass on the line")))
		}
	}
	f.c.send(wire.RoomRequest(context, room, channel.Room, self, text))
	return nil
}

// ListenTo joins or leaves a room, by its option.
type ListenTo struct {
	Room string `help:"allegiance, general, trade, lfg, roleplay or society"`
	On   bool
}

func (a ListenTo) start(c *Client, r *Request) error {
	channel, _ := channelNamed(a.Room) // an unknown one has no option
	if channel.Option == 0 {
		return invalid("%q is not a room; choose from allegiance, general, trade, lfg, roleplay and society", a.Room)
	}
	return SetOption{channel.Option, a.On}.start(c, r)
}

func channelsAPI() []Entry {
	return []Entry{
		action("say_on", "Says words on a channel or in a room.", SpeakOn{}, RateChat),
		action("listen_to", "Joins or leaves a room.", ListenTo{}, RateRequest),
	}
}
