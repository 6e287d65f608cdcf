package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Friend is a character on the player's list.
type Friend struct {
	ID     wire.ObjectID
	Name   string
	Online bool
}

// FriendsChanged comes when a friend is added or removed, and when one enters or leaves the world.
type FriendsChanged struct{ Friends []Friend }

// EventName implements Event.
func (FriendsChanged) EventName() string { return "friends" }

func (e FriendsChanged) text() string {
	var names []string
	for _, friend := range e.Friends {
		if friend.Online {
			friend.Name += " (online)"
		}
		names = append(names, friend.Name)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// Friends returns the player's friends, by name.
func (c *Client) Friends() []Friend {
	return slices.SortedFunc(slices.Values(c.friends.list), func(a, b Friend) int { return cmp.Compare(a.Name, b.Name) })
}

// sameName minds that ACE puts a plus before an administrator's name.
func sameName(a, b string) bool {
	bare := func(name string) string { return strings.TrimPrefix(strings.TrimSpace(name), "+") }
	return strings.EqualFold(bare(a), bare(b))
}

type friends struct {
	base
	list   []Friend
	latest latest[FriendsChanged]
}

func (f *friends) reset()                               { f.list = nil }
func (f *friends) appendPresent(events []Event) []Event { return f.latest.appendPresent(events) }

func (f *friends) publish() {
	f.latest.publish(f.c, func() FriendsChanged { return FriendsChanged{f.c.Friends()} })
}

func (f *friends) index(name string) int {
	return slices.IndexFunc(f.list, func(friend Friend) bool { return sameName(friend.Name, name) })
}

func (f *friends) received(message wire.Message) {
	m, ok := message.(*wire.FriendsListUpdate)
	if !ok {
		return
	}
	if m.Change == wire.FriendsAll {
		f.list = nil
	}
	for _, told := range m.Friends {
		f.list = slices.DeleteFunc(f.list, func(friend Friend) bool { return friend.ID == told.ID })
		if m.Change != wire.FriendsRemoved {
			f.list = append(f.list, Friend{told.ID, chat.OneLine(told.Name), told.Online && !told.AppearOffline})
		}
	}
	f.publish()
}

func (f *friends) sent(message wire.Message) {
	if _, ok := message.(*wire.RemoveAllFriends); ok { // which has no answer
		f.list = nil
		f.publish()
	}
}

// AddFriend puts a character on the player's list, whether it is in the world or not.
type AddFriend struct{ Name string }

func (a AddFriend) start(c *Client, r *Request) error {
	name, err := c.outgoingName(a.Name)
	if err != nil {
		return err
	}
	r.demand(func() bool { return c.friends.index(name) >= 0 }, &wire.AddFriend{Name: name})
	return nil
}

// RemoveFriend takes a character off the player's list.
type RemoveFriend struct{ Name string }

func (a RemoveFriend) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	i := c.friends.index(a.Name)
	if i < 0 {
		return fmt.Errorf("%q is not among your friends; /friends lists them", a.Name)
	}
	r.demand(func() bool { return c.friends.index(a.Name) < 0 }, &wire.RemoveFriend{Friend: c.friends.list[i].ID})
	return nil
}

// ClearFriends empties the player's list.
type ClearFriends struct{}

func (ClearFriends) start(c *Client, r *Request) error {
	return serverCommand{new(wire.RemoveAllFriends)}.start(c, r)
}

func friendsAPI() []Entry {
	return []Entry{
		event("A friend has been added or removed, or has entered or left the world.", FriendsChanged.text),
		action("add_friend", "Puts a character on the list of friends.", AddFriend{}, RateRequest),
		action("remove_friend", "Takes a character off the list of friends.", RemoveFriend{}, RateRequest),
		action("clear_friends", "Empties the list of friends.", ClearFriends{}, RateRequest),
		getter("friends", "The player's friends, by name.", (*Client).Friends),
	}
}
