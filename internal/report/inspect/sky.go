package inspect

import (
	"fmt"

	"github.com/derethkit/derethkit/internal/cache"
)

// ShowSky prints the day groups with their objects and keyframes.
func ShowSky(c *cache.Cache, p Printer) error {
	sky, err := cache.Get[cache.Sky](c, cache.RegionID)
	if err != nil {
		return err
	}
	type line struct {
		Group int
		cache.DayGroup
	}
	for i, g := range sky.Groups {
		p.line(line{i, g}, "group %d  %s", i, g.Name)
		if p.JSON {
			continue
		}
		for n, o := range g.Objects {
			p.Out.Line("  object %-2d   %v  from %.3f to %.3f  angle %g to %g", n, o.Model, o.BeginTime, o.EndTime, o.BeginAngle, o.EndAngle)
		}
		for n, k := range g.Keyframes {
			fog := "no fog"
			if k.Fog {
				fog = fmt.Sprintf("fog %g to %g m %v", k.FogStart, k.FogEnd, k.FogColor)
			}
			p.Out.Line("  keyframe %-2d at %.3f  sun %.2f %v heading %3.0f pitch %3.0f  ambient %.2f %v  %s", n, k.Time,
				k.SunBrightness, k.SunColor, k.SunHeading, k.SunPitch, k.Ambient, k.AmbientColor, fog)
		}
	}
	return nil
}
