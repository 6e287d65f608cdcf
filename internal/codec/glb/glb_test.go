package glb

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type document struct {
	Scenes []struct{ Nodes []int }
	Nodes  []struct {
		Mesh                         *int
		Children                     []int
		Translation, Rotation, Scale []float32
	}
	Meshes []struct {
		Primitives []struct {
			Attributes map[string]int
			Indices    int
		}
	}
	Accessors []struct {
		BufferView, Count int
		Min, Max          []float32
	}
	BufferViews []struct{ ByteOffset int }
}

func unpack(t *testing.T, b *Builder) (d document, buffer []byte) {
	t.Helper()
	file, err := b.Bytes()
	switch {
	case err != nil:
		t.Fatal(err)
	case string(file[:4]) != "glTF":
		t.Fatal("the file does not start with glTF")
	case int(binary.LittleEndian.Uint32(file[8:])) != len(file):
		t.Fatalf("the header's length is not the file's %v", len(file))
	case len(file)%4 != 0:
		t.Fatalf("the length %v is not a multiple of 4", len(file))
	}
	end := 20 + int(binary.LittleEndian.Uint32(file[12:]))
	if err := json.Unmarshal(file[20:end], &d); err != nil || bytes.Contains(file[:end], []byte("[]")) {
		t.Fatalf("bad JSON: %s (%v)", file[20:end], err)
	}
	return d, file[min(end+8, len(file)):]
}

func TestZUpBecomesYUpAndOddInputIsRepaired(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	var b Builder
	nan := float32(math.NaN())
	material := b.AddMaterial(Material{Image: b.AddImage("dot", picture.Bytes()), Alpha: Mask})
	mesh := b.AddMesh(Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 2, 3}, {nan, 0, 0}}, Normals: []mgl32.Vec3{{0, 5, 0}, {}, {}, {nan}},
		Groups: []Group{{material, []uint32{0, 1, 2, 0, 1, 3, 0, 1, 9, 0}}, {}},
	})
	child := b.AddNode(Node{Mesh: mesh, Translation: mgl32.Vec3{1, 2, 3}, Rotation: mgl32.Quat{V: mgl32.Vec3{0, 0, 7}}, Scale: mgl32.Vec3{1, 2, 3}})
	b.AddNode(Node{Mesh: mesh, Children: []NodeID{child, child, 99}, Translation: mgl32.Vec3{nan}})

	d, buffer := unpack(t, &b)
	primitive := d.Meshes[0].Primitives[0]
	positions := d.Accessors[primitive.Attributes["POSITION"]]
	var normals [6]float32
	_, err := binary.Decode(buffer[d.BufferViews[d.Accessors[primitive.Attributes["NORMAL"]].BufferView].ByteOffset:], binary.LittleEndian, &normals)
	got := fmt.Sprint(d.Scenes, d.Nodes[1].Children, d.Nodes[0].Translation, d.Nodes[0].Rotation, d.Nodes[0].Scale, positions.Min, positions.Max,
		normals, d.Accessors[primitive.Indices].Count, len(primitive.Attributes), len(d.Meshes[0].Primitives), err)
	if want := "[{[1]}] [0] [1 3 -2] [0 1 0 0] [1 3 2] [0 0 -2] [1 3 0] [0 0 -1 0 1 0] 3 3 1 <nil>"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhatIsEmptyIsLeftOut(t *testing.T) {
	var b Builder
	b.AddNode(Node{Mesh: b.AddMesh(Mesh{Groups: []Group{{Indices: []uint32{0, 1, 2}}}})})
	switch d, buffer := unpack(t, &b); {
	case d.Nodes[0].Mesh != nil:
		t.Error("the node has a mesh")
	case len(buffer) != 0:
		t.Errorf("the buffer has %v bytes", len(buffer))
	case b.AddImage("text", []byte("no PNG")) != 0:
		t.Error("an image that is not a PNG was added")
	}
}

func TestAFullFileTakesNothingMoreAndFails(t *testing.T) {
	b := Builder{nodes: make([]object, maxObjects)}
	switch {
	case b.AddNode(Node{}) == 0:
		t.Error("a node within the limit was refused")
	case b.AddNode(Node{}) != 0:
		t.Error("a node beyond the limit was added")
	}
	if _, err := b.Bytes(); err == nil {
		t.Error("a file was made")
	}
}
