package cache

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// Sky holds the skies of which each day gets one.
type Sky struct {
	TickSize, LightTickSize float64
	Groups                  []DayGroup
}

// DayGroup is the sky and the weather of a whole day.
type DayGroup struct {
	Name      string
	Objects   []SkyObject
	Keyframes []SkyKeyframe
}

// The bits of SkyObject.Properties.
const (
	SkyAfterLandscape = 1 << iota
	SkyHiddenByFog
	SkyWeather
	SkyWeatherAtViewerHeight
)

// SkyObject is a Model that crosses the sky between two fractions of the day.
type SkyObject struct {
	Model                space.ID
	BeginTime, EndTime   float32
	BeginAngle, EndAngle float32
	Scroll               mgl32.Vec2 // of its UVs, per second
	Properties           uint32
}

// SkyKeyframe is the light and fog at one fraction of the day. Angles are in degrees.
type SkyKeyframe struct {
	Time                                float32
	SunBrightness, SunHeading, SunPitch float32
	SunColor                            pixels.Color
	Ambient                             float32
	AmbientColor                        pixels.Color
	Fog                                 bool
	FogStart, FogEnd                    float32
	FogColor                            pixels.Color
	Replaces                            []SkyReplace
}

// SkyReplace changes one sky object during a keyframe. The last three are percentages.
type SkyReplace struct {
	Object                             uint32
	Model                              space.ID
	Heading                            float32
	Transparent, Luminosity, MaxBright float32
}

// Calendar is how the server's clock becomes a date. Times are in seconds.
type Calendar struct {
	ZeroTimeOfYear float64
	ZeroYear       uint32
	DayLength      float32
	DaysPerYear    uint32
	YearSpec       string
	TimesOfDay     []struct {
		Start   float32
		IsNight bool
		Name    string
	}
	DaysOfWeek []string
	Seasons    []struct {
		Start uint32
		Name  string
	}
}
