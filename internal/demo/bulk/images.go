package bulk

import (
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// imageQuota is retail's count and size of the images of one format in one dat. Retail's bytes are known only for a
// whole dat; their split among the formats is ours.
type imageQuota struct {
	format           record.PixelFormat
	count, kilobytes int
}

func highresQuotas() []imageQuota {
	return []imageQuota{
		{record.FormatIndex16, 1283, 82_000}, {record.FormatDXT1, 986, 42_000}, {record.FormatR8G8B8, 13, 3_600},
		{record.FormatLandscapeAlpha, 8, 1_600}, {record.FormatA8R8G8B8, 3, 800}, {record.FormatDXT5, 1, 260},
	}
}

func portalQuotas() []imageQuota {
	return []imageQuota{
		{record.FormatA8R8G8B8, 12_984, 235_000}, {record.FormatIndex16, 4182, 205_000}, {record.FormatDXT1, 1971, 52_000},
		{record.FormatR8G8B8, 1190, 82_000}, {record.FormatDXT5, 127, 8_000}, {record.FormatLandscapeRGB, 33, 9_000},
		{record.FormatLandscapeAlpha, 16, 500}, {record.FormatP8, 6, 100}, {record.FormatDXT3, 5, 300},
		{record.FormatR5G6B5, 3, 100}, {record.FormatA4R4G4B4, 2, 100}, {record.FormatJPEG, 79, 2_500}, {record.FormatA8, 86, 5_000},
	}
}

// retailIcons is our guess at how many of retail's A8R8G8B8 images are 32 pixels square.
const retailIcons = 11_400

const retailProgressiveJPEGs = 6

// imageSpec says how to paint an image. A halved one is the reduced copy of the image with the same number.
type imageSpec struct {
	format        record.PixelFormat
	width, height int
	number        int
	halved        bool
	progressive   bool // of a JPEG
}

func (s imageSpec) bytes() int {
	if s.format == record.FormatJPEG {
		return s.width * s.height / 4
	}
	return pixels.Format(s.format).Size(s.width, s.height)
}

// planImages adds specs whose sides are powers of two. Each is sized from what is left, so that they add up to the
// quota.
func planImages(rnd *rng.Rand, specs []imageSpec, format record.PixelFormat, count, bytes int) []imageSpec {
	for ; count > 0; count-- {
		s := imageSpec{format: format, width: 16, height: 16, number: int(rnd.Bits() >> 33)}
		wanted := bytes / count * rng.Pick(rnd, []int{1, 2, 4, 4, 8, 16}) / 6
		for s.bytes()*3 < wanted*2 && s.height < 1024 {
			if s.width == s.height {
				s.width *= 2
			} else {
				s.height *= 2
			}
		}
		specs, bytes = append(specs, s), bytes-s.bytes()
	}
	return specs
}

// addImages writes every image, and returns the lists of images that textures may have.
func (f *Filler) addImages() (textures [][]space.ID) {
	rnd, easel := f.lib.Rand("images"), newPainter(f.lib.Seed, f.palettes)
	lacking := func(kind dat.Kind, s imageQuota) int {
		return max(1, f.scaled(s.count)-f.lib.Images(library.ImageGroup{Dat: kind, Format: s.format}))
	}
	write := func(stage string, kind dat.Kind, specs []imageSpec) idRange {
		ids := f.reserve(record.TypeRenderSurface, len(specs))
		f.write(stage, kind, ids, func(_ *rng.Rand, i int) record.Record { return easel.paint(specs[i]) })
		return ids
	}
	var sharp, reduced, icons, plain, sheets []imageSpec
	for _, s := range highresQuotas() {
		sharp = planImages(rnd, sharp, s.format, lacking(dat.Highres, s), f.scaled(s.kilobytes)*1000)
	}
	for _, s := range sharp {
		s.width, s.height, s.halved = s.width/2, s.height/2, true
		reduced = append(reduced, s)
	}
	for range f.scaled(retailIcons) {
		icons = append(icons, imageSpec{format: record.FormatA8R8G8B8, width: 32, height: 32, number: int(rnd.Bits() >> 33)})
	}
	for _, s := range portalQuotas() {
		count, bytes := lacking(dat.Portal, s), f.scaled(s.kilobytes)*1000
		for _, planned := range slices.Concat(reduced, icons) {
			if planned.format == s.format {
				count, bytes = count-1, bytes-planned.bytes()
			}
		}
		if s.format == record.FormatA8 {
			sheets = planImages(rnd, nil, s.format, count, bytes)
		} else {
			plain = planImages(rnd, plain, s.format, count, bytes)
		}
	}
	firstJPEG := slices.IndexFunc(plain, func(s imageSpec) bool { return s.format == record.FormatJPEG })
	for i := range f.scaled(retailProgressiveJPEGs) {
		plain[firstJPEG+i].progressive = true
	}
	rng.Shuffle(rnd, plain)

	sharpIDs, reducedIDs := write("high-resolution images", dat.Highres, sharp), write("reduced images", dat.Portal, reduced)
	plainIDs := write("images", dat.Portal, plain)
	f.icons, f.glyphSheets = write("icons", dat.Portal, icons), write("font images", dat.Portal, sheets)
	for i := range sharp {
		textures = append(textures, []space.ID{sharpIDs.at(i), reducedIDs.at(i)})
	}
	for i := range plain {
		textures = append(textures, []space.ID{plainIDs.at(i)})
	}
	return textures
}

func (f *Filler) addArt() {
	f.palettes = f.add("palettes", record.TypePalette, 4521, func(rnd *rng.Rand, _ int) record.Record {
		palette := &record.Palette{}
		for range paint.PaletteSize / shades {
			colors := ramp(rnd)
			for _, c := range colors {
				palette.Colors = append(palette.Colors, c.Packed())
			}
		}
		return palette
	})
	f.paletteSets = f.add("palette sets", record.TypePalSet, 2681, func(rnd *rng.Rand, _ int) record.Record {
		return &record.PalSet{Palettes: f.palettes.several(rnd, 2+rnd.Below(8))}
	})
	images := f.addImages()
	f.textures = f.add("textures", record.TypeSurfaceTexture, 7221, func(_ *rng.Rand, i int) record.Record {
		return &record.SurfaceTexture{Type: record.Texture2D, Textures: images[i%len(images)]}
	})
	types := surfaceTypes(f.lib.Rand("surface types"), f.remaining(record.TypeSurface, retailSurfaces))
	f.surfaces = f.add("surfaces", record.TypeSurface, retailSurfaces, func(rnd *rng.Rand, i int) record.Record {
		return newSurface(rnd, types[i], f.textures.at(i))
	})
}
