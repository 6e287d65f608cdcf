package soundimport

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/wav"
)

func chunk(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat([]byte(name), binary.LittleEndian.AppendUint32(nil, uint32(len(body))), body, make([]byte, len(body)%2))
}

// toneFile is a tenth of a second at half volume, with chunks around it as editors write them. The right channel is
// silent.
func toneFile(f wav.Format, hertz float64, extensible bool) []byte {
	var data []byte
	for i := range f.Rate / 10 * uint32(f.Channels) {
		level := 0.5 * math.Sin(2*math.Pi*hertz*float64(i/uint32(f.Channels))/float64(f.Rate))
		if i%uint32(f.Channels) > 0 {
			level = 0
		}
		switch {
		case f.Encoding == wav.Float && f.Bits == 32:
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(level)))
		case f.Encoding == wav.Float:
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(level))
		case f.Bits == 8:
			data = append(data, byte(math.Round(128+128*level)))
		default:
			data = append(data, binary.LittleEndian.AppendUint32(nil, uint32(int32(level*(1<<31))))[4-f.Bits/8:]...)
		}
	}
	f.BlockSize = f.Channels * f.Bits / 8
	var extra []byte
	if extensible {
		extra = make([]byte, 22)
		extra[6], f.Encoding = byte(f.Encoding), wav.Extensible
	}
	return chunk("RIFF", []byte("WAVE"), chunk("JUNK", []byte("odd")), chunk("fmt ", f.Bytes(extra)), chunk("fact", make([]byte, 4)),
		chunk("data", data), chunk("LIST", []byte("INFO")), chunk("id3 ", []byte("ID3")))
}

func mustConvert(t *testing.T, file []byte) (wave *record.Wave, format wav.Format, warnings string) {
	t.Helper()
	wave, err := Convert(file, nil, func(format string, args ...any) { warnings += fmt.Sprintf(format, args...) })
	if err != nil {
		t.Fatal(err)
	}
	if _, err := binary.Decode(wave.Format, binary.LittleEndian, &format); err != nil {
		t.Fatal(err)
	}
	return wave, format, warnings
}

func TestAToneKeepsItsPitchLevelAndLength(t *testing.T) {
	for _, c := range []struct {
		in         wav.Format
		extensible bool
		rate, bits int
	}{
		{wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 5500, Bits: 8}, false, 5500, 8},
		{wav.Format{Encoding: wav.PCM, Channels: 2, Rate: 44100, Bits: 16}, true, 44100, 16},
		{wav.Format{Encoding: wav.PCM, Channels: 2, Rate: 48000, Bits: 24}, true, 44100, 16},
		{wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 22050, Bits: 32}, false, 22050, 16},
		{wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 4000, Bits: 8}, false, 11025, 16},
		{wav.Format{Encoding: wav.Float, Channels: 2, Rate: 96000, Bits: 32}, true, 44100, 16},
		{wav.Format{Encoding: wav.Float, Channels: 1, Rate: 44100, Bits: 64}, false, 44100, 16},
	} {
		t.Run(fmt.Sprint(c.in), func(t *testing.T) {
			wave, got, warnings := mustConvert(t, toneFile(c.in, 440, c.extensible))
			block := int(c.in.Channels) * c.bits / 8
			want := wav.Format{
				Encoding: wav.PCM, Channels: c.in.Channels, Rate: uint32(c.rate), BytesPerSecond: uint32(c.rate * block),
				BlockSize: uint16(block), Bits: uint16(c.bits),
			}
			if got != want {
				t.Fatalf("the format is %+v, want %+v", got, want)
			}
			if converted := c.rate != int(c.in.Rate); converted != strings.Contains(warnings, "Hz become") {
				t.Errorf("the warnings are %q", warnings)
			}
			samples, channels := decodeSamples(got, wave.Data), int(got.Channels)
			if frames := len(samples) / channels; frames != (c.rate+9)/10 {
				t.Errorf("it has %d frames", frames)
			}
			tolerance := map[bool]float64{true: 0.008, false: 0.0002}[c.in.Bits == 8]
			for i := len(samples) / 4; i < len(samples)*3/4; i++ {
				level := 0.5 * math.Sin(2*math.Pi*440*float64(i/channels)/float64(c.rate))
				if i%channels > 0 {
					level = 0
				}
				if math.Abs(float64(samples[i])-level) > tolerance {
					t.Fatalf("sample %d is %v, want %v", i, samples[i], level)
				}
			}
		})
	}
}

