package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

const compressedID = 0x0A000001

// fixture is a small install in which everything fits, but for one compressed record.
func fixture() map[dat.Kind][]record.Record {
	id := func(id space.ID) record.Header { return record.Header{ID: id} }
	leaf, upright := &record.BSPNode{Type: record.BSPLeaf}, space.Frame{Orientation: mgl32.QuatIdent()}
	var vertices record.VertexArray
	for i, origin := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}} {
		vertices.Vertices = append(vertices.Vertices, record.Entry[uint16, record.Vertex]{Key: uint16(i), Value: record.Vertex{Origin: origin}})
	}
	polygons := record.Entries[uint16, record.Polygon]{{Value: record.Polygon{Stippling: record.StipplingNoPosUVs, VertexIDs: []uint16{0, 1, 2}}}}
	room := func(self space.ID, other uint16) record.Record {
		return &record.EnvCell{
			Header: id(self), Surfaces: []uint16{1}, EnvironmentID: 1, Position: upright,
			CellPortals: []record.CellPortal{{OtherCellID: other}}, VisibleCells: []uint16{other},
		}
	}
	return map[dat.Kind][]record.Record{
		dat.Portal: {
			&record.GfxObj{
				Header: id(0x0100FFFF), Flags: record.GfxObjHasDrawing, Surfaces: []space.ID{0x08000001},
				VertexArray: vertices, Polygons: polygons, DrawingBSP: leaf,
			},
			&record.Setup{Header: id(0x02000001), Parts: []space.ID{0x0100FFFF}},
			&record.Palette{Header: id(0x04000001), Colors: []record.Color{0xFF112233}},
			&record.SurfaceTexture{Header: id(0x05000001), Textures: []space.ID{0x06000002, 0x06000001}},
			&record.RenderSurface{
				Header: id(0x06000001), Width: 1, Height: 1, Format: record.FormatP8, SourceData: []byte{0}, DefaultPaletteID: 0x04000001,
			},
			&record.Surface{Header: id(0x08000001), Type: record.SurfaceClipMap, OrigTextureID: 0x05000001},
			&record.Wave{Header: id(compressedID), Format: append([]byte{0x55}, make([]byte, 15)...), Data: []byte("sound\n")},
			&record.Environment{Header: id(0x0D000001), Cells: record.Entries[uint32, record.CellStruct]{
				{Value: record.CellStruct{VertexArray: vertices, Polygons: polygons, CellBSP: leaf, PhysicsBSP: leaf}},
			}},
			&record.LanguageString{Header: id(0x31000001), Value: "Café \x1B[2J Holtburg"},
			&record.Unknown{Header: id(0x50000000), Bytes: []byte("raw\n")},
			record.NewIteration(5),
		},
		dat.Cell: {
			&record.LandBlock{Header: id(0x0100FFFF)},
			&record.LandBlock{Header: id(0xA9B4FFFF), HasObjects: true},
			&record.LandBlock{Header: id(0xA8B4FFFF)},
			&record.LandBlock{Header: id(0xA9B3FFFF)},
			&record.LandBlockInfo{Header: id(0xA9B4FFFE), NumCells: 2, Objects: []record.Stab{{ID: 0x02000001, Frame: upright}}},
			room(0xA9B40100, 0x101), room(0xA9B40101, 0x100),
			record.NewIteration(9),
		},
	}
}

func writeDats(dir string, records map[dat.Kind][]record.Record) error {
	errs := []error{os.MkdirAll(dir, 0o777)}
	for kind, list := range records {
		file, err := os.Create(filepath.Join(dir, kind.FileName()))
		if err != nil {
			return err
		}
		header := dat.NewHeader(kind)
		header.GameVersion = 77
		w := dat.NewWriter(file, header)
		for _, r := range list {
			entry := dat.Entry{ID: r.Head().ID, Version: 3, Date: 1000, Iteration: 1}
			if entry.ID == compressedID {
				entry.Flags = dat.FlagCompressed
			}
			data, err := record.Codec{}.Encode(r)
			errs = append(errs, err, w.Add(entry, data))
		}
		errs = append(errs, w.Close(), file.Close())
	}
	return errors.Join(errs...)
}
