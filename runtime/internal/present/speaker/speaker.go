//go:build cgo || windows || darwin

package speaker

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/derethkit/derethkit/runtime/internal/present/sound"
)

// A sound waits behind what the device holds, and behind one to two times what is read ahead: 40 to 60 ms in all. Less
// risks gaps. The device takes half of its buffer at a time, and what is read ahead must cover that.
const (
	deviceBuffer = 30 * time.Millisecond
	readAhead    = deviceBuffer / 2
)

// device is opened once and kept, because oto allows a process one context and cannot close it.
var device = sync.OnceValues(func() (*oto.Context, error) {
	quietDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.Rate, ChannelCount: sound.Channels, Format: oto.FormatSignedInt16LE, BufferSize: deviceBuffer,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	return context, context.Err()
})

// Speaker plays one mix. Several may be open, and are heard together. It is safe for concurrent use.
type Speaker struct {
	ready chan struct{}

	mu      sync.Mutex
	context *oto.Context
	player  *oto.Player
	err     error
	closed  bool
}

// Open returns at once, and plays a mix in the format of package sound from when the device is ready. With no device
// the mix is never read.
func Open(mix io.Reader) *Speaker {
	s := &Speaker{ready: make(chan struct{})}
	go func() {
		defer close(s.ready)
		context, err := device()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.err = err
		if err != nil || s.closed {
			return
		}
		s.context, s.player = context, context.NewPlayer(mix)
		s.player.SetBufferSize((int(readAhead*sound.Rate/time.Second) + 1) * sound.FrameBytes)
		s.player.Play()
	}()
	return s
}

// Ready is closed when the device has opened or failed to.
func (s *Speaker) Ready() <-chan struct{} { return s.ready }

// Err says why nothing can be heard, if that is known. It is no reason to stop the game.
func (s *Speaker) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.err
	if s.context != nil {
		err = s.context.Err()
	}
	if err != nil {
		return fmt.Errorf("no sound device can be used: %w", err)
	}
	return nil
}

// Close stops playing. It does not wait for a device that is still opening.
func (s *Speaker) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.player != nil {
		s.player.Pause() // oto frees a player when it is collected
		s.player = nil
	}
}
