package cache

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

const village space.Landblock = 0xA9B4

func soundMesh() Mesh {
	return Mesh{Vertices: make([]Vertex, 4), Indices: []uint32{0, 1, 2, 0, 2, 3}, Batches: []Batch{{0, Span{0, 3}}, {-1, Span{3, 3}}}}
}

func soundSolid() Solid {
	return Solid{
		Nodes:  []Node{{Positive: 1, Negative: 3}, {Positive: 2}, {Listed: Span{0, 1}}, {Listed: Span{1, 2}}},
		Listed: []uint32{0, 0, 1}, Polygons: []Polygon{{Corners: Span{0, 3}}, {Corners: Span{3, 4}}}, Corners: make([]mgl32.Vec3, 7),
	}
}

func soundOpenings() []Opening { return []Opening{{Corners: make([]mgl32.Vec3, 3)}} }

// store writes a cache of one value, with good checksums, and opens it.
func store(t testing.TB, key Key, value Value) *Cache {
	t.Helper()
	dir := t.TempDir()
	w, err := Begin(dir, true)
	if err != nil {
		t.Fatal(err)
	}
	b, err := w.NewBuilder()
	if err := errors.Join(err, w.Start(1)); err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	b.Add(Line{Key: key}, value)
	_, err = b.Finish(0)
	if err := errors.Join(err, w.Publish(new(Catalog), new(Stamps)), w.Close()); err != nil {
		t.Fatal(err)
	}
	c, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// wantRefused stores a sound value, and then a new one with each fault.
func wantRefused[T any](t *testing.T, key Key, sound func() *T, faults map[string]func(*T)) {
	t.Helper()
	if _, err := store(t, key, sound()).Value(key); err != nil {
		t.Errorf("sound: %v", err)
	}
	for name, spoil := range faults {
		value := sound()
		spoil(value)
		c := store(t, key, value)
		_, errRead := c.Value(key)
		for _, err := range []error{errRead, Verify(t.Context(), c.Dir(), func(_, _ int64) {})} {
			if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), key.String()) || !strings.Contains(err.Error(), "--full") {
				t.Errorf("%v, %s: got %v", key, name, err)
			}
		}
	}
}

func TestBadLandblocksAreRefused(t *testing.T) {
	terrain := func() *Terrain { return &Terrain{Ground: space.Ground{Landblock: village}} }
	wantRefused(t, BlockKey(KindTerrain, village), terrain, map[string]func(*Terrain){
		"another landblock": func(v *Terrain) { v.Landblock = 0xFFFF },
		"height":            func(v *Terrain) { v.Heights[80] = 1e9 },
		"NaN":               func(v *Terrain) { v.Heights[80] = float32(math.NaN()) },
	})
	scenery := func() *Scenery { return &Scenery{make([]Spawn, 3)} }
	wantRefused(t, BlockKey(KindScenery, village), scenery, map[string]func(*Scenery){
		"infinity": func(v *Scenery) { v.Spawns[2].Scale = float32(math.Inf(-1)) },
		"far":      func(v *Scenery) { v.Spawns[2].Origin[1] = -1e9 },
	})
	objects := func() *Objects { return &Objects{Statics: make([]Placed, 1), Buildings: make([]Building, 1)} }
	wantRefused(t, BlockKey(KindObjects, village), objects, map[string]func(*Objects){
		"static":   func(v *Objects) { v.Statics[0].Orientation.W = 1e9 },
		"building": func(v *Objects) { v.Buildings[0].Origin[2] = 1e9 },
	})
	wantRefused(t, Key{HorizonID(village), KindHorizon}, func() *Horizon { return new(Horizon) }, map[string]func(*Horizon){
		"height": func(v *Horizon) { v.HeightTable[255] = 1e9 },
	})
	cells := func() *Cells {
		one := Span{0, 1}
		return &Cells{
			Cells:    []Cell{{ID: village.Cell(0x100)}, {ID: village.Cell(0x101), Surfaces: one, Portals: one, Visible: one, Statics: one}},
			Surfaces: make([]space.ID, 1), Portals: make([]Portal, 1), Visible: make([]CellNumber, 1), Statics: make([]Placed, 1),
		}
	}
	wantRefused(t, BlockKey(KindCells, village), cells, map[string]func(*Cells){
		"order":             func(v *Cells) { v.Cells[1].ID-- },
		"outdoors":          func(v *Cells) { v.Cells[0].ID = village.Cell(1) },
		"another landblock": func(v *Cells) { v.Cells[1].ID += 1 << 16 },
		"surfaces":          func(v *Cells) { v.Surfaces = nil },
		"portals":           func(v *Cells) { v.Cells[1].Portals.First = math.MaxUint32 },
		"visible":           func(v *Cells) { v.Cells[1].Visible.Count++ },
		"far":               func(v *Cells) { v.Cells[0].Origin[0] = 1e9 },
		"shared statics":    func(v *Cells) { v.Cells[0].Statics.Count++ },
	})
}

