// Package soundimport turns WAV and MP3 files into Wave records.
package soundimport

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/record"
)

// The longest sound that acplay plays.
const (
	maxSamples = 16 << 20 // of all channels together
	maxSeconds = 600
)

// Convert returns a file as a record with no id, going by its content. If it holds just what old does, old itself is
// returned. Old may be nil. Warn is told what had to be converted.
func Convert(file []byte, old *record.Wave, warn func(format string, args ...any)) (*record.Wave, error) {
	var exported []byte
	if old != nil {
		exported, _ = old.File()
		if bytes.Equal(exported, file) {
			return old, nil
		}
	}
	wave, err := convert(file, warn)
	if err != nil {
		return nil, err
	}
	if converted, _ := wave.File(); bytes.Equal(converted, exported) {
		return old, nil
	}
	return wave, nil
}

func convert(file []byte, warn func(format string, args ...any)) (*record.Wave, error) {
	switch string(file[:min(4, len(file))]) {
	case "":
		return nil, errors.New("it is empty; save the sound again")
	case "RIFF":
		return fromWAV(file, warn)
	case "RF64", "RIFX", "FORM", "OggS", "fLaC":
		return nil, fmt.Errorf("it is a file of the kind %s; save it as WAV (Microsoft) or MP3", file[:4])
	}
	return fromMP3(file)
}

func checkLength(frames, channels, rate int) error {
	if frames == 0 {
		return errors.New("it has no samples; save the sound again")
	}
	if longest := min(maxSamples/channels, maxSeconds*rate); frames > longest {
		return fmt.Errorf("it lasts %d s, and the limit at its rate is %d s; shorten it", frames/rate, longest/rate)
	}
	return nil
}
