package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"github.com/derethkit/derethkit/internal/cache"
)

// The encodings of a WAVEFORMATEX that can be played.
const (
	encodingPCM = 1
	encodingMP3 = 0x55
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
	switch s.Encoding {
	case encodingPCM:
		return decodePCM(s)
	case encodingMP3:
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

// decodeMP3 returns as much of a stream as comes before any damage.
func decodeMP3(data []byte) (*clip, error) {
	var pcm bytes.Buffer
	rate, err := readMP3(&pcm, withoutTags(data))
	if pcm.Len() == 0 && err != nil {
		return nil, fmt.Errorf("it is not MP3 that can be decoded: %w", err)
	}
	return decodePCM(&cache.Sound{Channels: 2, Bits: 16, Rate: uint32(rate), Data: pcm.Bytes()})
}

func readMP3(pcm *bytes.Buffer, data []byte) (rate int, err error) {
	defer func() {
		// The decoder indexes its tables with what the stream says.
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	// Given a Seeker it would scan the whole stream first, and refuse it for one bad frame.
	decoder, err := mp3.NewDecoder(struct{ io.Reader }{bytes.NewReader(data)})
	if err != nil {
		return 0, err
	}
	rate = decoder.SampleRate()
	_, err = pcm.ReadFrom(io.LimitReader(decoder, 2*maxClipSamples+4)) // a frame over, to tell that it is too long
	return rate, err
}

// withoutTags drops leading ID3v2 tags, for which the decoder would allocate whatever size they claim.
func withoutTags(data []byte) []byte {
	const header = 10
	for len(data) >= header && bytes.HasPrefix(data, []byte("ID3")) {
		size := 0
		for _, b := range data[header-4 : header] {
			size = size<<7 | int(b&0x7F)
		}
		data = data[min(header+size, len(data)):]
	}
	return data
}
