// Package mp3frame finds the frames of an MP3 stream without decoding them.
package mp3frame

import (
	"bytes"
	"iter"
)

// HeaderBytes is the length of a [Header].
const HeaderBytes = 4

// TopBitrateIndex stands for the highest bit rate of a version.
const TopBitrateIndex = 14

// The version field of a header.
const (
	MPEG25 = 0
	MPEG2  = 2
	MPEG1  = 3
)

// Header starts a frame of layer III. Its other methods need it to be valid.
type Header [HeaderBytes]byte

// Valid reports whether these bytes can start a frame of layer III with a stated bit rate.
func (h Header) Valid() bool {
	return h[0] == 0xFF && h[1]&0xE6 == 0xE2 && h.Version() != 1 && h.RateIndex() != 3 &&
		h.bitrateIndex() != 0 && h.bitrateIndex() <= TopBitrateIndex
}

// Version returns MPEG1, MPEG2 or MPEG25.
func (h Header) Version() byte { return h[1] >> 3 & 3 }

func (h Header) bitrateIndex() byte { return h[2] >> 4 }

// RateIndex says which of its version's three sample rates the frame has.
func (h Header) RateIndex() byte { return h[2] >> 2 & 3 }

// Rate returns the samples a second.
func (h Header) Rate() int {
	return [...]int{44100, 48000, 32000}[h.RateIndex()] / [...]int{MPEG25: 4, MPEG2: 2, MPEG1: 1}[h.Version()]
}

// Channels returns 1 or 2.
func (h Header) Channels() int {
	if h[3]>>6 == 3 {
		return 1
	}
	return 2
}

// Samples returns how many samples of each channel the frame holds.
func (h Header) Samples() int {
	if h.Version() == MPEG1 {
		return 1152
	}
	return 576
}

// Size returns the frame's length in bytes, with the header.
func (h Header) Size() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if h.Version() == MPEG1 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	padding := int(h[2] >> 1 & 1)
	return h.Samples()/8*kilobits[h.bitrateIndex()]*1000/h.Rate() + padding
}

// First returns the first valid header at any offset.
func First(data []byte) (h Header, found bool) {
	for ; len(data) >= HeaderBytes; data = data[1:] {
		if h = Header(data); h.Valid() {
			return h, true
		}
	}
	return h, false
}

// Frames yields the whole frames that have a sample rate, and passes over anything else.
func Frames(rate int, data []byte) iter.Seq2[Header, []byte] {
	return func(yield func(Header, []byte) bool) {
		for len(data) >= HeaderBytes {
			size := 1
			if h := Header(data); h.Valid() && h.Rate() == rate {
				if size = h.Size(); size > len(data) || !yield(h, data[:size]) {
					return
				}
			}
			data = data[size:]
		}
	}
}

// SkipTags drops the ID3v2 tags at the start, whose pictures may look like frames.
func SkipTags(data []byte) []byte {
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
