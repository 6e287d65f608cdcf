package wire

// AddFriend is the client's request to add a friend. A [FriendsListUpdate] answers it.
type AddFriend struct {
	ActionHeader
	Name string
}

func (m *AddFriend) code(c *coder) { text(c, &m.Name) }

// RemoveFriend is the client's request to remove a friend.
type RemoveFriend struct {
	ActionHeader
	Friend ObjectID
}

func (m *RemoveFriend) code(c *coder) { u32(c, &m.Friend) }

// RemoveAllFriends is the client's request to empty its list of friends.
type RemoveAllFriends struct{ ActionHeader }

func (*RemoveAllFriends) code(*coder) {}

// FriendsOld is the client's command to an older list of friends. ACE reads none of it, and answers that it is not in
// use.
type FriendsOld struct {
	Data []byte
}

func (m *FriendsOld) code(c *coder) { c.rest(&m.Data) }
