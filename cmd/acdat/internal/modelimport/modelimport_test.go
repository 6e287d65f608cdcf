package modelimport

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/cmd/acdat/internal/scene"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

const (
	modelID space.ID = 0x01000001
	setupID space.ID = 0x02000001
)

func plain() *scene.Material { return &scene.Material{Color: color.NRGBA{10, 20, 30, 255}} }

// pyramid is four triangles around a solid, with its right angle at a point.
func pyramid(name string, at mgl32.Vec3, m *scene.Material) scene.Object {
	o, p := scene.Object{Names: []string{name}}, [4]mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 2}}
	for _, corners := range [][3]int{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}} {
		t := scene.Triangle{Material: m}
		for i, c := range corners {
			t.Corners[i] = record.TriangleVertex{Position: at.Add(p[c]), Normal: mgl32.Vec3{0, 0, 1}, UV: p[c].Vec2()}
		}
		o.Triangles = append(o.Triangles, t)
	}
	return o
}

// bench is a set of records into which models are imported.
type bench struct {
	testing.TB
	records  *workset.Set
	warnings string
}

func newBench(t testing.TB) *bench {
	return &bench{TB: t, records: workset.New(&catalog.Install{Set: new(dat.Set)})}
}

func (b *bench) try(id space.ID, objects ...scene.Object) (record.Record, error) {
	b.warnings = ""
	return Import(b.records, b.records.AssetKey(id), objects, func(format string, args ...any) { b.warnings += fmt.Sprintf(format, args...) })
}

// put reports whether the record changed.
func (b *bench) put(id space.ID, objects ...scene.Object) bool {
	b.Helper()
	r, err := b.try(id, objects...)
	if err != nil {
		b.Fatal(err)
	}
	if r != nil {
		r.Head().ID = id
		b.store(r)
	}
	return r != nil
}

func (b *bench) store(r record.Record) {
	data, err := b.records.Codec(record.TypeFor(r)).Encode(r)
	if err != nil {
		b.Fatal(err)
	}
	b.records.Put(catalog.Key{Dat: dat.Portal, ID: r.Head().ID}, data)
}

func get[R record.Record](b *bench, id space.ID) R {
	b.Helper()
	r, err := workset.Get[R](b.records, b.records.AssetKey(id))
	if err != nil {
		b.Fatal(err)
	}
	return r
}

func TestNamesChooseWhatIsDrawnAndWhatIsSolid(t *testing.T) {
	for names, want := range map[string][2]int{
		"wall,roof": {8, 8}, "wall,Collision.001": {4, 4}, "wall,ivy_NoCollision": {8, 4}, "no collision": {4, 0}, "collision": {0, 4},
	} {
		var objects []scene.Object
		for i, name := range strings.Split(names, ",") {
			objects = append(objects, pyramid(name, mgl32.Vec3{float32(3 * i)}, plain()))
		}
		b := newBench(t)
		b.put(setupID, objects...)
		setup := get[*record.Setup](b, setupID)
		model := get[*record.GfxObj](b, setup.Parts[0])
		if got := [2]int{len(model.Polygons), len(model.PhysicsPolygons)}; got != want {
			t.Errorf("%s: it draws %d polygons, and %d are solid; want %v", names, got[0], got[1], want)
		}
		if flagged := setup.Flags&record.SetupHasPhysicsBSP != 0; flagged != (want[1] > 0) {
			t.Errorf("%s: the flags are %v", names, setup.Flags)
		}
		if setup.Height != 2 {
			t.Errorf("%s: it is %v high", names, setup.Height)
		}
	}
}