func TestBadGeometryIsRefused(t *testing.T) {
	model := func() *Model {
		return &Model{Mesh: soundMesh(), Openings: soundOpenings(), Parts: []Part{{Parent: -1}, {Index: 1}}}
	}
	wantRefused(t, Key{0x01000001, KindModel}, model, map[string]func(*Model){
		"vertex":          func(v *Model) { v.Mesh.Indices[5] = 4 },
		"batch":           func(v *Model) { v.Mesh.Batches[1].Indices.Count = 6 },
		"shared indices":  func(v *Model) { v.Mesh.Batches[1].Indices.First = 0 },
		"half a triangle": func(v *Model) { v.Mesh.Batches[1].Indices.Count = 2 },
		"opening":         func(v *Model) { v.Openings[0].Corners = nil },
		"part's number":   func(v *Model) { v.Parts[1].Index = 2 },
		"part's scale":    func(v *Model) { v.Parts[1].Scale[2] = 1e9 },
		"part's order":    func(v *Model) { v.Parts[1].Index = 0 },
		"part's parent":   func(v *Model) { v.Parts[1].Parent = 2 },
	})
	collision := func() *Collision {
		return &Collision{Solid: soundSolid(), Parts: []Part{{Placed: Placed{Model: 0x01000001}, Index: 7}}}
	}
	wantRefused(t, Key{0x02000001, KindCollision}, collision, map[string]func(*Collision){
		"cycle":         func(v *Collision) { v.Solid.Nodes[2].Positive = 1 },
		"own child":     func(v *Collision) { v.Solid.Nodes[3].Positive = 3 },
		"shared child":  func(v *Collision) { v.Solid.Nodes[1].Negative = 3 },
		"far child":     func(v *Collision) { v.Solid.Nodes[3].Positive = 4 },
		"no parent":     func(v *Collision) { v.Solid.Nodes[0].Negative = 0 },
		"leaf's list":   func(v *Collision) { v.Solid.Nodes[3].Listed.Count++ },
		"polygon":       func(v *Collision) { v.Solid.Listed[2] = 2 },
		"corners":       func(v *Collision) { v.Solid.Polygons[1].Corners.First = math.MaxUint32 },
		"two corners":   func(v *Collision) { v.Solid.Polygons[1].Corners.Count = 2 },
		"own part":      func(v *Collision) { v.Parts[0].Model = 0x02000001 },
		"part's number": func(v *Collision) { v.Parts[0].Index = MaxParts },
		"too deep": func(v *Collision) {
			v.Solid.Nodes = make([]Node, maxTreeDepth+1)
			for i := range maxTreeDepth {
				v.Solid.Nodes[i].Positive = uint32(i + 1)
			}
		},
	})
	environment := func() *Environment {
		return &Environment{Shapes: []Shape{{Mesh: soundMesh(), Solid: soundSolid(), Space: []Node{{Positive: 1}, {}}, Openings: soundOpenings()}}}
	}
	wantRefused(t, Key{0x0D000001, KindEnvironment}, environment, map[string]func(*Environment){
		"mesh":    func(v *Environment) { v.Shapes[0].Mesh.Vertices = nil },
		"walls":   func(v *Environment) { v.Shapes[0].Solid.Polygons = nil },
		"space":   func(v *Environment) { v.Shapes[0].Space[1].Positive = 1 },
		"opening": func(v *Environment) { v.Shapes[0].Openings[0].Corners = nil },
	})
}

