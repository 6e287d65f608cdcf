// Package settings is acplay's settings file: TOML that a player may edit, and that the game changes line by line.
package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

// The limits of the view distance, in landblocks.
const (
	DefaultDistance = 25
	MaxDistance     = space.WorldBlocks
)

// The limits of the distance of objects, in landblocks.
const (
	DefaultObjectDistance = 6
	MaxObjectDistance     = 40
)

// The limits of the detail distance, in times the game's.
const (
	MinDetailDistance = 0.25
	MaxDetailDistance = 8
)

// Fog says how far off the fog lies.
type Fog string

// The kinds of fog.
const (
	FogByDistance Fog = "distance" // the sky's, stretched with the view distance
	FogBySky      Fog = "sky"
)

// Textures says which of a texture's images objects show.
type Textures string

// The choices of textures.
const (
	BestTextures    Textures = "best"
	ReducedTextures Textures = "reduced" // the game's own default, which takes less memory
)

// The limits of a window's sides, in pixels at a display scale of 100%.
const (
	MinWindowSide = 200
	MaxWindowSide = 16384
)

// Settings is all that the file holds.
type Settings struct {
	Camera                                                camera.Kind
	Tuning                                                camera.Tuning
	ChaseMouse, FlyMouse, OrbitMouse                      float64
	Distance, ObjectDistance                              float64
	DetailDistance                                        float64 // scales the distances at which objects lose detail and vanish
	Fog                                                   Fog
	Textures                                              Textures
	Width, Height                                         float64 // of the window, in pixels at a display scale of 100%
	FullScreen, VSync                                     bool
	FrameCap                                              float64 // frames a second without vsync
	BackgroundRate                                        float64 // frames a second without the focus
	Volume, EffectsVolume, AmbientVolume                  float64
	Info, FrameGraph, Compass                             bool
	Names, LockWindows, Timestamps, ChatLog, AsideInMelee bool
	TextScale                                             float64
	Preset                                                controls.Preset
	Keys                                                  controls.Bindings // those that replace the preset's
}

// Default returns the settings of a player who has made none.
func Default() Settings {
	return Settings{
		Camera: camera.Chase, Tuning: camera.DefaultTuning(), ChaseMouse: 0.15, FlyMouse: 1, OrbitMouse: 1,
		Distance: DefaultDistance, ObjectDistance: DefaultObjectDistance, DetailDistance: 1, Fog: FogByDistance, Textures: BestTextures,
		Width: 1280, Height: 720, VSync: true, FrameCap: 120, BackgroundRate: 10,
		Volume: 1, EffectsVolume: 1, AmbientVolume: 1, Names: true, AsideInMelee: true, TextScale: 1, Preset: controls.Default,
	}
}

// Field is one setting. It has one of Number, Flag and Word.
type Field struct {
	Section, Name, Label string
	Number               *float64
	Min, Max, Step       float64
	Flag                 *bool
	Word                 *string
	Words                []string
}

// The limits of a mouse's sensitivity.
const (
	MinMouse = 0.005
	MaxMouse = 20
)