func TestWhatTheNewRateCannotHoldIsFilteredOut(t *testing.T) {
	wave, format, _ := mustConvert(t, toneFile(wav.Format{Encoding: wav.Float, Channels: 1, Rate: 96000, Bits: 32}, 24000, false))
	if loudest := slices.Max(decodeSamples(format, wave.Data)[200:4000]); loudest > 0.0005 {
		t.Errorf("24 kHz comes through at %v", loudest)
	}
}

func TestTheSameSamplesInAnotherWrappingKeepTheRecord(t *testing.T) {
	file := toneFile(wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 8000, Bits: 16}, 440, true)
	old, _, _ := mustConvert(t, file)
	old.Format = old.Format[:16]
	if again, err := Convert(file, old, t.Errorf); again != old {
		t.Errorf("it became another record, or failed: %v", err)
	}
}

// mp3Frames is silence at 44,100 Hz and 128 kbit/s, in mono.
func mp3Frames(n int) []byte {
	return bytes.Repeat(append([]byte{0xFF, 0xFB, 0x90, 0xC0}, make([]byte, 413)...), n)
}

func TestMP3LosesOnlyItsTags(t *testing.T) {
	tag := append([]byte("ID3\x04\x00\x00\x00\x00\x09\x63"), mp3Frames(3)...) // its 1,251 bytes look like frames
	wave, format, _ := mustConvert(t, slices.Concat(tag, mp3Frames(5), []byte("TAG\xFF\xFB\x90\xC0"), make([]byte, 121)))
	if !bytes.Equal(wave.Data, mp3Frames(5)) {
		t.Errorf("it kept %d bytes", len(wave.Data))
	}
	if want := (wav.Format{Encoding: wav.MP3, Channels: 1, Rate: 44100, BytesPerSecond: 15963, BlockSize: 1}); format != want {
		t.Errorf("the format is %+v, want %+v", format, want)
	}
	if len(wave.Format) != 30 {
		t.Errorf("the format has %d bytes", len(wave.Format))
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	good := toneFile(wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 8000, Bits: 16}, 440, false)
	slow := wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 1000, BlockSize: 1, Bits: 8}
	for reason, file := range map[string][]byte{
		"empty":               nil,
		"cut short":           good[:200],
		"6 channels":          toneFile(wav.Format{Encoding: wav.PCM, Channels: 6, Rate: 8000, Bits: 16}, 440, true),
		"compressed":          toneFile(wav.Format{Encoding: 2, Channels: 1, Rate: 8000, Bits: 16}, 440, false),
		"rate of 20 Hz":       toneFile(wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 20, Bits: 16}, 440, false),
		"no samples":          chunk("RIFF", []byte("WAVE"), chunk("fmt ", slow.Bytes(nil))),
		"lasts 700 s":         chunk("RIFF", []byte("WAVE"), chunk("fmt ", slow.Bytes(nil)), chunk("data", make([]byte, 700_000))),
		"kind OggS":           []byte("OggS and more"),
		"neither WAV nor MP3": mp3Frames(2),
	} {
		if _, err := Convert(file, nil, t.Errorf); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error for %q is %v", reason, err)
		}
	}
}

// What is accepted is exported as a file that is accepted unchanged.
func FuzzConvert(f *testing.F) {
	f.Add(mp3Frames(3))
	f.Add(toneFile(wav.Format{Encoding: wav.Float, Channels: 2, Rate: 1000, Bits: 32}, 100, true))
	f.Add(toneFile(wav.Format{Encoding: wav.PCM, Channels: 1, Rate: 5500, Bits: 8}, 100, false))
	f.Fuzz(func(t *testing.T, file []byte) {
		wave, err := Convert(file, nil, func(string, ...any) {})
		if err != nil {
			return
		}
		exported, _ := wave.File()
		if again, _, _ := mustConvert(t, exported); !bytes.Equal(again.Data, wave.Data) {
			t.Errorf("%d bytes became %d", len(wave.Data), len(again.Data))
		}
	})
}