func textured(side int, alpha uint8, blending scene.Blending) *scene.Material {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range picture.Pix {
		picture.Pix[i] = 255 - uint8(i%4*(i%7))
		if i%4 == 3 {
			picture.Pix[i] = alpha
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes everything
	return &scene.Material{Color: color.NRGBA{255, 255, 255, 255}, Image: file.Bytes(), Blending: blending, Cutoff: 128}
}

func TestMaterialsBecomeTheGamesTypesOfSurface(t *testing.T) {
	for _, c := range []struct {
		material *scene.Material
		want     record.SurfaceType
		format   record.PixelFormat
	}{
		{plain(), 0x1, 0},
		{&scene.Material{Color: color.NRGBA{A: 51}, Blending: scene.Blended}, 0x11, 0},
		{textured(200, 90, scene.Opaque), 0x2, record.FormatDXT1},
		{textured(4, 90, scene.Cutout), 0x4, record.FormatA8R8G8B8},
		{textured(200, 90, scene.Blended), 0x102, record.FormatDXT5},
		{textured(4, 255, scene.Blended), 0x2, record.FormatA8R8G8B8},
	} {
		b := newBench(t)
		b.put(modelID, pyramid("", mgl32.Vec3{}, c.material))
		surface := get[*record.Surface](b, get[*record.GfxObj](b, modelID).Surfaces[0])
		if surface.Type != c.want {
			t.Errorf("a surface is %v, want %v", surface.Type, c.want)
		}
		if !surface.Textured() {
			continue
		}
		if got := get[*record.RenderSurface](b, get[*record.SurfaceTexture](b, surface.OrigTextureID).Textures[0]); got.Format != c.format {
			t.Errorf("the image of a %v is %v, want %v", c.want, got.Format, c.format)
		}
	}
}

func TestFreeIDsDependOnContentAloneAndSpareTakenOnes(t *testing.T) {
	surfaceIn := func(b *bench) space.ID {
		b.put(modelID, pyramid("", mgl32.Vec3{}, plain()))
		return get[*record.GfxObj](b, modelID).Surfaces[0]
	}
	first, crowded, taken := surfaceIn(newBench(t)), newBench(t), newBench(t)
	crowded.put(modelID+1, pyramid("", mgl32.Vec3{}, textured(4, 255, scene.Opaque)), pyramid("", mgl32.Vec3{}, plain()))
	if got := surfaceIn(crowded); got != first {
		t.Errorf("beside another model it is %v, and alone %v", got, first)
	}
	taken.store(&record.Surface{Header: record.Header{ID: first}})
	taken.records.Reserve(first + 1)
	if got := surfaceIn(taken); got != first+2 {
		t.Errorf("it is %v, with %v and the next taken", got, first)
	}
}

func TestAnEditOfASetupReplacesOnlyThePartThatChanged(t *testing.T) {
	b := newBench(t)
	b.put(modelID, pyramid("nocollision", mgl32.Vec3{}, plain()))
	rotated := space.Frame{Origin: mgl32.Vec3{5, 0, 0}, Orientation: exact.Heading(30)}
	b.store(&record.Setup{
		Header: record.Header{ID: setupID}, Parts: []space.ID{modelID, modelID}, DefaultMotionTable: 0x09000001,
		PlacementFrames: record.Entries[record.Placement, record.Keyframe]{{Value: record.Keyframe{Frames: []space.Frame{{Orientation: mgl32.QuatIdent()}, rotated}}}},
	})
	exported := func(lift float32) []scene.Object {
		second := pyramid("part 1.001", mgl32.Vec3{0, 0, lift}, plain())
		slices.Reverse(second.Triangles)
		for i := range second.Triangles {
			for j, c := range second.Triangles[i].Corners {
				second.Triangles[i].Corners[j].Position = rotated.Apply(c.Position)
			}
		}
		return []scene.Object{second, pyramid("part_0", mgl32.Vec3{}, plain())}
	}
	if b.put(setupID, exported(0)...) {
		t.Fatal("its own shape changes it")
	}
	b.put(setupID, exported(1)...)
	setup := get[*record.Setup](b, setupID)
	part := get[*record.GfxObj](b, setup.Parts[1])
	switch corner := part.VertexArray.Vertices[0].Value.Origin; {
	case setup.Parts[0] != modelID, setup.Parts[1] == modelID:
		t.Errorf("the parts are %v", setup.Parts)
	case setup.DefaultMotionTable == 0:
		t.Error("it lost its motion table")
	case part.PhysicsBSP != nil:
		t.Error("the part became solid")
	case corner.Sub(mgl32.Vec3{1, 0, 1}).Len() > 1e-4:
		t.Errorf("the part's first corner is at %v", corner)
	}
}

func TestAnEditedBuildingKeepsItsDoorwayOpen(t *testing.T) {
	b := newBench(t)
	b.put(modelID, pyramid("", mgl32.Vec3{}, plain()))
	building := get[*record.GfxObj](b, modelID)
	building.DrawingBSP = bsp.WithPortal(building.DrawingBSP, polygonsOf(exportedFaces(building))[1], record.PortalRef{PolyID: 1, PortalIndex: 7})
	b.store(building)

	b.put(modelID, pyramid("part 0", mgl32.Vec3{}, textured(4, 255, scene.Opaque)))
	if got := get[*record.GfxObj](b, modelID); len(got.PhysicsPolygons) != 4 {
		t.Errorf("new paint left it %d of its 4 solid polygons", len(got.PhysicsPolygons))
	}
	b.put(modelID, pyramid("part 0", mgl32.Vec3{}, plain()), pyramid("shed", mgl32.Vec3{4}, plain()))
	got := get[*record.GfxObj](b, modelID)
	if want := []record.PortalRef{{PolyID: 7, PortalIndex: 7}}; !slices.Equal(got.DrawingBSP.Portals, want) {
		t.Errorf("the portals are %v, want %v", got.DrawingBSP.Portals, want)
	}
	if len(got.PhysicsPolygons) != 7 {
		t.Errorf("it has %d solid polygons, want all but the doorway's", len(got.PhysicsPolygons))
	}
	if !strings.Contains(b.warnings, "keeps its 1 doorway") {
		t.Errorf("the warnings are %q", b.warnings)
	}
}

func TestWhatAGfxObjCannotHoldIsRefused(t *testing.T) {
	many := func(name string, n, apart int) (objects []scene.Object) {
		m := plain()
		for i := range n {
			objects = append(objects, pyramid(name, mgl32.Vec3{float32(i % 100 * apart), float32(i / 100 * apart)}, m))
		}
		return objects
	}
	for reason, objects := range map[string][]scene.Object{
		"no faces": {{}}, "32768 vertices": many("", 8192, 2), "65536 triangles": many("", 16384, 0), "20004 solid triangles": many("collision", 5001, 2),
		"neither PNG nor JPEG": {pyramid("", mgl32.Vec3{}, &scene.Material{Image: []byte("BM")})},
	} {
		if _, err := newBench(t).try(modelID, objects...); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error for %q is %v", reason, err)
		}
	}
}

// A patch's author and its reviewers must get the same dats from it, on any CPU. A change to this digest changes theirs.
func TestTheBytesArePinned(t *testing.T) {
	b := newBench(t)
	tilt := exact.Turn(exact.Normalize(mgl32.Vec3{1, 2, 3}), 40)
	var objects []scene.Object
	for i, m := range []*scene.Material{plain(), textured(200, 90, scene.Blended), textured(3, 255, scene.Opaque), plain()} {
		o := pyramid("", mgl32.Vec3{float32(i) / 7}, m)
		for j := range o.Triangles {
			for k, c := range o.Triangles[j].Corners {
				o.Triangles[j].Corners[k].Position = exact.Rotate(tilt, c.Position)
			}
		}
		objects = append(objects, o)
	}
	b.put(setupID, objects...)
	puts, _ := b.records.Changes(dat.Portal)
	if got := fmt.Sprintf("%016x", xxh3.HashString(fmt.Sprint(puts))); got != "da302dfd89dab95d" {
		t.Errorf("the digest is %s", got)
	}
}

// Any triangles become a model that decodes, and that they then leave as it is.
func FuzzImport(f *testing.F) {
	f.Add([]byte{0, 0, 0, 0, 9, 0, 9, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 9, 0, 9, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9})
	f.Fuzz(func(t *testing.T, coordinates []byte) {
		o, m := scene.Object{Names: []string{"part 0"}}, plain()
		for ; len(coordinates) >= 9; coordinates = coordinates[9:] {
			triangle := scene.Triangle{Material: m}
			for i, v := range coordinates[:9] {
				triangle.Corners[i/3].Position[i%3] = float32(v) / 3
				triangle.Corners[i/3].Normal = mgl32.Vec3{0, 0, 1}
			}
			o.Triangles = append(o.Triangles, triangle)
		}
		if o.Triangles == nil {
			return
		}
		b := newBench(t)
		b.put(modelID, o)
		if b.put(modelID, o) {
			t.Error("its own shape changes it")
		}
	})
}
