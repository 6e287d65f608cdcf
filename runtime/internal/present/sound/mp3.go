package sound

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/mp3frame"
)

// decodeMP3 returns as much of a stream as comes before any damage.
func decodeMP3(data []byte) (*clip, error) {
	var pcm bytes.Buffer
	// The decoder would allocate whatever size a tag claims.
	data, lowRate, err := repackLowRate(mp3frame.SkipTags(data))
	if err != nil {
		return nil, err
	}
	rate, err := readMP3(&pcm, data)
	if pcm.Len() == 0 && err != nil {
		return nil, fmt.Errorf("it is not MP3 that can be decoded: %w", err)
	}
	return decodePCM(&cache.Sound{Channels: 2, Bits: 16, Rate: uint32(cmp.Or(lowRate, rate)), Data: pcm.Bytes()})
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
