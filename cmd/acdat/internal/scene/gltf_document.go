package scene

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

// document is the parts of glTF 2.0 that are read.
type document struct {
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []node
	Meshes             []mesh
	Materials          []gltfMaterial
	Textures           []struct{ Source, Sampler *int }
	Images             []gltfImage
	Samplers           []struct{ WrapS, WrapT int }
	Accessors          []accessor
	BufferViews        []bufferView
	Animations         []struct{}

	buffer []byte
}

type node struct {
	Name        string
	Mesh        *int
	Children    []int
	Matrix      *[16]float64
	Translation [3]float64
	Rotation    [4]float64 // W last
	Scale       *[3]float64
}

type mesh struct{ Primitives []primitive }

type primitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
}

type gltfImage struct {
	Name, URI  string
	BufferView *int
}

type accessor struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             string
	Sparse                           *struct{}
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride int }

// maxJSON bounds the memory that a document takes once it is decoded.
const maxJSON = 8 << 20

func parseGLB(file []byte) (*document, error) {
	const fileHeader, chunkHeader = 12, 8
	if len(file) < fileHeader || !bytes.HasPrefix(file, []byte("glTF\x02\x00\x00\x00")) {
		return nil, errors.New("it is not binary glTF 2.0; export it as glTF Binary (.glb)")
	}
	chunks := map[string][]byte{}
	for rest := file[fileHeader:]; len(rest) >= chunkHeader && len(chunks) < 2; {
		size, name := binary.LittleEndian.Uint32(rest), string(rest[4:chunkHeader])
		rest = rest[chunkHeader:]
		if uint64(size) > uint64(len(rest)) {
			return nil, errors.New("it is cut short; export it again")
		}
		chunks[name], rest = rest[:size], rest[size:]
	}
	if len(chunks["JSON"]) > maxJSON {
		return nil, fmt.Errorf("its description of the scene is longer than %d MiB; export fewer objects", maxJSON>>20)
	}
	d := &document{buffer: chunks["BIN\x00"]}
	if err := json.Unmarshal(chunks["JSON"], d); err != nil {
		return nil, damaged("%w", err)
	}
	return d, nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged: "+format+"; export it again", args...)
}

// item returns the element that an index in the file names.
func item[T any](list []T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, damaged("it names %s %d, and has %d", what, index, len(list))
	}
	return &list[index], nil
}

func (d *document) view(index int) (data []byte, stride int, err error) {
	v, err := item(d.BufferViews, index, "buffer view")
	switch {
	case err != nil:
		return nil, 0, err
	case v.Buffer != 0 || d.buffer == nil:
		return nil, 0, errors.New("some of its data is in another file; export it as glTF Binary (.glb)")
	case v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteOffset > len(d.buffer)-v.ByteLength:
		return nil, 0, damaged("buffer view %d lies outside the file", index)
	}
	return d.buffer[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

// OpenGL's numbers for the types of components, which glTF borrows.
const (
	glByte          = 5120
	glUnsignedByte  = 5121
	glShort         = 5122
	glUnsignedShort = 5123
	glUnsignedInt   = 5125
	glFloat         = 5126
)

var (
	componentSizes  = map[int]int{glByte: 1, glUnsignedByte: 1, glShort: 2, glUnsignedShort: 2, glUnsignedInt: 4, glFloat: 4}
	componentCounts = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3}
)

// array is an accessor whose elements are all within its data.
type array struct {
	*accessor
	data         []byte
	size, stride int // of a component and of an element
}

func (d *document) array(index int, element string) (array, error) {
	a, err := item(d.Accessors, index, "accessor")
	if err != nil {
		return array{}, err
	}
	if a.Sparse != nil || a.BufferView == nil {
		return array{}, errors.New("its vertices are sparse or compressed; export it without compression")
	}
	data, stride, err := d.view(*a.BufferView)
	if err != nil {
		return array{}, err
	}
	size := componentSizes[a.ComponentType]
	length := size * componentCounts[element]
	if stride == 0 {
		stride = length
	}
	switch {
	case size == 0 || a.Type != element:
		return array{}, damaged("accessor %d is not a %s", index, element)
	case a.Count < 1 || a.ByteOffset < 0 || stride < length || a.ByteOffset > len(data)-length ||
		a.Count-1 > (len(data)-length-a.ByteOffset)/stride:
		return array{}, damaged("accessor %d lies outside its buffer view", index)
	}
	return array{a, data[a.ByteOffset:], size, stride}, nil
}

// at returns one component of an element.
func (a array) at(element, component int) float64 {
	data := a.data[element*a.stride+component*a.size:]
	var value, largest float64
	switch a.ComponentType {
	case glFloat:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	case glUnsignedInt:
		return float64(binary.LittleEndian.Uint32(data))
	case glUnsignedShort:
		value, largest = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case glShort:
		value, largest = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case glUnsignedByte:
		value, largest = float64(data[0]), math.MaxUint8
	default:
		value, largest = float64(int8(data[0])), math.MaxInt8
	}
	if a.Normalized {
		return max(-1, value/largest)
	}
	return value
}

func (a array) vector(element int) vector {
	return vector{a.at(element, 0), a.at(element, 1), a.at(element, 2)}
}
