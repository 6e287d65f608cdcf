package sound

import (
	"errors"
	"iter"
)

// The decoder refuses MPEG-2.5, which retail's one MP3 is said to be, and loses the padding byte of MPEG-2 frames.
// Both are therefore rewritten as unpadded MPEG-2 frames of the largest size. The coded audio stays as it is.

const (
	frameHeaderBytes  = 4
	lowRateSamples    = 576 // in a frame
	maxReservoirBytes = 255 // how far before its frame a frame's audio may begin
	topBitrateIndex   = 14
	index16kHz        = 2 // its frequency bands are also those of 11,025 and 12,000 Hz
)

// The version field of a header.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

// frameHeader starts a frame of layer III.
type frameHeader [frameHeaderBytes]byte

func (h frameHeader) version() byte      { return h[1] >> 3 & 3 }
func (h frameHeader) bitrateIndex() byte { return h[2] >> 4 }
func (h frameHeader) rateIndex() byte    { return h[2] >> 2 & 3 }

func (h frameHeader) valid() bool {
	return h[0] == 0xFF && h[1]&0xE6 == 0xE2 && h.version() != 1 && h.rateIndex() != 3 &&
		h.bitrateIndex() != 0 && h.bitrateIndex() <= topBitrateIndex
}

func (h frameHeader) rate() int {
	return [...]int{44100, 48000, 32000}[h.rateIndex()] / [...]int{mpeg25: 4, mpeg2: 2, mpeg1: 1}[h.version()]
}

// layout gives where the side information of a low-rate frame starts and ends, and where the frame ends.
func (h frameHeader) layout() (side, audio, end int) {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h.bitrateIndex()]
	side = frameHeaderBytes
	if hasChecksum := h[1]&1 == 0; hasChecksum {
		side += 2
	}
	audio = side + 17
	if mono := h[3]>>6 == 3; mono {
		audio = side + 9
	}
	return side, audio, lowRateSamples/8*kilobits*1000/h.rate() + int(h[2]>>1&1)
}

// enlarged is the header of the frame that takes this one's place.
func (h frameHeader) enlarged() frameHeader {
	rateIndex := h.rateIndex()
	if h.version() == mpeg25 {
		rateIndex = index16kHz
	}
	return frameHeader{0xFF, 0xE3 | mpeg2<<3, topBitrateIndex<<4 | rateIndex<<2, h[3]}
}

func firstHeader(data []byte) (h frameHeader, found bool) {
	for ; len(data) >= frameHeaderBytes; data = data[1:] {
		if h = frameHeader(data); h.valid() {
			return h, true
		}
	}
	return h, false
}

// framesAt yields the whole frames that have a low rate, and passes over anything else.
func framesAt(rate int, data []byte) iter.Seq2[frameHeader, []byte] {
	return func(yield func(frameHeader, []byte) bool) {
		for len(data) >= frameHeaderBytes {
			size := 1
			if h := frameHeader(data); h.valid() && h.rate() == rate {
				if _, _, size = h.layout(); size > len(data) || !yield(h, data[:size]) {
					return
				}
			}
			data = data[size:]
		}
	}
}

// repackLowRate returns a stream for the decoder and its true rate. MPEG-1 comes back as it is, with a rate of 0.
func repackLowRate(data []byte) (stream []byte, rate int, err error) {
	first, found := firstHeader(data)
	switch {
	case !found || first.version() == mpeg1:
		return data, 0, nil
	case first.rate() == 8000:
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
	for h, frame := range framesAt(first.rate(), data) {
		side, audio, _ := h.layout()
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
		if len(slots)*2*lowRateSamples > maxClipSamples {
			break
		}
		large := h.enlarged()
		_, newAudio, newEnd := large.layout()
		packed = append(packed, make([]byte, newEnd-newAudio)...)
		copy(packed[begin+shift:], source[begin:])
		slots = append(slots, slot{append(append(large[:], byte(back)), frame[side+1:audio]...), newEnd - newAudio})
	}
	for _, s := range slots {
		stream, packed = append(append(stream, s.head...), packed[:s.room]...), packed[s.room:]
	}
	return stream, first.rate(), nil
}
