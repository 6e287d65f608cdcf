package soundimport

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/wav"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// The lowest and the highest sample rate of the game's own sounds.
const (
	lowestRate  = 5500
	highestRate = 44100
)

// The sample rates that are converted. The work grows with the ratio of the rates.
const (
	lowestInputRate  = 1000
	highestInputRate = 384000
)

// fromWAV keeps PCM that the game could hold as it is, and converts the rest to 16 bits at the nearest usual rate.
func fromWAV(file []byte, warn func(format string, args ...any)) (*record.Wave, error) {
	in, data, err := readChunks(file)
	if err != nil {
		return nil, err
	}
	if in.Encoding == wav.MP3 {
		return fromMP3(data)
	}
	if err := checkFormat(in); err != nil {
		return nil, err
	}
	out := wav.Format{Encoding: wav.PCM, Channels: in.Channels, Rate: min(in.Rate, highestRate), Bits: 16}
	if in.Rate < lowestRate {
		out.Rate = highestRate / 4
	}
	channels := int(in.Channels)
	frames := len(data) / int(in.BlockSize)
	data = data[:frames*int(in.BlockSize)]
	if err := checkLength(resampledLength(frames, int(in.Rate), int(out.Rate)), channels, int(out.Rate)); err != nil {
		return nil, err
	}
	if in.Encoding == wav.PCM && in.SampleBytes() <= 2 && in.Rate == out.Rate {
		out.Bits = uint16(8 * in.SampleBytes())
	} else {
		samples := decodeSamples(in, data)
		if in.Rate != out.Rate {
			warn("its %d Hz become %d Hz, since the game's sounds have %d to %d", in.Rate, out.Rate, lowestRate, highestRate)
			samples = resample(samples, channels, int(in.Rate), int(out.Rate))
		}
		var clipped int
		data, clipped = to16Bits(samples)
		if clipped > 0 {
			warn("it is too loud for 16 bits in %s; lower its volume", plural.Count(clipped, "sample"))
		}
	}
	out.BlockSize = out.Channels * out.Bits / 8
	out.BytesPerSecond = out.Rate * uint32(out.BlockSize)
	return &record.Wave{Format: out.Bytes(nil), Data: data}, nil
}

// readChunks finds the format and the samples among a file's chunks.
func readChunks(file []byte) (format wav.Format, samples []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if len(file) < fileHeader || string(file[8:fileHeader]) != "WAVE" {
		return format, nil, errors.New("it is a RIFF file that holds no sound; save it as WAV or MP3")
	}
	var header []byte
	for rest := file[fileHeader:]; len(rest) >= chunkHeader && (header == nil || samples == nil); {
		name, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[chunkHeader:]
		const unknownSize = 0x7FFF0000 // programs that write to a pipe state this much or more
		if size > int64(len(rest)) && (name != "data" || size < unknownSize) {
			return format, nil, fmt.Errorf("it is cut short: its %q chunk has %d of %d bytes; save it again", name, len(rest), size)
		}
		size = min(size, int64(len(rest)))
		switch name {
		case "fmt ":
			header = rest[:size]
		case "data":
			samples = rest[:size]
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	format, ok := wav.ParseFormat(header)
	if !ok {
		return format, nil, errors.New("it has no whole format chunk; save it again")
	}
	const subFormatOffset = 24 // a GUID, which starts with the encoding
	if format.Encoding == wav.Extensible && len(header) >= subFormatOffset+2 {
		format.Encoding = wav.Encoding(binary.LittleEndian.Uint16(header[subFormatOffset:]))
	}
	return format, samples, nil
}

func checkFormat(f wav.Format) error {
	const advice = "save it as 16-bit PCM"
	switch {
	case f.Encoding != wav.PCM && f.Encoding != wav.Float:
		return fmt.Errorf("its samples are compressed (encoding %#x, such as ADPCM or U-Law); %s", f.Encoding, advice)
	case f.Channels != 1 && f.Channels != 2:
		return fmt.Errorf("it has %d channels, and the game plays 1 or 2; mix it down to mono or stereo", f.Channels)
	case f.Encoding == wav.PCM && (f.Bits == 0 || f.Bits > 32), f.Encoding == wav.Float && f.Bits != 32 && f.Bits != 64,
		int(f.BlockSize) != int(f.Channels)*f.SampleBytes():
		return fmt.Errorf("its samples of %d bits in blocks of %d bytes cannot be read; %s", f.Bits, f.BlockSize, advice)
	case f.Rate < lowestInputRate || f.Rate > highestInputRate:
		return fmt.Errorf("its rate of %d Hz is outside %d to %d; save it at %d Hz", f.Rate, lowestInputRate, highestInputRate, highestRate)
	}
	return nil
}

// decodeSamples returns samples of which the loudest are -1 and 1.
func decodeSamples(f wav.Format, data []byte) []float32 {
	size := f.SampleBytes()
	samples := make([]float32, len(data)/size)
	for i := range samples {
		sample := data[i*size:][:size]
		switch {
		case f.Encoding == wav.Float && size == 4:
			samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(sample))
		case f.Encoding == wav.Float:
			samples[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(sample)))
		case size == 1: // the only unsigned size
			samples[i] = (float32(sample[0]) - 128) / 128
		default:
			var word [4]byte
			copy(word[4-size:], sample)
			samples[i] = float32(int32(binary.LittleEndian.Uint32(word[:]))) / (1 << 31)
		}
		if !exact.Sane(samples[i]) {
			samples[i] = 0
		}
	}
	return samples
}

func to16Bits(samples []float32) (data []byte, clipped int) {
	data = make([]byte, 0, 2*len(samples))
	for _, sample := range samples {
		if exact.Abs(sample) > 1 {
			clipped++
		}
		level := math.Round(exact.Mul(float64(sample), 1<<15))
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(max(math.MinInt16, min(math.MaxInt16, level)))))
	}
	return data, clipped
}
