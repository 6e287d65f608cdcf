package scene

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// quadJSON is a unit square that faces +Z, with interleaved positions and normals, under two nodes.
const quadJSON = `{"scenes": [{"nodes": [0]}],
"nodes": [{"name": "outer", "children": [1], "translation": [10, 20, 30], "rotation": [0, 0.70710678, 0, 0.70710678]},
	{"name": "inner", "mesh": 0, "scale": [2, 3, 1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0, "mode": 4}]}],
"materials": [{"name": "stone", "doubleSided": true, "alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.21586, 0, 0.5],
	"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [4, 1]}}}}}],
"textures": [{"source": 0}], "images": [{"bufferView": 2}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
	{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC3"},
	{"bufferView": 1, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"},
	{"bufferView": 1, "byteOffset": 8, "componentType": 5121, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"byteLength": 96, "byteStride": 24}, {"byteOffset": 96, "byteLength": 14}, {"byteOffset": 110, "byteLength": 2}]}`

// quadGLB returns the square's file, with each old text replaced by the one after it.
func quadGLB(replacements ...string) []byte {
	text := strings.NewReplacer(replacements...).Replace(quadJSON)
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1})
	data = append(data, 0, 255, 255, 255, 255, 0, 0, 0, 0, 1, 2, 0, 2, 3, 'i', 'm')
	size := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), size(2), size(28+len(text)+len(data)), size(len(text)), []byte("JSON"+text), size(len(data)), []byte("BIN\x00"), data)
}

// areaOf points the way that a triangle faces.
func areaOf(t Triangle) mgl32.Vec3 {
	c := t.Corners
	return c[1].Position.Sub(c[0].Position).Cross(c[2].Position.Sub(c[0].Position)).Mul(0.5)
}

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func TestGLBIsTransformedIntoTheGamesAxes(t *testing.T) {
	objects, err := ReadGLB(quadGLB(), t.Errorf)
	if err != nil {
		t.Fatal(err)
	}
	if got := objects[0].Names; !slices.Equal(got, []string{"inner", "outer"}) {
		t.Errorf("the names are %v", got)
	}
	// The corner (1, 1, 0) is scaled to (2, 3, 0), turned to (0, 3, -2) and moved to (10, 23, 28).
	switch c := objects[0].Triangles[0].Corners[2]; {
	case !near(c.Position, mgl32.Vec3{10, -28, 23}):
		t.Errorf("the corner is at %v", c.Position)
	case !near(c.Normal, mgl32.Vec3{1, 0, 0}):
		t.Errorf("its normal is %v", c.Normal)
	case c.UV != mgl32.Vec2{4.5, 0}:
		t.Errorf("its UV is %v", c.UV)
	}
	want := Material{Name: "stone", Color: color.NRGBA{255, 128, 0, 255}, Image: []byte("im"), Blending: Cutout, Cutoff: 128, TwoSided: true}
	if got := *objects[0].Triangles[0].Material; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the material is %+v, want %+v", got, want)
	}
}

func TestGLBFacesKeepFacingTheWayOfTheirNormals(t *testing.T) {
	for name, file := range map[string][]byte{
		"mirrored": quadGLB("[2, 3, 1]", "[-2, 3, 1]"),
		"a matrix": quadGLB(`"scale": [2, 3, 1]`, `"matrix": [2, 0, 0, 0, 0, 3, 0, 0, 5, 0, -1, 0, 7, 8, 9, 1]`),
		"a fan":    quadGLB(`"indices": 3, `, "", `"mode": 4`, `"mode": 6`),
		"flat":     quadGLB(`"NORMAL": 1, `, ""),
	} {
		objects, err := ReadGLB(file, t.Errorf)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := len(objects[0].Triangles); got != 2 {
			t.Errorf("%s: it has %d triangles", name, got)
		}
		for _, triangle := range objects[0].Triangles {
			if area, normal := areaOf(triangle), triangle.Corners[0].Normal; !near(area, normal.Mul(3)) {
				t.Errorf("%s: the area is %v, and the normal %v", name, area, normal)
			}
		}
	}
}

func TestGLBRefusalsGiveTheReason(t *testing.T) {
	for reason, file := range map[string][]byte{
		"not binary glTF":         []byte(quadJSON),
		"cut short":               quadGLB()[:500],
		"KHR_draco":               quadGLB(`{"scenes"`, `{"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`),
		"two parents":             quadGLB(`"children": [1]`, `"children": [0]`),
		"outside its buffer view": quadGLB(`"count": 6`, `"count": 4000000000000`),
		"outside the file":        quadGLB(`"byteLength": 96`, `"byteLength": 9223372036854775807`),
		"names vertex 255":        quadGLB(`"byteOffset": 8`, `"byteOffset": 0`),
		"names material 7":        quadGLB(`"material": 0`, `"material": 7`),
		`"stone.png" is not in`:   quadGLB(`{"bufferView": 2}`, `{"uri": "stone.png"}`),
		"from its origin":         quadGLB("[10, 20, 30]", "[1e30, 0, 0]"),
	} {
		if _, err := ReadGLB(file, t.Errorf); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error for %q is %v", reason, err)
		}
	}
}