func TestBadAssetsAreRefused(t *testing.T) {
	image := func() *Image {
		return &Image{Pixels: pixels.Image{Format: pixels.DXT1, Width: 4, Height: 4, Data: make([]byte, 8)}}
	}
	wantRefused(t, Key{0x06000001, KindImage}, image, map[string]func(*Image){
		"width":  func(v *Image) { v.Pixels.Width = 8 },
		"height": func(v *Image) { v.Pixels.Height = -4 },
		"format": func(v *Image) { v.Pixels.Format = 7 },
	})
	animation := func() *Animation {
		return &Animation{Parts: 3, Keyframes: 2, Frames: make([]space.Frame, 6), Hooks: []Pair[uint32, Hook]{{Key: 1}}}
	}
	wantRefused(t, Key{0x03000001, KindAnimation}, animation, map[string]func(*Animation){
		"parts":       func(v *Animation) { v.Parts++ },
		"keyframes":   func(v *Animation) { v.Parts, v.Frames, v.Keyframes = 0, nil, math.MaxInt32 },
		"root motion": func(v *Animation) { v.RootMotion = make([]space.Frame, 1) },
		"hook":        func(v *Animation) { v.Hooks[0].Key = 2 },
	})
	ambience := func() *Ambience {
		v := &Ambience{Groups: make([]AmbientGroup, 1)}
		for range terrainTypes {
			v.ByTerrain = append(v.ByTerrain, make([]int32, terrainTypes))
		}
		return v
	}
	wantRefused(t, Key{RegionID, KindAmbience}, ambience, map[string]func(*Ambience){
		"group":         func(v *Ambience) { v.ByTerrain[3][4] = 1 },
		"below none":    func(v *Ambience) { v.ByTerrain[3][4] = -2 },
		"scene types":   func(v *Ambience) { v.ByTerrain[3] = nil },
		"terrain types": func(v *Ambience) { v.ByTerrain = v.ByTerrain[1:] },
	})
}

func TestABadLedgerIsRefused(t *testing.T) {
	for _, key := range []Key{{0xA9B4, 0}, {0xFFFF, KindTerrain}, {0x1A9B4, KindCells}} {
		if _, err := store(t, key, nil).Ledger(); !errors.Is(err, ErrDamaged) {
			t.Errorf("%v: got %v", key, err)
		}
	}
	if _, err := store(t, Key{RegionID, kindLimit}, nil).Ledger(); err != nil {
		t.Errorf("a kind of a later version: %v", err)
	}
	twice := Line{Key: BlockKey(KindCells, village)}
	if Check(Key{}, &ledger{[]Line{twice, twice}}) == nil {
		t.Error("a key was accepted twice")
	}
}

// BenchmarkRead sets the whole read of a value beside the part of it that decodes and checks the unpacked bytes.
func BenchmarkRead(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()} }
	model, scenery := new(Model), new(Scenery)
	for range 1000 {
		model.Mesh.Vertices = append(model.Mesh.Vertices, Vertex{Position: point(), Normal: mgl32.Vec3{0, 0, 1}})
		Extend(&model.Mesh.Indices, random.Uint32N(1000), random.Uint32N(1000), random.Uint32N(1000))
	}
	for range 80 {
		scenery.Spawns = append(scenery.Spawns, Spawn{Placed: Placed{Frame: space.Frame{Origin: point()}}, Scale: random.Float32()})
	}
	for key, value := range map[Key]Value{{0x01000001, KindModel}: model, BlockKey(KindScenery, village): scenery} {
		c := store(b, key, value)
		b.Run(key.Kind.String()+"/whole", func(b *testing.B) {
			for b.Loop() {
				if _, err := c.Value(key); err != nil {
					b.Fatal(err)
				}
			}
		})
		layout := c.layouts.kinds[key.Kind]
		raw := layout.Encode(nil, value)
		b.Run(key.Kind.String()+"/checks", func(b *testing.B) {
			for b.Loop() {
				if err := parse(address{rank: key.rank()}, raw, layout, key.Kind.New()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
