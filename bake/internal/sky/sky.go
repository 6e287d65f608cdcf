// Package sky bakes the Region's sky, calendar and ambient sound.
package sky

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

func region(t *stage.Task) *record.Region {
	return cmp.Or(stage.Read[*record.Region](t, stage.Asset(record.RegionID), 0), new(record.Region))
}

// Sky bakes the day groups.
func Sky(t *stage.Task) cache.Value {
	info := cmp.Or(region(t).SkyInfo, new(record.SkyDesc))
	out := &cache.Sky{TickSize: info.TickSize, LightTickSize: info.LightTickSize}
	for index, g := range info.DayGroups {
		group := cache.DayGroup{Name: g.DayName}
		number := func(v float32) float32 {
			if exact.Sane(v) {
				return v
			}
			t.Warn(stage.Asset(record.RegionID), "has numbers that are not usable in sky group %d, which were taken as 0", index)
			return 0
		}
		for _, o := range g.SkyObjects {
			t.Use(o.DefaultGfxObjectID)
			group.Objects = append(group.Objects, cache.SkyObject{
				Model: o.DefaultGfxObjectID, BeginTime: number(o.BeginTime), EndTime: number(o.EndTime),
				BeginAngle: number(o.BeginAngle), EndAngle: number(o.EndAngle),
				Scroll: mgl32.Vec2{number(o.TexVelocityX), number(o.TexVelocityY)}, Properties: o.Properties,
			})
		}
		for _, k := range g.SkyTime {
			keyframe := cache.SkyKeyframe{
				Time: number(k.Begin), SunBrightness: number(k.DirBright), SunHeading: number(k.DirHeading), SunPitch: number(k.DirPitch),
				SunColor: pixels.Color(k.DirColor), Ambient: number(k.AmbBright), AmbientColor: pixels.Color(k.AmbColor),
				Fog: k.WorldFog != 0, FogStart: number(k.MinWorldFog), FogEnd: number(k.MaxWorldFog), FogColor: pixels.Color(k.WorldFogColor),
			}
			for _, r := range k.SkyObjReplace {
				t.Use(r.GfxObjID)
				keyframe.Replaces = append(keyframe.Replaces, cache.SkyReplace{
					Object: r.ObjectIndex, Model: r.GfxObjID, Heading: number(r.Rotate),
					Transparent: number(r.Transparent), Luminosity: number(r.Luminosity), MaxBright: number(r.MaxBright),
				})
			}
			group.Keyframes = append(group.Keyframes, keyframe)
		}
		out.Groups = append(out.Groups, group)
	}
	return out
}

// Calendar bakes the calendar.
func Calendar(t *stage.Task) cache.Value {
	return new(stage.Mirror[cache.Calendar](t, region(t).GameTime))
}

// Ambience bakes the ambient sounds and which terrain has them.
func Ambience(t *stage.Task) cache.Value {
	r := region(t)
	if r.SoundInfo == nil {
		return nil
	}
	out := &cache.Ambience{Groups: stage.Mirror[[]cache.AmbientGroup](t, r.SoundInfo.STBDesc), ByTerrain: make([][]int32, 32)}
	for kind := range out.ByTerrain {
		for slot := range 32 {
			group := int32(-1)
			if s := r.SceneTypeOf(space.NewSample(kind, slot, 0)); s != nil && s.StbIndex < uint32(len(out.Groups)) {
				group = int32(s.StbIndex)
			}
			out.ByTerrain[kind] = append(out.ByTerrain[kind], group)
		}
	}
	return out
}