// hookOBJ is an L of area 3 that faces up, whose first corner cannot see all the others, and a triangle.
const hookOBJ = `# Blender
mtllib my hook.mtl
o Hook#1
v 2 0 -1
v 1 0 -1
v 1 0 -2
v 0 0 -2
v 0 0 0 1 1 1
v 2 0 \
  0 # a comment
vt 0.25 0.75
vn 0 1 0
usemtl old brick
s 0
f 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1 6/1/1
o Pane
usemtl glass
f -2 -1//1 -6/-1
`

const hookMTL = `newmtl old brick
Kd 0.8 0.8 0.8
map_Kd -s 2 1 1 -clamp on C:\Users\me\old brick.png
map_Bump -bm 1.0 bumps.png
newmtl glass
d 0.5
Kd 1 0.21586 0
`

func writeOBJ(t testing.TB, obj, mtl string) string {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.obj": obj, "my hook.mtl": mtl, "old brick.png": "im"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "a.obj")
}

func TestOBJAsItIsWrittenAndSaved(t *testing.T) {
	asNotepad := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, save := range []func(string) string{strings.Clone, asNotepad, strings.NewReplacer("\n", "\r").Replace} {
		path := writeOBJ(t, save(hookOBJ), save(hookMTL))
		objects, err := ReadOBJ(path, t.Errorf)
		if err != nil {
			t.Fatal(err)
		}
		var area float32
		for _, triangle := range objects[0].Triangles {
			area += exact.Abs(areaOf(triangle)[2])
		}
		brick, glass := objects[0].Triangles[0], objects[1].Triangles[0]
		switch {
		case area != 3:
			t.Errorf("the hook's triangles cover %v", area)
		case objects[0].Names[0] != "Hook#1":
			t.Errorf("its names are %v", objects[0].Names)
		case brick.Corners[0].UV != mgl32.Vec2{0.5, 0.25}:
			t.Errorf("its UV is %v", brick.Corners[0].UV)
		case string(brick.Material.Image) != "im", !brick.Material.Clamped, brick.Material.Color.R != 255:
			t.Errorf("its material is %+v", brick.Material)
		case glass.Material.Color != color.NRGBA{255, 128, 0, 128}:
			t.Errorf("the glass is %v", glass.Material.Color)
		case glass.Corners[2].Position != mgl32.Vec3{2, 1, 0}:
			t.Errorf("its last corner is at %v", glass.Corners[2].Position)
		case glass.Corners[0].Normal != mgl32.Vec3{0, 0, 1}:
			t.Errorf("its normal is %v", glass.Corners[0].Normal)
		}
		if files := FilesOfOBJ(path); len(files) != 3 {
			t.Errorf("its files are %v", files)
		}
	}
}

func TestOBJRefusalsGiveTheLine(t *testing.T) {
	for reason, change := range map[string][2]string{
		`a.obj, line 4: "2,0" is not a number`:  {"v 2 0 -1", "v 2,0 0 -1"},
		`line 18: "-7" names none of the 6`:     {"f -2", "f -7"},
		"line 2: its materials":                 {"my hook", "other"},
		"new brick.png is missing":              {"old brick.png", "new brick.png"},
		"my hook.mtl, line 6: \"NaN\" is not a": {"d 0.5", "d NaN"},
		"a face has 2 corners":                  {"f -2", "f"},
	} {
		replace := strings.NewReplacer(change[:]...).Replace
		if _, err := ReadOBJ(writeOBJ(t, replace(hookOBJ), replace(hookMTL)), t.Errorf); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error for %q is %v", reason, err)
		}
	}
}

func wantUsable(t *testing.T, objects []Object) {
	for _, o := range objects {
		for _, triangle := range o.Triangles {
			if slices.ContainsFunc(triangle.Corners[:], func(c record.TriangleVertex) bool {
				return !exact.Sane(slices.Concat(c.Position[:], c.Normal[:], c.UV[:])...)
			}) {
				t.Fatalf("a triangle is %v", triangle.Corners)
			}
		}
	}
}

func FuzzGLB(f *testing.F) {
	f.Add(quadGLB())
	f.Fuzz(func(t *testing.T, file []byte) {
		objects, _ := ReadGLB(file, func(string, ...any) {})
		wantUsable(t, objects)
	})
}

func FuzzOBJ(f *testing.F) {
	f.Add(hookOBJ, hookMTL)
	f.Fuzz(func(t *testing.T, obj, mtl string) {
		objects, _ := ReadOBJ(writeOBJ(t, obj, mtl), func(string, ...any) {})
		wantUsable(t, objects)
	})
}
