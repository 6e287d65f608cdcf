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
	c := &AsyncClient{start: time.Now(), client: client}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer = time.AfterFunc(backgroundInterval, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.step()
	})
	return c
}

func (c *AsyncClient) step() {
	messages, err := c.client.Step(time.Since(c.start))
	c.unread = append(c.unread, messages...)
	for _, m := range messages {
		c.unreadBytes += len(m.Data) + unreadOverhead
	}
	switch {
	case err != nil:
	case c.unreadBytes > maxUnreadBytes:
		c.client.err = fmt.Errorf("%w: this program stood still while %d MiB came from %v", ErrLost, maxUnreadBytes>>20, c.client.server)
	default:
		c.timer.Reset(backgroundInterval)
	}
}

// Step is Client.Step, with all that has arrived since the last one.
func (c *AsyncClient) Step(time.Duration) ([]Message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.step()
	clear(c.delivered)
	c.delivered, c.unread, c.unreadBytes = c.unread, c.delivered[:0], 0
	return c.delivered, c.client.err
}

// Send is Client.Send. If the connection has ended with messages still unread, it leaves the error to Step, since those
// messages may say why.
func (c *AsyncClient) Send(queue uint16, message []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.client.err != nil && len(c.unread) > 0 {
		return nil
	}
	return c.client.Send(queue, message)
}

// Flush is Client.Flush.
func (c *AsyncClient) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.client.Flush()
}

// ServerTime is Client.ServerTime.
func (c *AsyncClient) ServerTime(time.Duration) (float64, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.client.ServerTime(time.Since(c.start))
}

// Close is Client.Close. The socket is not used afterwards.
func (c *AsyncClient) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	return c.client.Close()
}
