// Package glb builds binary glTF 2.0 files.
//
// It takes the game's coordinates, with Z up, and writes glTF's, with Y up and north along -Z. Whatever it is given,
// the file is valid: what glTF forbids is repaired or left out.
package glb

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/color"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Handles name what was added to a Builder. The zero of each means none.
type (
	// ImageID names an image.
	ImageID int
	// MaterialID names a material.
	MaterialID int
	// MeshID names a mesh.
	MeshID int
	// NodeID names a node.
	NodeID int
)

// Alpha says how a material treats transparency.
type Alpha uint8

// The treatments of transparency.
const (
	Opaque Alpha = iota
	Mask
	Blend
)

// Material is a colour, or an image multiplied by a colour.
type Material struct {
	Name        string
	Color       color.NRGBA // in sRGB; with an Image, the zero value stands for white
	Image       ImageID
	Alpha       Alpha
	Cutoff      float32 // for Mask; 0 stands for one half
	DoubleSided bool
	Clamped     bool // the image does not repeat
}

// Node places a mesh or other nodes. A node that is nobody's child stands in the scene.
type Node struct {
	Name        string
	Mesh        MeshID // several nodes may share one
	Translation mgl32.Vec3
	Rotation    mgl32.Quat // the zero value turns nothing
	Scale       mgl32.Vec3 // the zero value scales nothing
	Children    []NodeID   // a node keeps its first parent
}

type object = map[string]any

// Builder collects one file. The zero value is ready to use.
type Builder struct {
	buffer                     []byte
	views, accessors           []object
	images, samplers, textures []object
	materials                  []object
	meshes, nodes              []object
	textured, hasParent        []bool // by material and by node
}

// The limits of one file. Instances multiply, so a few small records could otherwise fill any memory.
const (
	maxObjects = 500_000 // nodes, images and arrays
	maxBuffer  = 1 << 30
)

// Full reports whether the file has passed its limits. From then on nothing is added, and Bytes fails.
func (b *Builder) Full() bool {
	return len(b.nodes)+len(b.views) > maxObjects || len(b.buffer) > maxBuffer
}

// AddImage adds a PNG file.
func (b *Builder) AddImage(name string, pngFile []byte) ImageID {
	if _, err := png.DecodeConfig(bytes.NewReader(pngFile)); err != nil || b.Full() {
		return 0
	}
	b.images = append(b.images, object{"name": name, "mimeType": "image/png", "bufferView": b.addView(pngFile, 0)})
	return ImageID(len(b.images))
}

// AddMaterial adds a matt material.
func (b *Builder) AddMaterial(m Material) MaterialID {
	surface, textured := object{"metallicFactor": 0}, within(m.Image, b.images)
	if textured {
		surface["baseColorTexture"] = object{"index": b.addTexture(m.Image, m.Clamped)}
	}
	if c := m.Color; !textured || c != (color.NRGBA{}) {
		surface["baseColorFactor"] = []float32{linear(c.R), linear(c.G), linear(c.B), float32(c.A) / 255}
	}
	out := object{"name": m.Name, "pbrMetallicRoughness": surface, "doubleSided": m.DoubleSided}
	switch m.Alpha {
	case Mask:
		out["alphaMode"] = "MASK"
		if m.Cutoff > 0 && m.Cutoff <= 1 {
			out["alphaCutoff"] = m.Cutoff
		}
	case Blend:
		out["alphaMode"] = "BLEND"
	}
	b.materials, b.textured = append(b.materials, out), append(b.textured, textured)
	return MaterialID(len(b.materials))
}

func (b *Builder) addTexture(image ImageID, clamped bool) int {
	const clampToEdge = 33071
	texture := object{"source": image - 1}
	if clamped {
		b.samplers = []object{{"wrapS": clampToEdge, "wrapT": clampToEdge}}
		texture["sampler"] = 0
	}
	b.textures = append(b.textures, texture)
	return len(b.textures) - 1
}

