package sound

import (
	"errors"

	"github.com/derethkit/derethkit/internal/codec/mp3frame"
)

// The decoder refuses MPEG-2.5, which retail's one MP3 is said to be, and loses the padding byte of MPEG-2 frames.
// Both are therefore rewritten as unpadded MPEG-2 frames of the largest size. The coded audio stays as it is.

const (
	maxReservoirBytes = 255 // how far before its frame a frame's audio may begin
	index16kHz        = 2   // its frequency bands are also those of 11,025 and 12,000 Hz
)

// lowRateLayout gives where the side information of a low-rate frame starts and ends.
func lowRateLayout(h mp3frame.Header) (side, audio int) {
	side = mp3frame.HeaderBytes
	if hasChecksum := h[1]&1 == 0; hasChecksum {
		side += 2
	}
	if h.Channels() == 1 {
		return side, side + 9
	}
	return side, side + 17
}

// enlarged returns the header of the frame that takes this one's place.
func enlarged(h mp3frame.Header) mp3frame.Header {
	rateIndex := h.RateIndex()
	if h.Version() == mp3frame.MPEG25 {
		rateIndex = index16kHz
	}
	return mp3frame.Header{0xFF, 0xE3 | mp3frame.MPEG2<<3, mp3frame.TopBitrateIndex<<4 | rateIndex<<2, h[3]}
}

// repackLowRate returns a stream for the decoder and its true rate. MPEG-1 comes back as it is, with a rate of 0.
func repackLowRate(data []byte) (stream []byte, rate int, err error) {
	first, found := mp3frame.First(data)
	switch {
	case !found || first.Version() == mp3frame.MPEG1:
		return data, 0, nil
	case first.Rate() == 8000:
		return nil, 0, errors.New("it is MP3 at 8 kHz, which cannot be decoded")
	}
	// The audio of all frames is one run of bytes, and a frame's own begins some way back in it.
	type slot struct {
		head []byte
		room int
	}
	var slots []slot
	var source, packed []byte
	shift := 0 // from a place in source to the same in packed
	for h, frame := range mp3frame.Frames(first.Rate(), data) {
		side, audio := lowRateLayout(h)
		begin := len(source) - int(frame[side])
		source = append(source, frame[audio:]...)
		if begin < 0 || begin+shift < 0 {
			continue // the stream was cut, and this frame's audio with it
		}
		if len(slots) == 0 {
			shift = -begin
		}
		shift = max(shift, len(packed)-maxReservoirBytes-begin)
		back := len(packed) - (begin + shift)
		if back < 0 {
			return nil, 0, errors.New("it is MP3 with too high a bit rate for its sample rate")
		}
		if len(slots)*2*h.Samples() > maxClipSamples {
			break
		}
		large := enlarged(h)
		_, newAudio := lowRateLayout(large)
		room := large.Size() - newAudio
		packed = append(packed, make([]byte, room)...)
		copy(packed[begin+shift:], source[begin:])
		slots = append(slots, slot{append(append(large[:], byte(back)), frame[side+1:audio]...), room})
	}
	for _, s := range slots {
		stream, packed = append(append(stream, s.head...), packed[:s.room]...), packed[s.room:]
	}
	return stream, first.Rate(), nil
}
