package imageimport

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

// paletteSize is how many colours the game's palettes have.
const paletteSize = 2048

// undecided is the index of a pixel that has none yet.
const undecided = -1

// indexed is a picture on its way to a paletted format. Indices matter beyond their colours: a dye replaces a range of
// them, and the first few are holes.
type indexed struct {
	picture *image.NRGBA
	format  record.PixelFormat
	palette []record.Color
	indices []int32
	missing map[rgb]int // how many undecided pixels have each colour
}

// matchExactly gives an index to each pixel that is as in old, is transparent, or has a colour of the palette. Old is nil
// or uses this palette.
func matchExactly(picture *image.NRGBA, format record.PixelFormat, palette []record.Color, old *stored) *indexed {
	m := &indexed{picture: picture, format: format, palette: palette, indices: make([]int32, len(picture.Pix)/4), missing: map[rgb]int{}}
	byColor := map[rgb]int32{}
	for _, index := range slices.Backward(m.candidates(old)) {
		byColor[m.color(index)] = index
	}
	mayKeep := old.matches(picture, format)
	for i := range m.indices {
		pixel := picture.Pix[4*i:]
		index, known := byColor[rgbOf(pixel)]
		switch {
		case mayKeep && samePixel(pixel, old.picture.Pix[4*i:]):
			m.indices[i] = old.index(i)
		case pixel[3] < alphaThreshold:
			m.indices[i] = 0
		case known:
			m.indices[i] = index
		default:
			m.indices[i] = undecided
			m.missing[rgbOf(pixel)]++
		}
	}
	return m
}

// maxColors is how many of a palette's colours the format can name.
func (m *indexed) maxColors() int {
	if m.format == record.FormatP8 {
		return 1 << 8
	}
	return 1 << 16
}

func (m *indexed) color(index int32) rgb {
	c := m.palette[index].NRGBA()
	return rgb{int(c.R), int(c.G), int(c.B)}
}

// candidates lists the indices that an opaque pixel may take, with those that old uses first. Holes come last, and only
// if old uses them, since they are exported with their colours.
func (m *indexed) candidates(old *stored) []int32 {
	used := make([]bool, min(len(m.palette), m.maxColors()))
	if old != nil {
		for i := range len(old.picture.Pix) / 4 {
			if index := int(old.index(i)); index < len(used) {
				used[index] = true
			}
		}
	}
	var first, others, holes []int32
	for index, isUsed := range used {
		switch {
		case index >= pixels.ClipIndices && isUsed:
			first = append(first, int32(index))
		case index >= pixels.ClipIndices:
			others = append(others, int32(index))
		case isUsed:
			holes = append(holes, int32(index))
		}
	}
	return slices.Concat(first, others, holes)
}

// nearest finds an index that is no hole for each missing colour, and the mean squared distance to it. It returns nil
// if the palette has only holes.
func (m *indexed) nearest(old *stored) (choices map[rgb]int32, meanError int) {
	type entry struct {
		rgb
		index int32
	}
	var entries []entry
	seen := map[rgb]bool{}
	for _, index := range m.candidates(old) {
		if c := m.color(index); index >= pixels.ClipIndices && !seen[c] {
			seen[c], entries = true, append(entries, entry{c, index})
		}
	}
	if len(entries) == 0 {
		return nil, 0
	}
	// In order of green, the search can stop once that channel alone is too far off.
	slices.SortStableFunc(entries, func(a, b entry) int { return a.rgb[1] - b.rgb[1] })
	choices = make(map[rgb]int32, len(m.missing))
	var total, count int64
	for c, n := range m.missing {
		start, _ := slices.BinarySearchFunc(entries, c[1], func(e entry, green int) int { return e.rgb[1] - green })
		least, best := 1<<30, int32(0)
		for _, step := range [2]int{1, -1} {
			for at := start + min(step, 0); at >= 0 && at < len(entries) && square(entries[at].rgb[1]-c[1]) < least; at += step {
				if d := c.squaredDistance(entries[at].rgb); d < least {
					least, best = d, entries[at].index
				}
			}
		}
		choices[c] = best
		total, count = total+int64(least)*int64(n), count+int64(n)
	}
	return choices, int(total / max(count, 1))
}

// addMissing puts colours for the undecided pixels in a copy of the palette, at the indices that no pixel has.
func (m *indexed) addMissing() {
	m.palette = slices.Clone(m.palette)
	for len(m.palette) < paletteSize {
		m.palette = append(m.palette, 0xFF000000)
	}
	taken := make([]bool, len(m.palette))
	for _, index := range m.indices {
		if index != undecided {
			taken[index] = true
		}
	}
	var free []int
	for index := pixels.ClipIndices; index < min(len(m.palette), m.maxColors()); index++ {
		if !taken[index] {
			free = append(free, index)
		}
	}
	for i, c := range quantize(m.missing, len(free)) {
		m.palette[free[i]] = record.Color(0xFF<<24 | uint32(c[0]<<16|c[1]<<8|c[2]))
	}
}

// decide gives the undecided pixels their indices.
func (m *indexed) decide(choices map[rgb]int32) {
	for i, index := range m.indices {
		if index == undecided {
			m.indices[i] = choices[rgbOf(m.picture.Pix[4*i:])]
		}
	}
}

// resized gives each pixel the best index of those that it covers, so that it stays in their range of a dye.
func (m *indexed) resized(size image.Point) *indexed {
	out := &indexed{picture: Resize(m.picture, size), format: m.format, palette: m.palette}
	columns := footprints(m.picture.Rect.Dx(), size.X)
	for _, row := range footprints(m.picture.Rect.Dy(), size.Y) {
		for _, column := range columns {
			want := out.picture.Pix[4*len(out.indices):]
			least, best := 1<<30, int32(0)
			for _, v := range row {
				for _, u := range column {
					at := v.at*m.picture.Rect.Dx() + u.at
					have := m.picture.Pix[4*at:]
					if d := rgbOf(want).squaredDistance(rgbOf(have)) + 4*square(int(want[3])-int(have[3])); d < least {
						least, best = d, m.indices[at]
					}
				}
			}
			out.indices = append(out.indices, best)
		}
	}
	return out
}

func (m *indexed) bytes() (data []byte) {
	for _, index := range m.indices {
		if m.format == record.FormatP8 {
			data = append(data, byte(index))
		} else {
			data = binary.LittleEndian.AppendUint16(data, uint16(index))
		}
	}
	return data
}
