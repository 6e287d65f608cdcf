package sound

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"sync"
)

// The format of the mix, whose samples are signed, 16-bit and little-endian.
const (
	Rate       = 44100
	Channels   = 2
	FrameBytes = 2 * Channels
)

const (
	maxVoices   = 16
	blockFrames = 256
	volumeStep  = 1.0 / 1024 // per frame, so that a change of volume does not click
	unreadLimit = Rate / 4   // frames of game time without a Read, after which the mixer assumes that there is no device
)

// mixer sums voices. It is safe for concurrent use.
type mixer struct {
	mu             sync.Mutex
	voices         []voice // up to maxVoices that are playing, and as many again that are fading out
	volume, target [buses]float32
	unread         int
	sums           [buses][blockFrames][2]float32
}

func newMixer(volume [buses]float32) *mixer {
	return &mixer{voices: make([]voice, 0, 2*maxVoices), volume: volume, target: volume}
}

func (m *mixer) setVolume(volume [buses]float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.target = volume
	if len(m.voices) == 0 {
		m.volume = volume
	}
}

// start gives a sound a free voice, or that of the least important sound if it matters more than that one.
func (m *mixer) start(v voice) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var least *voice
	held := 0
	for i := range m.voices {
		if other := &m.voices[i]; !other.fadingOut {
			held++
			if least == nil || other.priority < least.priority {
				least = other
			}
		}
	}
	full := held == maxVoices
	switch {
	case full && v.priority <= least.priority:
	case full && least.cursor == 0:
		*least = v
	case len(m.voices) < cap(m.voices):
		if full {
			least.fadingOut = true
		}
		m.voices = append(m.voices, v)
	}
}

// fadeOutAll fades out every voice.
func (m *mixer) fadeOutAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.voices {
		m.voices[i].fadingOut = true
	}
}

// advanceUnread counts game time. Once nothing has read the mix for unreadLimit, it advances the voices so that sounds
// still end.
func (m *mixer) advanceUnread(frames int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.unread < unreadLimit {
		m.unread += frames
		return
	}
	for i := range m.voices {
		m.voices[i].skip(frames)
	}
	m.volume = m.target
	m.dropFinished()
}

func (m *mixer) dropFinished() {
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.finished() })
}

// Read gives as many whole frames as fit. The mix never ends.
func (m *mixer) Read(p []byte) (int, error) {
	if 0 < len(p) && len(p) < FrameBytes {
		return 0, io.ErrShortBuffer
	}
	p = p[:len(p)/FrameBytes*FrameBytes]
	for block := range slices.Chunk(p, blockFrames*FrameBytes) {
		m.mix(block)
	}
	return len(p), nil
}

// mix holds the lock for one block only, so that the game never waits long for it.
func (m *mixer) mix(out []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.unread = 0
	frames := len(out) / FrameBytes
	clear(m.sums[:])
	for i := range m.voices {
		v := &m.voices[i]
		v.addTo(m.sums[v.bus][:frames])
	}
	m.dropFinished()
	for i := range frames {
		var left, right float32
		for b := range buses {
			if m.volume[b] != m.target[b] {
				m.volume[b] = max(m.volume[b]-volumeStep, min(m.volume[b]+volumeStep, m.target[b]))
			}
			left += m.sums[b][i][0] * m.volume[b]
			right += m.sums[b][i][1] * m.volume[b]
		}
		binary.LittleEndian.PutUint16(out[i*FrameBytes:], saturate(left))
		binary.LittleEndian.PutUint16(out[i*FrameBytes+2:], saturate(right))
	}
}

func saturate(sample float32) uint16 {
	return uint16(max(math.MinInt16, min(math.MaxInt16, int32(sample))))
}
