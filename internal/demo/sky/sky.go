// Package sky makes the demo world's calendar, and its day groups with their light, fog and sky objects.
package sky

import (
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
)

// Calendar returns the game's calendar.
func Calendar() record.GameTime {
	t := record.GameTime{
		ZeroTimeOfYear: 3600, ZeroYear: 10, DayLength: 7620, DaysPerYear: 360, YearSpec: "P.Y.",
		DaysOfWeek: strings.Fields("Firstday Secondday Thirdday Fourthday Fifthday Sixthday"),
	}
	for i, name := range strings.Fields("Darktide Foredawn Dawnsong Morntide Midsong Warmtide Evensong Gloaming") {
		for half, suffix := range []string{"", "-and-Half"} {
			slot := 2*i + half
			t.TimesOfDay = append(t.TimesOfDay, record.TimeOfDay{Start: float32(slot) / 16, IsNight: slot < 4 || slot > 11, Name: name + suffix})
		}
	}
	for i, name := range strings.Fields(`Morningthaw Solclaim Seedsow Leafdawning Verdantine Thistledown
		HarvestGain Leafcull Frostfell Snowreap Coldeve Wintersebb`) {
		t.Seasons = append(t.Seasons, record.Season{Start: uint32(30 * i), Name: name})
	}
	return t
}

// weather is what sets a day group apart.
type weather struct {
	name       string
	clouds     space.ID
	overcast   bool
	sunlight   float32 // share of a clear day's
	visibility float32 // share of a clear day's fog distances
	aurora     bool
	objects    []record.SkyObject // of weather
}

// Kinds is how many day groups it takes to have every kind of weather.
const Kinds = 8

// Add writes the sky's models and returns so many day groups.
func Add(lib *library.Library, groups int) *record.SkyDesc {
	o := addObjects(lib)
	kinds := []weather{
		{name: "Sunny", clouds: o.fairClouds, sunlight: 1, visibility: 1},
		{name: "Clear", clouds: o.thinClouds, sunlight: 1, visibility: 1, aurora: true},
		{name: "Cloudy", clouds: o.heavyClouds, overcast: true, sunlight: 0.55, visibility: 0.8},
		{name: "Rainy", clouds: o.heavyClouds, overcast: true, sunlight: 0.3, visibility: 0.45, objects: o.thunderstorm},
		// These two have no weather objects. The client adds rain or snow by the group's name.
		{name: "Storm", clouds: o.heavyClouds, overcast: true, sunlight: 0.2, visibility: 0.35},
		{name: "Snow", clouds: o.heavyClouds, overcast: true, sunlight: 0.45, visibility: 0.3},
	}
	// As in the game's data, 8 of the 20 are Rainy.
	order := []int{1, 0, 3, 2, 0, 0, 4, 5, 3, 3, 1, 1, 2, 0, 0, 3, 3, 3, 3, 3}
	desc := &record.SkyDesc{TickSize: 0.8, LightTickSize: 15}
	for i := range groups {
		desc.DayGroups = append(desc.DayGroups, o.dayGroup(kinds[order[i%len(order)]], float32(i)))
	}
	return desc
}

// The places of the sky objects in every group, which is the order in which they are drawn.
const (
	nightDome = iota
	stars
	aurora
	redMoon
	twilightDome
	dayDome
	eveningMoon
	morningMoon
	sun
	clouds
)

// The bits of a sky object's Properties.
const (
	afterLandscape  = 1
	hideUnderFog    = 2
	pinnedWeather   = 4
	atViewersHeight = 8
)

func (o *objects) dayGroup(w weather, number float32) record.DayGroup {
	day := o.blueDome
	if w.overcast {
		day = o.greyDome
	}
	g := record.DayGroup{ChanceOfOccur: 5, DayName: w.name, SkyObjects: []record.SkyObject{
		nightDome:    {DefaultGfxObjectID: o.nightDome.model},
		stars:        {DefaultGfxObjectID: o.stars, Properties: hideUnderFog},
		aurora:       {DefaultGfxObjectID: o.aurora, TexVelocityX: 0.004, Properties: hideUnderFog},
		redMoon:      {DefaultGfxObjectID: o.redMoon, Properties: hideUnderFog},
		twilightDome: {DefaultGfxObjectID: o.twilightDome.model},
		dayDome:      {DefaultGfxObjectID: day.model},
		// An object's span of time cannot cross midnight, so the moon crosses the sky in two halves.
		eveningMoon: {DefaultGfxObjectID: o.amberMoon, BeginTime: 0.76, EndTime: 1, BeginAngle: -6, EndAngle: 90, Properties: hideUnderFog},
		morningMoon: {DefaultGfxObjectID: o.moon, BeginTime: 0, EndTime: 0.24, BeginAngle: 90, EndAngle: 186, Properties: hideUnderFog},
		sun:         {DefaultGfxObjectID: o.sun, BeginTime: 0.225, EndTime: 0.775, BeginAngle: -9, EndAngle: 189, Properties: hideUnderFog},
		clouds:      {DefaultGfxObjectID: w.clouds, TexVelocityX: 0.002, TexVelocityY: (number - 2) / 5000, Properties: hideUnderFog},
	}}
	g.SkyObjects = append(g.SkyObjects, w.objects...)
	for _, h := range lightKeys() {
		g.SkyTime = append(g.SkyTime, o.keyframe(h, w, day))
	}
	return g
}

