package main

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/runtime/view"
)

// sceneFlags say where and when, for playing and for shots alike.
type sceneFlags struct {
	view      view.Options
	at, size  string
	time      float64
	dayGroup  int
	overwrite bool
}

func (f *sceneFlags) registerPlace(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.at, "at", "", "`place`: a landblock, a cell id, a /loc line or map coordinates (default a spot on land near A9B4)")
	flags.Float64Var(&f.time, "time", 0, "`fraction` of the day, with noon at 0.5 (default late morning)")
	flags.IntVar(&f.dayGroup, "day-group", 0, "`number` of the sky to use, as 'acbake show sky' lists them (default the day's own)")
	flags.BoolVar(&f.view.Fly, "fly", false, "fly instead of walking")
}

func (f *sceneFlags) registerLooks(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.size, "size", "", "`WIDTHxHEIGHT` in pixels (default 1280x720, or in play the window's last size)")
	flags.IntVar(&f.view.Radius, "radius", 0, fmt.Sprintf("`landblocks` of terrain in each direction (default %d, or in play your setting)", view.DefaultRadius))
	flags.IntVar(&f.view.ObjectRadius, "object-radius", 0, fmt.Sprintf("`landblocks` of objects in each direction (default %d, or in play your setting)", view.DefaultObjectRadius))
	flags.Float64Var(&f.view.DetailDistance, "detail-distance", 0, "`factor` on the distances at which objects lose detail and vanish (default 1, or in play your setting)")
	flags.StringVar(&f.view.Fog, "fog", "", "`kind` of fog: distance, which follows --radius, or sky, the game's own (default distance, or in play your setting)")
	flags.StringVar(&f.view.AudioOut, "audio-out", "", "write all that is heard to a WAV `file`")
	flags.BoolVar(&f.overwrite, "overwrite", false, "replace an output file that is not as this command writes it")
}

// isAudioOut reports whether a file starts as those of --audio-out do: 16-bit stereo at 44.1 kHz, with this program's name.
func isAudioOut(start []byte) bool {
	const header = "WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x44\xAC\x00\x00\x10\xB1\x02\x00\x04\x00\x10\x00" +
		"LIST\x18\x00\x00\x00INFOISFT\x0C\x00\x00\x00derethkit\x00\x00\x00data"
	return bytes.Index(start, []byte(header)) == len("RIFFsize")
}

// checkAudioOut refuses an --audio-out that would destroy a file.
func (f *sceneFlags) checkAudioOut(o view.Options) error {
	if o.AudioOut == "" {
		return nil
	}
	inputs := append([]string{o.Cache, o.Settings, o.ScriptFolder, o.PluginSettings, o.Record}, slices.Concat(o.Scripts, o.Portals)...)
	if o.Replay != nil {
		inputs = append(inputs, o.Replay.File)
	}
	return userfile.Output{Earlier: isAudioOut, Overwrite: f.overwrite, Inputs: inputs}.Check(o.AudioOut)
}

func (f *sceneFlags) options(cmd *cobra.Command) (view.Options, error) {
	o := f.view
	o.Warn = func(err error) { cli.Note(cmd, "warning: %v", err) }
	if cmd.Flags().Changed("size") {
		width, height, _ := strings.Cut(strings.ToLower(f.size), "x")
		o.Width, _ = strconv.Atoi(width)
		o.Height, _ = strconv.Atoi(height)
		if o.Width <= 0 || o.Height <= 0 {
			return o, fmt.Errorf("%q is not a size; write it as 1280x720", f.size)
		}
	}
	if f.at != "" {
		place, err := space.ParsePlace(f.at)
		if err != nil {
			return o, err
		}
		o.At = &place
	}
	if cmd.Flags().Changed("time") {
		o.Time = &f.time
	}
	if cmd.Flags().Changed("day-group") {
		o.DayGroup = &f.dayGroup
	}
	return o, nil
}
