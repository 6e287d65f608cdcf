package land

import (
	"image"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// ground is a terrain texture and the types that it serves.
type ground struct {
	picture *image.NRGBA
	tiling  uint32
	types   []int
}

// grounds covers all the types and the road. The types that the demo never lays share the nearest look.
func grounds(rnd *rng.Rand) []ground {
	hex := paint.Hex
	pebbles := []paint.Color{hex(0x8E8A80), hex(0x6E6A62)}
	return []ground{
		{paint.Rock(rnd, 256, hex(0x585653), hex(0x7E7A72)), 1, []int{barrenRock, 6, 13, 25, 26}},
		{paint.Turf(rnd, hex(0x5C8634), hex(0x82A846)), 4, []int{grassland}},
		{paint.Scatter(rnd, paint.Turf(rnd, hex(0x4C7E30), hex(0x70A23E)), 50, 0.011, hex(0xF4F0DC), hex(0xF0D44C)), 4, []int{lushGrass, 28}},
		{paint.Turf(rnd, hex(0x565C34), hex(0x71853E)), 4, []int{marsh, 23, 29, 30}},
		{paint.Scatter(rnd, paint.Soil(rnd, hex(0x80684A), hex(0x98805C)), 300, 0.018, pebbles...), 4, []int{packedDirt, 5, 8, 24, 31}},
		{paint.Turf(rnd, hex(0x77893E), hex(0x9CAA54)), 4, []int{patchyGrass}},
		{paint.Scatter(rnd, paint.Soil(rnd, hex(0xD8C48E), hex(0xE8D8A8)), 60, 0.01, hex(0xF8F0E0), hex(0xB09C70)), 3, []int{yellowSand, 11, 12}},
		{paint.Scatter(rnd, paint.Soil(rnd, hex(0x66763E), hex(0x84836A)), 500, 0.026, pebbles...), 2, []int{semiBarrenRock}},
		{paint.Soil(rnd, hex(0xE6EDF8), hex(0xFFFFFF)), 2, []int{snow, 2, 27}},
		{paint.Water(rnd, hex(0x33709A), hex(0x86B8D4)), 2, []int{freshWater, 16, 22}},
		{paint.Water(rnd, hex(0x3C9AB0), hex(0x9CD8DC)), 2, []int{shallowSea, 19}},
		{paint.Water(rnd, hex(0x25629C), hex(0x64A0CC)), 1, []int{deepSea}},
		{paint.Scatter(rnd, paint.Turf(rnd, hex(0x3E632C), hex(0x5E8236)), 420, 0.018, hex(0x7C6434), hex(0x9A7C38), hex(0x54482A)), 4, []int{forestFloor}},
		{paint.Cobbles(rnd, 256, 14, hex(0x988C78), hex(0xB8AA90), hex(0x7A6C54)), 5, []int{int(record.TerrainRoad)}},
	}
}

// Region returns the Region, given the result of [AddTextures]. Scenes must start with those of [AddScenes].
func Region(terrain record.TerrainDesc, sky *record.SkyDesc, calendar record.GameTime, sounds []record.AmbientGroup, scenes []record.SceneType) *record.Region {
	for t := range terrain.TerrainTypes {
		terrain.TerrainTypes[t].SceneTypes = sceneSlotsOf(t, len(scenes))
	}
	return &record.Region{
		Header: record.Header{ID: record.RegionID}, RegionNumber: 1, Version: 3, RegionName: "Demo Isle",
		LandDefs: record.LandDefs{
			NumBlockLength: space.WorldBlocks, NumBlockWidth: space.WorldBlocks, SquareLength: space.CellSize, LBlockLength: space.BlockCells,
			VertexPerCell: 1, MaxObjHeight: 200, SkyHeight: 1000, RoadWidth: 5, LandHeightTable: HeightTable(),
		},
		GameTime:  calendar,
		PartsMask: record.RegionHasSky | record.RegionHasSound | record.RegionHasScene | record.RegionHasMisc,
		SkyInfo:   sky, SoundInfo: &record.SoundDesc{STBDesc: sounds}, SceneInfo: &record.SceneDesc{SceneTypes: scenes},
		TerrainInfo: terrain, RegionMisc: &record.RegionMisc{Version: 1},
	}
}

// AddTextures writes the terrain's textures and masks, and returns the terrain types without their scenes.
func AddTextures(lib *library.Library) record.TerrainDesc {
	rnd := lib.Rand("terrain textures")
	mask := func(corners space.Corners, picture *image.NRGBA) record.AlphaMap {
		return record.AlphaMap{Code: uint32(corners), TextureID: lib.Texture(picture, record.FormatLandscapeAlpha)}
	}
	const corner, side, diagonal = space.NorthWest, space.NorthWest | space.SouthWest, space.NorthWest | space.SouthEast
	merge := record.TexMerge{BaseTexSize: 1024, TerrainDesc: make(record.Entries[record.TerrainKind, record.TerrainTex], terrainTypes+1)}
	for range 4 {
		merge.CornerTerrainMaps = append(merge.CornerTerrainMaps, mask(corner, paint.CornerMask(rnd)))
	}
	merge.SideTerrainMaps = []record.AlphaMap{mask(side, paint.SideMask(rnd))}
	for _, corners := range []space.Corners{side, diagonal, corner} {
		merge.RoadMaps = append(merge.RoadMaps, mask(corners, paint.RoadMask(rnd, corners)))
	}

	desc := record.TerrainDesc{TerrainTypes: make([]record.TerrainType, terrainTypes)}
	detail := lib.Texture(paint.Rock(rnd, 64, paint.Hex(0x707070), paint.Hex(0x909090)), record.FormatR8G8B8)
	for _, g := range grounds(rnd) {
		texture := record.TerrainTex{
			TextureID: lib.Texture(g.picture, record.FormatLandscapeRGB), TexTiling: g.tiling, DetailTextureID: detail, DetailTexTiling: 4,
			MaxVertBright: 100, MinVertBright: 100, MaxVertSaturate: 100, MinVertSaturate: 100, MaxVertHue: 100, MinVertHue: 100,
		}
		for _, t := range g.types {
			kind := record.TerrainKind(t)
			merge.TerrainDesc[t] = record.Entry[record.TerrainKind, record.TerrainTex]{Key: kind, Value: texture}
			if kind != record.TerrainRoad {
				desc.TerrainTypes[t] = record.TerrainType{TerrainName: kind.String(), TerrainColor: paint.Mean(g.picture)}
			}
		}
	}
	addDetailTexture(lib, merge.TerrainDesc)
	desc.LandSurfaces.TexMerge = merge
	return desc
}

// addDetailTexture writes the detail texture of buildings and rooms, under the game's id. The game takes it, and its tiling,
// from the second and the third of the terrain's textures, whatever types of ground those are.
func addDetailTexture(lib *library.Library, textures record.Entries[record.TerrainKind, record.TerrainTex]) {
	const id space.ID = 0x05001787
	const buildings, rooms = 1, 2
	picture := lib.Image(dat.Portal, paint.Detail(lib.Rand("grain")), record.FormatA8R8G8B8)
	lib.Pin(id, &record.SurfaceTexture{Type: record.Texture2D, Textures: []space.ID{picture}})
	textures[buildings].Value.DetailTextureID = id
	textures[rooms].Value.DetailTextureID = id
}