// linear undoes sRGB's curve, since glTF's colour factors are linear.
func linear(channel uint8) float32 {
	c := float64(channel) / 255
	if c <= 0.04045 {
		return float32(c / 12.92)
	}
	return min(1, float32(math.Pow((c+0.055)/1.055, 2.4)))
}

// AddNode adds a node, after its children.
func (b *Builder) AddNode(n Node) NodeID {
	if b.Full() {
		return 0
	}
	out := object{"name": n.Name}
	if within(n.Mesh, b.meshes) {
		out["mesh"] = n.Mesh - 1
	}
	if n.Translation != (mgl32.Vec3{}) && exact.Finite(n.Translation[:]...) {
		out["translation"] = yUp(n.Translation)
	}
	if n.Scale != (mgl32.Vec3{}) && exact.Finite(n.Scale[:]...) {
		out["scale"] = mgl32.Vec3{n.Scale[0], n.Scale[2], n.Scale[1]}
	}
	if rotation := yUp(n.Rotation.V).Vec4(n.Rotation.W); normalise(rotation[:]) {
		out["rotation"] = rotation
	}
	var children []NodeID
	for _, child := range n.Children {
		if within(child, b.nodes) && !b.hasParent[child-1] {
			children, b.hasParent[child-1] = append(children, child-1), true
		}
	}
	setList(out, "children", children)
	b.nodes, b.hasParent = append(b.nodes, out), append(b.hasParent, false)
	return NodeID(len(b.nodes))
}

// Bytes returns the file.
func (b *Builder) Bytes() ([]byte, error) {
	if b.Full() {
		return nil, fmt.Errorf("it needs more than the %d nodes and arrays or the %d MiB that a GLB file may have", maxObjects, maxBuffer>>20)
	}
	var roots []int
	for i, isChild := range b.hasParent {
		if !isChild {
			roots = append(roots, i)
		}
	}
	scene := object{}
	setList(scene, "nodes", roots)
	document := object{"asset": object{"version": "2.0", "generator": "derethkit"}, "scene": 0, "scenes": []object{scene}}
	for key, list := range map[string][]object{
		"bufferViews": b.views, "accessors": b.accessors, "images": b.images, "samplers": b.samplers,
		"textures": b.textures, "materials": b.materials, "meshes": b.meshes, "nodes": b.nodes,
	} {
		setList(document, key, list)
	}
	if len(b.buffer) > 0 {
		document["buffers"] = []object{{"byteLength": len(b.buffer)}}
	}
	text, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	file := appendChunk([]byte("glTF\x02\x00\x00\x00size"), "JSON", pad(text, ' '))
	if len(b.buffer) > 0 {
		file = appendChunk(file, "BIN\x00", b.buffer)
	}
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	return file, nil
}

func appendChunk(file []byte, name string, content []byte) []byte {
	return append(append(binary.LittleEndian.AppendUint32(file, uint32(len(content))), name...), content...)
}

func (b *Builder) addView(content []byte, target int) int {
	view := object{"buffer": 0, "byteOffset": len(b.buffer), "byteLength": len(content)}
	if target != 0 {
		view["target"] = target
	}
	b.buffer, b.views = pad(append(b.buffer, content...), 0), append(b.views, view)
	return len(b.views) - 1
}

func pad(data []byte, fill byte) []byte {
	return append(data, bytes.Repeat([]byte{fill}, -len(data)&3)...)
}

// setList leaves an empty list out, as glTF demands.
func setList[T any](o object, key string, list []T) {
	if len(list) > 0 {
		o[key] = list
	}
}

func within[ID ~int](id ID, list []object) bool { return id >= 1 && int(id) <= len(list) }

func yUp(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], v[2], 0 - v[1]} }

// normalise scales a vector to length 1, and reports whether it could.
func normalise(v []float32) bool {
	var sum float64
	for _, x := range v {
		sum += float64(x) * float64(x)
	}
	if sum == 0 || !exact.Finite(v...) {
		return false
	}
	for i := range v {
		v[i] = float32(float64(v[i]) / math.Sqrt(sum))
	}
	return true
}
