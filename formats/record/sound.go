package record

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Wave is a sound.
type Wave struct {
	Header
	Format []byte // a Windows WAVEFORMATEX
	Data   []byte
}

func (r *Wave) code(c *coder) {
	u32(c, &r.ID)
	format, data := c.count(4, len(r.Format)), c.count(4, len(r.Data))
	c.bytes(&r.Format, format)
	c.bytes(&r.Data, data)
}

// IsMP3 reports whether Data is an MP3 stream rather than samples.
func (r *Wave) IsMP3() bool { return bytes.HasPrefix(r.Format, []byte{0x55, 0}) }

// File returns the sound as a file that players open, and that file's extension: ".wav" or ".mp3".
func (r *Wave) File() (content []byte, extension string) {
	if r.IsMP3() {
		return r.Data, ".mp3"
	}
	const pcmFormatSize = 16
	format := r.Format
	if bytes.HasPrefix(format, []byte{1, 0}) && len(format) > pcmFormatSize {
		format = format[:pcmFormatSize] // the plain 44-byte header suits the most readers
	}
	return riffChunk("RIFF", []byte("WAVE"), riffChunk("fmt ", format), riffChunk("data", r.Data)), ".wav"
}

func riffChunk(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(body)))
	return slices.Concat([]byte(name), size, body, make([]byte, len(body)%2))
}

// SoundTable picks sounds for occasions.
type SoundTable struct {
	Header
	HashKey int32
	Hashes  []SoundEntry
	Sounds  Entries[SoundType, SoundData]
}

func (r *SoundTable) code(c *coder) {
	u32(c, &r.ID)
	u32(c, &r.HashKey)
	list(c, &r.Hashes, each)
	dictionary(c, &r.Sounds, each)
}

// SoundData is the sounds of which an occasion plays one.
type SoundData struct {
	Entries []SoundEntry
	Unknown int32
}

func (d *SoundData) code(c *coder) {
	list(c, &d.Entries, each)
	u32(c, &d.Unknown)
}

// SoundEntry is a Wave and how to play it.
type SoundEntry struct {
	ID                            space.ID
	Priority, Probability, Volume float32
}

func (e *SoundEntry) code(c *coder) {
	u32(c, &e.ID)
	c.f32(&e.Priority, &e.Probability, &e.Volume)
}
