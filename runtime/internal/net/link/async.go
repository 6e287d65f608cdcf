package link

import (
	"fmt"
	"net/netip"
	"sync"
	"time"
)

// Connection is what a game needs of a Client or an AsyncClient.
type Connection interface {
	Step(now time.Duration) ([]Message, error)
	Send(queue uint16, message []byte) error
	Flush()
	ServerTime(now time.Duration) (float64, bool)
	Close() error
}

// Open is Dial for a game. On the real network it returns an AsyncClient; in memory, where time is simulated, a Client.
func Open(socket Socket, server netip.AddrPort, account, password string) (Connection, error) {
	client, err := Dial(socket, server, account, password)
	if err != nil {
		return nil, err
	}
	if onRealNetwork(socket) {
		return NewAsyncClient(client), nil
	}
	return client, nil
}

const (
	// backgroundInterval is how long an AsyncClient goes without a Step before it steps itself.
	backgroundInterval = 100 * time.Millisecond
	maxUnreadBytes     = 64 << 20
	unreadOverhead     = 64 // bytes that holding a message costs beyond its data
)

// AsyncClient keeps a Client connected while its caller is blocked, as by a window being dragged or a full pipe. What
// arrives meanwhile waits for the next Step. It uses the real clock, and ignores the times that it is given.
type AsyncClient struct {
	start time.Time

	mu          sync.Mutex
	client      *Client
	timer       *time.Timer
	unread      []Message
	unreadBytes int
	delivered   []Message
}

// NewAsyncClient takes over a client that has not been stepped. Its socket is then used from other goroutines too, one at
// a time.
func NewAsyncClient(client *Client) *AsyncClient {
	b := &AsyncClient{start: time.Now(), client: client}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer = time.AfterFunc(backgroundInterval, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.step()
	})
	return b
}

func (b *AsyncClient) step() {
	messages, err := b.client.Step(time.Since(b.start))
	b.unread = append(b.unread, messages...)
	for _, m := range messages {
		b.unreadBytes += len(m.Data) + unreadOverhead
	}
	switch {
	case err != nil:
	case b.unreadBytes > maxUnreadBytes:
		b.client.err = fmt.Errorf("%w: this program stood still while %d MiB came from %v", ErrLost, maxUnreadBytes>>20, b.client.server)
	default:
		b.timer.Reset(backgroundInterval)
	}
}

// Step is Client.Step, with all that has arrived since the last one.
func (b *AsyncClient) Step(time.Duration) ([]Message, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.step()
	clear(b.delivered)
	b.delivered, b.unread, b.unreadBytes = b.unread, b.delivered[:0], 0
	return b.delivered, b.client.err
}

// Send is Client.Send. If the connection has ended with messages still unread, it leaves the error to Step, since those
// messages may say why.
func (b *AsyncClient) Send(queue uint16, message []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.client.err != nil && len(b.unread) > 0 {
		return nil
	}
	return b.client.Send(queue, message)
}

// Flush is Client.Flush.
func (b *AsyncClient) Flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.client.Flush()
}

// ServerTime is Client.ServerTime.
func (b *AsyncClient) ServerTime(time.Duration) (float64, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.client.ServerTime(time.Since(b.start))
}

// Close is Client.Close. The socket is not used afterwards.
func (b *AsyncClient) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer.Stop()
	return b.client.Close()
}
