package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/memtest"
)

func TestAHugeCountAnywhereAllocatesLittle(t *testing.T) {
	codec := testCodec()
	for _, p := range allPinned() {
		intact := p.bytes()
		memtest.Within(t, len(intact)*(64<<10), func() {
			for at := range len(intact) - 3 {
				for _, count := range []uint32{0xFFFFFFFF, 0x7FFFFFFF, 0x00FFFFFF, maxItems} {
					data := slices.Clone(intact)
					binary.LittleEndian.PutUint32(data[at:], count)
					_, _ = codec.Decode(p.dat, p.id, data) // the word may not be a count at all
				}
			}
		})
	}
}

func TestRecordsBeyondTheLimitsAreRefused(t *testing.T) {
	encoded := func(r Record) []byte {
		data, err := Codec{}.Encode(r)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	fan := Entry[uint16, Polygon]{Value: Polygon{Stippling: StipplingNoPosUVs, VertexIDs: make([]uint16, 255)}}
	deep := &BSPNode{Type: BSPLeaf}
	for range MaxDepth {
		deep = &BSPNode{Type: BSPPositive, PosNode: deep}
	}
	branch := append(binary.LittleEndian.AppendUint32(nil, uint32(BSPPositive)), make([]byte, 16)...)
	deepest := encoded(&GfxObj{Flags: GfxObjHasDrawing, DrawingBSP: deep})
	for name, c := range map[string]struct {
		id     space.ID
		data   []byte
		want   string
		memory int
	}{
		"a long list": {0x04000001, encoded(&Palette{Colors: make([]Color, maxItems+1)}), "limit is 131072", 1 << 16},
		"many runs":   {IterationID, bytes.Repeat([]byte{1, 1, 1, 1}, 2*maxItems), "limit is 131072", 16 << 20},
		"a long text": {0x31000001, append([]byte{0, 0, 0, 0, 0xC1, 0x60, 0, 0}, make([]byte, 0x1600000)...), "64 MiB", 1 << 16},
		"many corners": {0x01000001, encoded(&GfxObj{
			Flags: GfxObjHasDrawing, Polygons: slices.Repeat(Entries[uint16, Polygon]{fan}, 9000), DrawingBSP: &BSPNode{Type: BSPLeaf},
		}), "64 MiB", 16 << 20},
		"a deep tree": {0x01000001, bytes.Replace(deepest, branch, slices.Concat(branch, branch), 1), "1024 levels", 1 << 20},
	} {
		memtest.Within(t, c.memory, func() {
			if _, err := (Codec{}).Decode(dat.Portal, c.id, c.data); !errors.Is(err, ErrUnsupported) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		})
	}
	_, errList := Codec{}.Decode(dat.Portal, 0x04000001, encoded(&Palette{Colors: make([]Color, maxItems)}))
	_, errTree := Codec{}.Decode(dat.Portal, 0x01000001, deepest)
	if err := errors.Join(errList, errTree); err != nil {
		t.Errorf("at the limits: %v", err)
	}
}

func TestPolygonsWithUnusableVerticesAreSkipped(t *testing.T) {
	for x, skipped := range map[float64]int{-999_999: 0, 1e6: 1, -math.MaxFloat32: 1, math.Inf(1): 1, math.NaN(): 1} {
		vertices := VertexArray{Vertices: Entries[uint16, Vertex]{{Key: 0}, {Key: 1}, {2, Vertex{Origin: mgl32.Vec3{float32(x)}}}}}
		if mesh := Triangulate(vertices, Entries[uint16, Polygon]{{0, Polygon{VertexIDs: []uint16{0, 1, 2}}}}); mesh.Skipped != skipped {
			t.Errorf("with a corner at %g, %d polygons were skipped", x, mesh.Skipped)
		}
	}
}
