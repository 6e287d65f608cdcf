package views

import (
	"fmt"
	"image"
	"image/color"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/codec/raster"
)

// The layout of a chart of the sky, in pixels.
const (
	chartWidth, chartLeft, chartRight = 640, 92, 620
	chartTop, bandHeight, bandGap     = 22, 46, 6
)

// ChangedSkies returns the day groups whose keyframes differ. It is empty unless both sides have a cache.
func (p *Painter) ChangedSkies() (groups []int) {
	if p.sides[0] == nil || p.sides[1] == nil {
		return nil
	}
	before, after := p.sides[0].dayGroups(), p.sides[1].dayGroups()
	for i := range max(len(before), len(after)) {
		if !reflect.DeepEqual(keyframesOf(before, i), keyframesOf(after, i)) {
			groups = append(groups, i)
		}
	}
	return groups
}

func (l *library) dayGroups() []cache.DayGroup {
	if sky := lookup[cache.Sky](l, cache.RegionID); sky != nil {
		return sky.Groups
	}
	return nil
}

func keyframesOf(groups []cache.DayGroup, group int) []cache.SkyKeyframe {
	if group >= len(groups) {
		return nil
	}
	return groups[group].Keyframes
}

// Sky charts a day group from midnight to midnight: the colours of its fog, sunlight and ambient light, and how far one
// sees. The keyframes that differ are marked.
func (p *Painter) Sky(group int) (pictures Pair) {
	var days [2][]cache.SkyKeyframe
	farthest := float32(1)
	for i, l := range p.each {
		days[i] = keyframesOf(l.dayGroups(), group)
		for _, k := range days[i] {
			farthest = max(farthest, k.FogEnd)
		}
	}
	for i, day := range days {
		if len(day) == 0 {
			continue
		}
		pictures[i] = p.chart(day, farthest)
		for index, k := range day {
			if other := days[1-i]; index >= len(other) || !reflect.DeepEqual(k, other[index]) {
				markTime(pictures[i], k.Time)
			}
		}
	}
	return pictures
}

func bandAt(row int) image.Rectangle {
	return image.Rect(chartLeft, 0, chartRight, bandHeight).Add(image.Pt(0, chartTop+row*(bandHeight+bandGap)))
}

func columnAt(time float32) int { return chartLeft + int(time*(chartRight-chartLeft)) }

func (p *Painter) chart(day []cache.SkyKeyframe, farthest float32) *image.RGBA {
	names := []string{"Fog", "Sunlight", "Ambient", "Fog's end"}
	sight := bandAt(len(names) - 1)
	picture := image.NewRGBA(image.Rect(0, 0, chartWidth, sight.Max.Y+30))
	fill(picture, picture.Rect, backgroundColor)
	fill(picture, sight, color.NRGBA{0xFF, 0xFF, 0xFF, 0x10})
	for x := chartLeft; x < chartRight; x++ {
		from, to, way := keyframesAround(day, float32(x-chartLeft)/(chartRight-chartLeft))
		column := image.Rect(x, 0, x+1, picture.Rect.Max.Y)
		for row, ends := range [][2]raster.Color{
			{dimmed(from.FogColor, 1), dimmed(to.FogColor, 1)},
			{dimmed(from.SunColor, from.SunBrightness), dimmed(to.SunColor, to.SunBrightness)},
			{dimmed(from.AmbientColor, from.Ambient), dimmed(to.AmbientColor, to.Ambient)},
		} {
			c := ends[0].Mix(ends[1], uint32(256*way))
			fill(picture, bandAt(row).Intersect(column), color.RGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), 0xFF})
		}
		if from.Fog && to.Fog {
			column.Min.Y = sight.Max.Y - int(bandHeight*exact.Lerp(from.FogEnd, to.FogEnd, way)/farthest)
			fill(picture, sight.Intersect(column), floorKept)
		}
	}
	for row, name := range names {
		p.label(picture, 12, bandAt(row).Min.Y+bandHeight/2+5, name)
	}
	p.label(picture, chartLeft+6, sight.Min.Y+16, fmt.Sprintf("up to %.0f m", farthest))
	for hour := 0; hour < 24; hour += 6 {
		x := columnAt(float32(hour) / 24)
		fill(picture, image.Rect(x, sight.Max.Y, x+1, sight.Max.Y+20), lineColor)
		p.label(picture, x+5, sight.Max.Y+19, fmt.Sprintf("%02d:00", hour))
	}
	return picture
}

// keyframesAround returns the keyframes before and after a fraction of the day, and how far it lies between them. The
// first keyframe comes again at midnight.
func keyframesAround(day []cache.SkyKeyframe, time float32) (from, to *cache.SkyKeyframe, way float32) {
	i := 0
	for i+1 < len(day) && day[i+1].Time <= time {
		i++
	}
	from, to = &day[i], &day[(i+1)%len(day)]
	end := to.Time
	if i+1 == len(day) {
		end = 1
	}
	if end > from.Time {
		way = mgl32.Clamp((time-from.Time)/(end-from.Time), 0, 1)
	}
	return from, to, way
}

func dimmed(c pixels.Color, brightness float32) raster.Color {
	return raster.Color(0).Mix(raster.ColorOf((c | 0xFF<<24).NRGBA()), uint32(256*mgl32.Clamp(brightness, 0, 1)))
}

// markTime draws an arrowhead above the chart.
func markTime(picture *image.RGBA, time float32) {
	const height = 8
	x := columnAt(mgl32.Clamp(time, 0, 1))
	for row := range height {
		fill(picture, image.Rect(x-row, chartTop-4-row, x+row+1, chartTop-3-row), amber)
	}
}
