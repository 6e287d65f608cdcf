package record_test

import (
	"fmt"
	"log"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
)

func ExampleCodec() {
	var codec record.Codec
	r, err := codec.Decode(dat.Portal, 0x04000001, []byte{1, 0, 0, 4, 1, 0, 0, 0, 0x33, 0x22, 0x11, 0xFF})
	if err != nil {
		log.Fatal(err)
	}
	palette := r.(*record.Palette)
	fmt.Println(palette.Colors)

	palette.Colors[0] = 0xFF00FF00
	data, err := codec.Encode(palette)
	fmt.Printf("% x %v\n", data, err)
	// Output:
	// [0xFF112233]
	// 01 00 00 04 01 00 00 00 00 ff 00 ff <nil>
}

func ExampleGet() {
	dats, err := dat.OpenSet(`C:\Turbine\Asheron's Call`)
	if err == nil {
		err = dats.Require(dat.Portal)
	}
	if err != nil {
		log.Fatal(err)
	}
	region, err := record.Get[*record.Region](dats.File(dat.Portal), record.RegionID)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(region.RegionName)
}

func ExampleRenderSurface_Image() {
	surface := record.RenderSurface{Width: 2, Height: 1, Format: record.FormatP8, SourceData: []byte{1, 0}}
	picture, err := surface.Image([]record.Color{0xFF000000, 0xFFFF8000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.NRGBAAt(0, 0))
	// Output: {255 128 0 255}
}
