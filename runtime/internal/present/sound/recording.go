package sound

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/derethkit/derethkit/internal/codec/wav"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

const (
	wavHeaderBytes = 76
	maxWAVFrames   = (math.MaxUint32 - wavHeaderBytes) / FrameBytes
	flushFrames    = Rate / 4 // the most that a crash loses
)

// softwareChunk names the program, by which a later run tells its own recording from the user's other WAV files.
const softwareChunk = "LIST\x18\x00\x00\x00INFOISFT\x0C\x00\x00\x00derethkit\x00\x00\x00"

// recording is a mix of its own that advances by game time, into a WAV file.
type recording struct {
	*mixer
	file    *userfile.Draft
	failed  bool // a write failed, so any earlier file is kept
	seconds float64
	flushed int64  // frames in the file
	pending []byte // mixed since
	header  [wavHeaderBytes]byte
}

func newRecording(path string, volume [buses]float32) (*recording, error) {
	file, err := userfile.Create(path)
	if err != nil {
		return nil, explainWrite(err)
	}
	r := &recording{mixer: newMixer(volume), file: file, pending: make([]byte, 0, flushFrames*FrameBytes)}
	_, _ = binary.Encode(r.header[:], binary.LittleEndian, struct { // it fits
		RIFF        [4]byte
		_           uint32
		WAVE        [8]byte
		FormatBytes uint32
		Format      wav.Format
		Software    [len(softwareChunk)]byte
		Data        [4]byte
	}{
		RIFF: [4]byte([]byte("RIFF")), WAVE: [8]byte([]byte("WAVEfmt ")), FormatBytes: wav.FormatSize,
		Format:   wav.Format{Encoding: wav.PCM, Channels: Channels, Rate: Rate, BytesPerSecond: Rate * FrameBytes, BlockSize: FrameBytes, Bits: 16},
		Software: [len(softwareChunk)]byte([]byte(softwareChunk)), Data: [4]byte([]byte("data")),
	})
	if err := r.flush(); err != nil {
		file.Discard()
		return nil, err
	}
	return r, nil
}

func explainWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot record the sound: %w; name an ordinary file on a disk that has room", err)
}

// advance mixes up to the new time. Counting from the start keeps rounding from adding up.
func (r *recording) advance(dt float64) error {
	r.seconds += dt
	end := int64(math.Round(r.seconds * Rate))
	if end > maxWAVFrames {
		return fmt.Errorf("%s has reached the 4 GB that a WAV file can hold; record a shorter time", r.file.Path())
	}
	for {
		mixed := len(r.pending)
		r.pending = r.pending[:min(end-r.flushed, flushFrames)*FrameBytes]
		_, _ = r.Read(r.pending[mixed:]) // whole frames cannot fail
		if len(r.pending) < cap(r.pending) {
			return nil
		}
		if err := r.flush(); err != nil {
			return err
		}
	}
}

// flush writes samples before the header that counts them, so that the file is valid at every moment.
func (r *recording) flush() error {
	samples := r.pending
	r.pending = r.pending[:0]
	if _, err := r.file.WriteAt(samples, wavHeaderBytes+r.flushed*FrameBytes); err != nil {
		r.failed = true
		return explainWrite(err)
	}
	r.flushed += int64(len(samples) / FrameBytes)
	size := uint32(r.flushed * FrameBytes)
	binary.LittleEndian.PutUint32(r.header[4:], size+wavHeaderBytes-8)
	binary.LittleEndian.PutUint32(r.header[wavHeaderBytes-4:], size)
	_, err := r.file.WriteAt(r.header[:], 0)
	return explainWrite(err)
}

func (r *recording) close() error {
	if err := r.flush(); err != nil || r.failed {
		r.file.Discard()
		return err
	}
	return explainWrite(r.file.Commit())
}
