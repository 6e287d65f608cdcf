package sound

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/wav"
)

const (
	maxClipSamples = 16 << 20 // three minutes of stereo at the mixer's rate
	maxClipSeconds = 600      // a tiny rate must not hold a voice for hours
)

// clip is a decoded sound at its own rate. It has at least one frame, and never changes.
type clip struct {
	samples  []int16 // stereo is interleaved
	channels int
	rate     uint32
}

func (c *clip) frames() int { return len(c.samples) / c.channels }

func decode(s *cache.Sound) (*clip, error) {
	switch wav.Encoding(s.Encoding) {
	case wav.PCM:
		return decodePCM(s)
	case wav.MP3:
		return decodeMP3(s.Data)
	}
	return nil, fmt.Errorf("its encoding %#x is neither PCM nor MP3", s.Encoding)
}

func decodePCM(s *cache.Sound) (*clip, error) {
	if s.Channels != 1 && s.Channels != 2 || s.Bits != 8 && s.Bits != 16 || s.Rate == 0 {
		return nil, fmt.Errorf("it has %d channels of %d bits at %d Hz", s.Channels, s.Bits, s.Rate)
	}
	channels := int(s.Channels)
	frames := len(s.Data) / int(s.Bits/8) / channels
	switch {
	case frames == 0:
		return nil, errors.New("it has no samples")
	case frames*channels > maxClipSamples || uint32(frames)/s.Rate > maxClipSeconds:
		return nil, errors.New("it is too long")
	}
	samples := make([]int16, frames*channels)
	for i := range samples {
		if s.Bits == 8 {
			samples[i] = (int16(s.Data[i]) - 128) << 8
		} else {
			samples[i] = int16(binary.LittleEndian.Uint16(s.Data[2*i:]))
		}
	}
	return &clip{samples: samples, channels: channels, rate: s.Rate}, nil
}
