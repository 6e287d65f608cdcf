package gallery

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/wav"
)

func (rd *reader) sound(out *result, r *record.Wave) (err error) {
	format, ok := wav.ParseFormat(r.Format)
	if !ok {
		return fmt.Errorf("its format header has only %d bytes", len(r.Format))
	}
	out.sound, out.soundExtension = r.File()
	out.detail = fmt.Sprintf("%g kHz %s", float32(format.Rate)/1000, strings.ToUpper(out.soundExtension[1:]))
	if format.BytesPerSecond > 0 {
		out.detail = fmt.Sprintf("%.1f s, %s", float32(len(r.Data))/float32(format.BytesPerSecond), out.detail)
	}
	if format.Encoding == wav.PCM && (format.Bits == 8 || format.Bits == 16) {
		out.thumbnail, err = rd.asPNG(waveform(r.Data, format.SampleBytes()))
	}
	return err
}

// waveform draws the loudest sample of each stretch of a sound, given the bytes of a sample.
func waveform(samples []byte, size int) image.Image {
	const barWidth, bars, middle = 4, thumbnailSide / 4, thumbnailSide / 2
	colors := color.Palette{color.Transparent, color.RGBA{0x7F, 0xA8, 0xF0, 0xFF}}
	picture := image.NewPaletted(image.Rect(0, 0, thumbnailSide, thumbnailSide), colors)
	var peaks [bars]int
	count, loudest := len(samples)/size, 1
	for i := range count {
		level := int(int8(samples[i*size+size-1])) // the high byte
		if size == 1 {
			level = int(samples[i]) - 128 // such samples have no sign
		}
		bar := int(int64(i) * bars / int64(count))
		peaks[bar], loudest = max(peaks[bar], level, -level), max(loudest, level, -level)
	}
	for bar, peak := range peaks {
		half := 1 + peak*(middle*3/4)/loudest
		for y := middle - half; y < middle+half; y++ {
			picture.SetColorIndex(bar*barWidth+1, y, 1)
			picture.SetColorIndex(bar*barWidth+2, y, 1)
		}
	}
	return picture
}
