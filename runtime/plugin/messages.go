package plugin

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/lua/mailbox"
)

// Message is what a plugin of another of the user's clients has sent.
type Message struct {
	Topic string
	From  string // the sender's character; "" if it has none
	World string // the name of the sender's server; "" if it has none
	Value json.RawMessage
}

// envelope is a Message as it travels.
type envelope struct {
	Message
	Sender string // the id by which a host recognises its own messages
	To     string
}

var errMessageTooLarge = fmt.Errorf("a message's value may have %d KiB of JSON", maxMessageSize>>10)

// SendMessage sends a value, as json.Marshal writes it, to the user's other clients on this machine. With a name in to,
// only a client that plays that character gets it. Nothing tells whether any has.
func (a *API) SendMessage(topic, to string, value any) error {
	text, err := json.Marshal(value)
	switch {
	case err != nil:
		return err
	case len(text) > maxMessageSize:
		return errMessageTooLarge
	}
	if err := errors.Join(checkTopic(topic), a.spend(rateMessage)); err != nil {
		return err
	}
	if _, replaying := a.client.Playback(); replaying {
		return fmt.Errorf("%w, since a replay sends no messages", client.ErrNotNow)
	}
	messenger := &a.host.messenger
	if err := messenger.open(a.host.options.MessageDir); err != nil {
		return err
	}
	from, world := plain(a.Player().Name, maxLineLength), plain(a.client.WorldName(), maxLineLength)
	line, err := json.Marshal(envelope{Message{topic, from, world, text}, messenger.id, plain(to, maxLineLength)})
	if err != nil {
		return err
	}
	return messenger.mailbox.Send(line)
}

// OnMessage calls hear with each later message of a topic. It counts as a subscription.
func (a *API) OnMessage(topic string, hear func(Message)) (cancel func(), err error) {
	if err := checkTopic(topic); err != nil {
		return nil, err
	}
	if !a.hasRoom(len(a.subscriptions), maxSubscriptions, "subscriptions") {
		return nil, ErrStopped
	}
	messenger := &a.host.messenger
	if err := messenger.listen(a.host.options.MessageDir); err != nil {
		return nil, err
	}
	r := &receiver{topic: topic, hear: func(m Message) { a.call(func() { hear(m) }) }}
	messenger.receivers = append(messenger.receivers, r)
	s := &subscription{func() { messenger.remove(r) }}
	a.subscriptions[s] = true
	return func() {
		s.cancel()
		delete(a.subscriptions, s)
	}, nil
}

func checkTopic(topic string) error {
	if topic == "" || topic != plain(topic, maxLineLength) {
		return fmt.Errorf("%.40q cannot be a topic; use a line of up to %d characters", topic, maxLineLength)
	}
	return nil
}

// messenger sends and receives the messages of a host. It touches no file until a plugin sends or listens.
type messenger struct {
	id        string
	mailbox   *mailbox.Mailbox
	listener  *mailbox.Listener
	receivers []*receiver
}

type receiver struct {
	topic string
	hear  func(Message)
}

func (m *messenger) open(parent string) (err error) {
	if m.mailbox != nil {
		return nil
	}
	usual, err := os.UserCacheDir()
	if err != nil && parent == "" {
		return fmt.Errorf("there is no folder for messages between clients: %w", err)
	}
	m.id = rand.Text()
	m.mailbox, err = mailbox.Open(filepath.Join(cmp.Or(parent, usual), "derethkit-messages"))
	return err
}

func (m *messenger) listen(parent string) error {
	if err := m.open(parent); err != nil {
		return err
	}
	if m.listener == nil {
		m.listener = m.mailbox.Listen()
	}
	return nil
}

func (m *messenger) remove(r *receiver) {
	m.receivers = slices.DeleteFunc(m.receivers, func(other *receiver) bool { return other == r })
}

func (m *messenger) close() {
	if m.listener != nil {
		m.listener.Close()
	}
}

// deliver takes only so many in a tick, so that others' messages cannot take up all of the client's time.
func (m *messenger) deliver(c *client.Client) {
	for taken := 0; taken < maxMessagesPerTick && m.listener != nil && len(m.listener.Messages) > 0; taken++ {
		var e envelope
		if json.Unmarshal(<-m.listener.Messages, &e) != nil || e.Sender == m.id { // a full disk can cut one short
			continue
		}
		if e.To != "" && !strings.EqualFold(e.To, c.Player().Name) {
			continue
		}
		for _, r := range slices.Clone(m.receivers) {
			if r.topic == e.Topic && slices.Contains(m.receivers, r) {
				r.hear(e.Message)
			}
		}
	}
}
