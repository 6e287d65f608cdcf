package scene

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
)

// The limits of a GLB file's scene.
const (
	maxNesting    = 256
	maxPrimitives = 100_000 // counting each instance
)

// knownExtensions may be required by a file.
var knownExtensions = []string{"KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_unlit", "KHR_lights_punctual"}

// The modes of a primitive that have faces.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

type glbReader struct {
	*document
	collector
	warn       Warn
	warned     map[string]bool
	materials  map[int]mappedMaterial
	plain      *Material
	visited    []bool // by node
	primitives int
}

// ReadGLB returns the meshes of a binary glTF file's scene, as they stand before any animation.
func ReadGLB(file []byte, warn Warn) ([]Object, error) {
	d, err := parseGLB(file)
	if err != nil {
		return nil, err
	}
	for _, name := range d.ExtensionsRequired {
		if !slices.Contains(knownExtensions, name) {
			return nil, fmt.Errorf("it needs the extension %q; export it without compression, and with PNG or JPEG images", name)
		}
	}
	r := glbReader{
		document: d, warn: warn, warned: map[string]bool{}, materials: map[int]mappedMaterial{}, plain: defaultMaterial(),
		visited: make([]bool, len(d.Nodes)),
	}
	if len(d.Animations) > 0 {
		warn("its animations are left out")
	}
	scene, err := item(d.Scenes, d.Scene, "scene")
	if err != nil {
		return nil, err
	}
	err = r.readNodes(scene.Nodes, identity(), nil)
	return r.objects, err
}

func (r *glbReader) warnOnce(message string) {
	if !r.warned[message] {
		r.warned[message] = true
		r.warn("%s", message)
	}
}

func (r *glbReader) readNodes(indices []int, parent transform, parentNames []string) error {
	for _, index := range indices {
		n, err := item(r.Nodes, index, "node")
		if err != nil {
			return err
		}
		if r.visited[index] || len(parentNames) == maxNesting {
			return damaged("node %d has two parents, or more than %d ancestors", index, maxNesting)
		}
		r.visited[index] = true
		toWorld, names := parent.times(n.transform()), append([]string{n.Name}, parentNames...)
		if n.Mesh != nil {
			r.objects = append(r.objects, Object{Names: names})
			if err := r.readMesh(*n.Mesh, toWorld); err != nil {
				return fmt.Errorf("object %q: %w", n.Name, err)
			}
		}
		if err := r.readNodes(n.Children, toWorld, names); err != nil {
			return err
		}
	}
	return nil
}

func (r *glbReader) readMesh(index int, toWorld transform) error {
	m, err := item(r.Meshes, index, "mesh")
	if err != nil {
		return err
	}
	r.primitives += len(m.Primitives) + 1
	if r.primitives > maxPrimitives {
		return fmt.Errorf("the scene has more than %d meshes and pieces of them; export fewer objects", maxPrimitives)
	}
	for _, p := range m.Primitives {
		mode := modeTriangles
		if p.Mode != nil {
			mode = *p.Mode
		}
		if _, placed := p.Attributes["POSITION"]; !placed || mode < modeTriangles || mode > modeFan {
			r.warnOnce("its loose points and lines are left out")
			continue
		}
		if _, painted := p.Attributes["COLOR_0"]; painted {
			r.warnOnce("its vertex colours are left out, since the game has none; bake them to an image")
		}
		if err := r.readPrimitive(p, mode, toWorld); err != nil {
			return err
		}
	}
	return nil
}

func (r *glbReader) readPrimitive(p primitive, mode int, toWorld transform) error {
	material, err := r.material(p.Material)
	if err != nil {
		return err
	}
	v, err := r.readVertices(p, material, toWorld)
	if err != nil {
		return err
	}
	count, step := v.positions.Count, 1
	if p.Indices != nil {
		count = v.indices.Count
	}
	if mode == modeTriangles {
		step = 3
	}
	for first := 0; first+2 < count; first += step {
		indices := [3]int{first, first + 1, first + 2}
		if mode == modeFan {
			indices[0] = 0
		}
		if reversed := mode == modeStrip && first%2 == 1; reversed != toWorld.mirrors() {
			indices[1], indices[2] = indices[2], indices[1]
		}
		var corners [3]record.TriangleVertex
		for i, at := range indices {
			if corners[i], err = v.corner(at); err != nil {
				return err
			}
		}
		if err := r.add(corners, material.Material); err != nil {
			return err
		}
	}
	return nil
}

// vertices is the arrays of one primitive. Those that it lacks have no accessor.
type vertices struct {
	positions, normals, uvs, indices array
	toWorld, normalToWorld           transform
	uv                               uvTransform
}

func (r *glbReader) readVertices(p primitive, material mappedMaterial, toWorld transform) (v vertices, err error) {
	v = vertices{toWorld: toWorld, normalToWorld: toWorld.forNormals(), uv: material.uv}
	for _, attribute := range []struct {
		name, element string
		into          *array
	}{{"POSITION", "VEC3", &v.positions}, {"NORMAL", "VEC3", &v.normals}, {fmt.Sprint("TEXCOORD_", material.uvSet), "VEC2", &v.uvs}} {
		index, has := p.Attributes[attribute.name]
		if !has {
			continue
		}
		if *attribute.into, err = r.array(index, attribute.element); err != nil {
			return v, err
		}
		if attribute.into.Count != v.positions.Count {
			return v, damaged("it has %d of %s for %d vertices", attribute.into.Count, attribute.name, v.positions.Count)
		}
	}
	if material.Image != nil && v.uvs.accessor == nil {
		r.warnOnce(fmt.Sprintf("material %q has an image, but some of its faces have no UVs; unwrap them", material.Name))
	}
	if p.Indices != nil {
		v.indices, err = r.array(*p.Indices, "SCALAR")
	}
	return v, err
}

func (v *vertices) corner(at int) (c record.TriangleVertex, err error) {
	if v.indices.accessor != nil {
		index := v.indices.at(at, 0)
		if !(index >= 0 && index < float64(v.positions.Count)) {
			return c, damaged("it names vertex %v, and has %d", index, v.positions.Count)
		}
		at = int(index)
	}
	c.Position = v.toWorld.point(v.positions.vector(at)).vec3()
	if v.normals.accessor != nil {
		c.Normal = v.normalToWorld.direction(v.normals.vector(at)).vec3()
	}
	if v.uvs.accessor != nil {
		c.UV = v.uv.apply(v.uvs.at(at, 0), v.uvs.at(at, 1))
	}
	return c, nil
}
