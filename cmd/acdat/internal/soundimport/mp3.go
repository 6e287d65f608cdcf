package soundimport

import (
	"encoding/binary"
	"errors"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/mp3frame"
	"github.com/derethkit/derethkit/internal/codec/wav"
)

// mp3Format is what an MPEGLAYER3WAVEFORMAT adds to a WAVEFORMATEX.
type mp3Format struct {
	ID                                    uint16
	Flags                                 uint32
	BlockSize, FramesPerBlock, CodecDelay uint16
}

// fromMP3 keeps the frames as they are, and leaves out the tags before and after them.
func fromMP3(file []byte) (*record.Wave, error) {
	stream, frames, err := joinFrames(mp3frame.SkipTags(file))
	if err != nil {
		return nil, err
	}
	first := mp3frame.Header(stream)
	if first.Rate() == 8000 {
		return nil, errors.New("it is MP3 at 8,000 Hz, which acplay cannot decode; save it at 11,025 Hz or more, or as WAV")
	}
	samples := frames * first.Samples()
	const decodedChannels = 2 // whatever the stream has
	if err := checkLength(samples, decodedChannels, first.Rate()); err != nil {
		return nil, err
	}
	// The constants are those of the game's one MP3.
	extra, _ := binary.Append(nil, binary.LittleEndian,
		mp3Format{ID: 1, Flags: 2, BlockSize: uint16(len(stream) / frames), FramesPerBlock: 1, CodecDelay: 1393})
	format := wav.Format{
		Encoding: wav.MP3, Channels: uint16(first.Channels()), Rate: uint32(first.Rate()),
		BytesPerSecond: uint32(int64(len(stream)) * int64(first.Rate()) / int64(samples)), BlockSize: 1,
	}
	return &record.Wave{Format: format.Bytes(extra), Data: stream}, nil
}

// minRun is how many frames must follow each other, since any bytes may look like one or two.
const minRun = 3

// joinFrames returns the frames without what lies between them.
func joinFrames(data []byte) (stream []byte, frames int, err error) {
	for len(data) > 0 {
		size, run := measureRun(data)
		if run < minRun {
			data = data[1:]
			continue
		}
		if stream != nil && mp3frame.Header(data).Rate() != mp3frame.Header(stream).Rate() {
			return nil, 0, errors.New("its sample rate changes midway; save it again at one rate")
		}
		stream, frames, data = append(stream, data[:size]...), frames+run, data[size:]
	}
	if stream == nil {
		return nil, 0, errors.New("it is neither WAV nor MP3 (MPEG layer III); save it as one of them")
	}
	return stream, frames, nil
}

// measureRun counts the whole frames of one sample rate at the start of data.
func measureRun(data []byte) (size, frames int) {
	for len(data)-size >= mp3frame.HeaderBytes {
		h := mp3frame.Header(data[size:])
		if !h.Valid() || h.Rate() != mp3frame.Header(data).Rate() || h.Size() > len(data)-size {
			break
		}
		size, frames = size+h.Size(), frames+1
	}
	return size, frames
}
