// Package wav has the header that describes a sound, in a WAV file and in a Wave record: Windows' WAVEFORMATEX.
package wav

import "encoding/binary"

// Encoding says how a sound's samples are stored.
type Encoding uint16

// The encodings.
const (
	PCM        Encoding = 1
	Float      Encoding = 3
	MP3        Encoding = 0x55
	Extensible Encoding = 0xFFFE // a later field of the header has the real one
)

// FormatSize is the bytes of a [Format].
const FormatSize = 16

// Format is the fields of the header that every encoding has.
type Format struct {
	Encoding             Encoding
	Channels             uint16
	Rate, BytesPerSecond uint32
	BlockSize, Bits      uint16
}

// ParseFormat reads the start of a header. For one that is too short it returns zeros and false.
func ParseFormat(header []byte) (f Format, ok bool) {
	_, err := binary.Decode(header, binary.LittleEndian, &f)
	return f, err == nil
}

// Bytes returns the whole header, given the fields that its encoding adds.
func (f Format) Bytes(extra []byte) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, f) // its size is fixed
	return append(binary.LittleEndian.AppendUint16(data, uint16(len(extra))), extra...)
}

// SampleBytes returns the size of one channel's sample.
func (f Format) SampleBytes() int { return (int(f.Bits) + 7) / 8 }
