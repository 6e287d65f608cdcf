package imageimport

import (
	"cmp"
	"maps"
	"slices"
)

// colorBox is some of a picture's colours, which one of the palette will stand for.
type colorBox struct {
	colors []countedColor
	mean   rgb
	widest int   // the channel that varies most
	spread int64 // the sum of its squared errors
}

type countedColor struct {
	rgb
	count int64
}

func newColorBox(colors []countedColor) colorBox {
	box := colorBox{colors: colors}
	for channel := range box.mean {
		var sum, count, spread int64
		for _, c := range colors {
			sum, count = sum+c.count*int64(c.rgb[channel]), count+c.count
		}
		box.mean[channel] = int((sum + count/2) / count)
		for _, c := range colors {
			spread += c.count * int64(square(c.rgb[channel]-box.mean[channel]))
		}
		if spread > box.spread {
			box.widest, box.spread = channel, spread
		}
	}
	return box
}

// quantize chooses up to so many colours for those that are counted. If there are no more than that, it returns them.
func quantize(counts map[rgb]int, most int) []rgb {
	if len(counts) == 0 || most == 0 {
		return nil
	}
	var colors []countedColor
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b rgb) int { return slices.Compare(a[:], b[:]) }) {
		colors = append(colors, countedColor{c, int64(counts[c])})
	}
	boxes := []colorBox{newColorBox(colors)}
	for len(boxes) < min(most, len(colors)) {
		worst := 0
		for i := range boxes {
			if boxes[i].spread > boxes[worst].spread {
				worst = i
			}
		}
		box := boxes[worst]
		slices.SortStableFunc(box.colors, func(a, b countedColor) int { return cmp.Compare(a.rgb[box.widest], b.rgb[box.widest]) })
		// Split at the mean, but so that neither side is empty.
		limit := max(box.mean[box.widest], box.colors[0].rgb[box.widest]+1)
		split := slices.IndexFunc(box.colors, func(c countedColor) bool { return c.rgb[box.widest] >= limit })
		boxes[worst] = newColorBox(box.colors[:split])
		boxes = append(boxes, newColorBox(box.colors[split:]))
	}
	chosen := make([]rgb, len(boxes))
	for i, box := range boxes {
		chosen[i] = box.mean
	}
	return chosen
}