// lightKey is the light of a clear day at one time.
type lightKey struct {
	begin, heading, pitch float32
	sun                   float32
	sunColor              uint32
	ambient               float32
	ambientColor          uint32
	twilight, day         float32 // opacity of those domes
}

// moonPales is the keyframe that replaces the amber moon of the evening with a white one.
const moonPales = 0.9

// lightKeys follows the sun's model across the southern sky, and then the moon's.
func lightKeys() []lightKey {
	morning := []lightKey{
		{0.19, 180, 35, 0.2, 0x9DB2F0, 0.36, 0x8494D0, 0, 0},
		{0.245, 125, 5, 0.55, 0xFF9A58, 0.52, 0xC0A8C0, 1, 0},
		{0.28, 126, 11, 0.72, 0xFFC890, 0.54, 0xDCD8E0, 1, 0.5},
		{0.34, 131, 26, 0.68, 0xFFEFD4, 0.48, 0xDCE4F8, 1, 1},
	}
	all := append([]lightKey{{0, 180, 55, 0.26, 0x9DB2F0, 0.34, 0x8494D0, 0, 0}}, morning...)
	all = append(all, lightKey{0.5, 180, 55, 0.62, 0xFFF6E2, 0.45, 0xE2EAFA, 1, 1})
	for _, h := range slices.Backward(morning) {
		h.begin, h.heading = 1-h.begin, 360-h.heading
		all = append(all, h)
	}
	return append(all, lightKey{moonPales, 180, 45, 0.24, 0x9DB2F0, 0.34, 0x8494D0, 0, 0})
}

func (o *objects) keyframe(h lightKey, w weather, day dome) record.SkyTimeOfDay {
	daylight := exact.Mul(h.twilight+h.day, 0.5)
	// The fog is what the domes add up to at the horizon, so that distant land melts into the sky.
	fog := o.nightDome.horizon.Mix(o.twilightDome.horizon, h.twilight).Mix(day.horizon, h.day)
	fade := func(object uint32, opacity, brightness float32) record.SkyObjectReplace {
		return record.SkyObjectReplace{ObjectIndex: object, Transparent: 100 * (1 - opacity), Luminosity: 100 * brightness, MaxBright: -1}
	}
	cloudLight := fade(clouds, 1, exact.Lerp(0.2, 1, daylight))
	cloudLight.Transparent = -1 // each band of cloud keeps its own
	var shimmer float32
	if w.aurora {
		shimmer = 1 - h.twilight
	}
	changes := []record.SkyObjectReplace{
		fade(aurora, shimmer, 1), fade(twilightDome, h.twilight, 1), fade(dayDome, h.day, 1), fade(sun, w.sunlight, 1), cloudLight,
	}
	if h.begin == moonPales {
		changes = append(changes, record.SkyObjectReplace{ObjectIndex: eveningMoon, GfxObjID: o.moon, Transparent: -1, Luminosity: -1, MaxBright: -1})
	}
	return record.SkyTimeOfDay{
		Begin: h.begin, DirHeading: h.heading, DirPitch: h.pitch,
		DirBright: h.sun * w.sunlight, DirColor: paint.Hex(h.sunColor).Packed(),
		AmbBright: h.ambient * exact.Lerp(1.4, 1, w.sunlight), AmbColor: paint.Hex(h.ambientColor).Packed(),
		WorldFog: 1, WorldFogColor: fog.Packed(),
		MinWorldFog: exact.Lerp(30, 150, daylight) * w.visibility, MaxWorldFog: exact.Lerp(1400, 2400, daylight) * w.visibility,
		SkyObjReplace: changes,
	}
}
