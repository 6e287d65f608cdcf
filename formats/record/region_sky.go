package record

import "github.com/derethkit/derethkit/formats/space"

// GameTime is the calendar. Times are in seconds.
type GameTime struct {
	ZeroTimeOfYear float64
	ZeroYear       uint32
	DayLength      float32
	DaysPerYear    uint32
	YearSpec       string
	TimesOfDay     []TimeOfDay
	DaysOfWeek     []string
	Seasons        []Season
}

func (t *GameTime) code(c *coder) {
	c.f64(&t.ZeroTimeOfYear)
	u32(c, &t.ZeroYear)
	c.f32(&t.DayLength)
	u32(c, &t.DaysPerYear)
	c.paddedText(&t.YearSpec)
	list(c, &t.TimesOfDay, each)
	list(c, &t.DaysOfWeek, (*coder).paddedText)
	list(c, &t.Seasons, each)
}

// TimeOfDay is a named part of the day.
type TimeOfDay struct {
	Start   float32 // fraction of the day
	IsNight bool
	Name    string
}

func (t *TimeOfDay) code(c *coder) {
	c.f32(&t.Start)
	c.bool32(&t.IsNight)
	c.paddedText(&t.Name)
}

// Season is a month.
type Season struct {
	Start uint32 // day of the year
	Name  string
}

func (s *Season) code(c *coder) {
	u32(c, &s.Start)
	c.paddedText(&s.Name)
}

// SkyDesc holds the skies of which each day gets one.
type SkyDesc struct {
	TickSize, LightTickSize float64 // seconds between refreshes
	DayGroups               []DayGroup
}

func (d *SkyDesc) code(c *coder) {
	c.f64(&d.TickSize, &d.LightTickSize)
	list(c, &d.DayGroups, each)
}

// DayGroup is the sky and the weather of a whole day.
type DayGroup struct {
	ChanceOfOccur float32 // the game ignores it
	DayName       string
	SkyObjects    []SkyObject
	SkyTime       []SkyTimeOfDay
}

func (g *DayGroup) code(c *coder) {
	c.f32(&g.ChanceOfOccur)
	c.paddedText(&g.DayName)
	list(c, &g.SkyObjects, each)
	list(c, &g.SkyTime, each)
}

// SkyObject is a model that crosses the sky between two fractions of the day.
type SkyObject struct {
	BeginTime, EndTime         float32
	BeginAngle, EndAngle       float32
	TexVelocityX, TexVelocityY float32
	DefaultGfxObjectID         space.ID
	DefaultPesObjectID         space.ID
	Properties                 uint32
}

func (o *SkyObject) code(c *coder) {
	c.f32(&o.BeginTime, &o.EndTime, &o.BeginAngle, &o.EndAngle, &o.TexVelocityX, &o.TexVelocityY)
	u32(c, &o.DefaultGfxObjectID, &o.DefaultPesObjectID)
	u32(c, &o.Properties)
}

// SkyTimeOfDay is a keyframe of light and fog.
type SkyTimeOfDay struct {
	Begin                           float32
	DirBright, DirHeading, DirPitch float32
	DirColor                        Color
	AmbBright                       float32
	AmbColor                        Color
	MinWorldFog, MaxWorldFog        float32
	WorldFogColor                   Color
	WorldFog                        uint32 // 0 is off
	SkyObjReplace                   []SkyObjectReplace
}

func (t *SkyTimeOfDay) code(c *coder) {
	c.f32(&t.Begin, &t.DirBright, &t.DirHeading, &t.DirPitch)
	u32(c, &t.DirColor)
	c.f32(&t.AmbBright)
	u32(c, &t.AmbColor)
	c.f32(&t.MinWorldFog, &t.MaxWorldFog)
	u32(c, &t.WorldFogColor)
	u32(c, &t.WorldFog)
	list(c, &t.SkyObjReplace, each)
}

// SkyObjectReplace changes one sky object during a keyframe.
type SkyObjectReplace struct {
	ObjectIndex                        uint32
	GfxObjID                           space.ID
	Rotate                             float32 // heading in degrees
	Transparent, Luminosity, MaxBright float32 // percent
}

func (r *SkyObjectReplace) code(c *coder) {
	u32(c, &r.ObjectIndex)
	u32(c, &r.GfxObjID)
	c.f32(&r.Rotate, &r.Transparent, &r.Luminosity, &r.MaxBright)
}