// Fields describes the settings, in the order of the file.
func (s *Settings) Fields() []Field {
	number := func(section, name, label string, v *float64, least, most, step float64) Field {
		return Field{Section: section, Name: name, Label: label, Number: v, Min: least, Max: most, Step: step}
	}
	flag := func(section, name, label string, v *bool) Field {
		return Field{Section: section, Name: name, Label: label, Flag: v}
	}
	t := &s.Tuning
	return []Field{
		word("camera", "kind", "Camera", (*string)(&s.Camera), camera.Kinds()...),
		word("camera", "heading", "Heading from", (*string)(&t.Source), camera.Facing, camera.Velocity),
		flag("camera", "align_to_slope", "Tilt with the slope", &t.AlignToSlope),
		flag("camera", "collide", "Keep out of walls", &t.Collide),
		flag("camera", "aside_in_melee", "Swing aside in melee", &s.AsideInMelee),
		number("camera", "eye_stiffness", "Eye stiffness", &t.EyeStiffness, 0.05, 1, 0.01),
		number("camera", "look_stiffness", "Look stiffness", &t.LookStiffness, 0.05, 1, 0.01),
		number("camera", "filter_window", "Mouse filter, seconds", &t.FilterWindow, 0, 0.5, 0.01),
		number("camera", "adjustment_speed", "Adjustment speed", &t.AdjustSpeed, 10, 80, 1),
		number("mouse", "chase", "Sensitivity", &s.ChaseMouse, MinMouse, MaxMouse, 0),
		number("mouse", "fly", "Sensitivity when flying", &s.FlyMouse, MinMouse, MaxMouse, 0),
		number("mouse", "orbit", "Sensitivity of the orbit camera", &s.OrbitMouse, MinMouse, MaxMouse, 0),
		number("view", "distance", "View distance, landblocks", &s.Distance, 1, MaxDistance, 1),
		number("view", "object_distance", "Objects, landblocks", &s.ObjectDistance, 1, MaxObjectDistance, 1),
		number("view", "detail_distance", "Detail distance, times the game's", &s.DetailDistance, MinDetailDistance, MaxDetailDistance, 0.25),
		word("view", "fog", "Fog follows the", (*string)(&s.Fog), FogByDistance, FogBySky),
		word("view", "textures", "Textures, from the next start", (*string)(&s.Textures), BestTextures, ReducedTextures),
		number("window", "width", "Width", &s.Width, MinWindowSide, MaxWindowSide, 1),
		number("window", "height", "Height", &s.Height, MinWindowSide, MaxWindowSide, 1),
		flag("window", "full_screen", "Full screen", &s.FullScreen),
		flag("window", "vsync", "Vertical sync", &s.VSync),
		number("window", "frame_cap", "Frames a second without vsync", &s.FrameCap, 10, 1000, 10),
		number("window", "background_rate", "Frames a second without the focus", &s.BackgroundRate, 1, 240, 1),
		number("sound", "volume", "Volume", &s.Volume, 0, 1, 0.01),
		number("sound", "effects", "Effects", &s.EffectsVolume, 0, 1, 0.01),
		number("sound", "ambient", "Ambient sound", &s.AmbientVolume, 0, 1, 0.01),
		flag("overlay", "info", "Show the info", &s.Info),
		flag("overlay", "frame_graph", "Show the frame graph", &s.FrameGraph),
		flag("overlay", "compass", "Show the compass", &s.Compass),
		number("overlay", "scale", "Size of text, on top of the display's scale", &s.TextScale, 0.5, 4, 0),
		flag("overlay", "names", "Show names in the world", &s.Names),
		flag("overlay", "lock", "Lock the windows in their places", &s.LockWindows),
		flag("chat", "timestamps", "Show the time of each line", &s.Timestamps),
		flag("chat", "log", "Keep a log", &s.ChatLog),
		word(keysSection, "preset", "Keys", (*string)(&s.Preset), controls.Default, controls.Retail),
	}
}

const keysSection = "keys"

func word[T ~string](section, name, label string, v *string, choices ...T) Field {
	f := Field{Section: section, Name: name, Label: label, Word: v}
	for _, choice := range choices {
		f.Words = append(f.Words, string(choice))
	}
	return f
}

func (f Field) path() string { return f.Section + "." + f.Name }

// text writes the value as TOML.
func (f Field) text() string {
	switch {
	case f.Number != nil:
		return strconv.FormatFloat(*f.Number, 'g', 6, 64)
	case f.Flag != nil:
		return strconv.FormatBool(*f.Flag)
	}
	return strconv.Quote(*f.Word)
}

func (f Field) allowed() string {
	switch {
	case f.Number != nil:
		return fmt.Sprintf("a number from %g to %g", f.Min, f.Max)
	case f.Flag != nil:
		return "true or false"
	}
	return `"` + strings.Join(f.Words, `" or "`) + `"`
}

// set reports whether the value is one that the field allows.
func (f Field) set(value any) bool {
	if whole, ok := value.(int64); ok {
		value = float64(whole)
	}
	switch v := value.(type) {
	case float64:
		if f.Number != nil && v >= f.Min && v <= f.Max {
			*f.Number = v
			return true
		}
	case bool:
		if f.Flag != nil {
			*f.Flag = v
			return true
		}
	case string:
		v = plainName(v)
		if slices.Contains(f.Words, v) {
			*f.Word = v
			return true
		}
	}
	return false
}

// plainName lets names be written in any case, and with spaces or hyphens.
func plainName(name string) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
}
