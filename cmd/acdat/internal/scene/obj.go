package scene

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
)

type objReader struct {
	collector
	library
	path                    string
	warn                    Warn
	positions, normals, uvs []vector
	objectName              string
	material                *objMaterial
	skipped                 bool // points, lines or curves
}

// ReadOBJ returns the objects of a Wavefront file, with the materials and images that it names.
func ReadOBJ(path string, warn Warn) ([]Object, error) {
	r := objReader{path: path, warn: warn, library: newLibrary(), material: &objMaterial{Material: defaultMaterial()}}
	r.objects = []Object{{}}
	if err := eachStatement(path, r.statement); err != nil {
		return nil, err
	}
	if r.skipped {
		warn("its loose points, lines and curves are left out")
	}
	return r.objects, nil
}

// FilesOfOBJ lists the material files and images that a Wavefront file names, as far as they can be read.
func FilesOfOBJ(path string) []string {
	l := newLibrary()
	_ = eachStatement(path, func(keyword, rest string) error { // ReadOBJ reports the faults
		if keyword == "mtllib" {
			return l.read(path, rest)
		}
		return nil
	})
	return l.files
}

func (r *objReader) statement(keyword, rest string) (err error) {
	switch keyword {
	case "v":
		r.positions, err = appendNumbers(r.positions, rest, 3)
	case "vn":
		r.normals, err = appendNumbers(r.normals, rest, 3)
	case "vt":
		r.uvs, err = appendNumbers(r.uvs, rest, 1)
	case "f":
		err = r.face(values(rest))
	case "o":
		r.objectName = rest
		r.startObject(rest)
	case "g":
		r.startObject(rest, r.objectName)
	case "mtllib":
		err = r.read(r.path, rest)
	case "usemtl":
		r.material, err = r.use(rest, r.warn)
	case "p", "l", "curv", "surf":
		r.skipped = true
	}
	return err
}

func appendNumbers(list []vector, text string, least int) ([]vector, error) {
	v, err := parseNumbers(text, least)
	return append(list, v), err
}

func (r *objReader) startObject(names ...string) {
	if last := len(r.objects) - 1; len(r.objects[last].Triangles) == 0 {
		r.objects = r.objects[:last]
	}
	r.objects = append(r.objects, Object{Names: names})
}

func (r *objReader) face(words []string) error {
	if len(words) < 3 || len(words) > maxCorners {
		return fmt.Errorf("a face has %d corners, and may have 3 to %d; export it with triangulated faces", len(words), maxCorners)
	}
	corners := make([]record.TriangleVertex, len(words))
	for i, word := range words {
		var err error
		if corners[i], err = r.corner(word); err != nil {
			return err
		}
	}
	for _, triangle := range triangulate(corners) {
		if err := r.add(triangle, r.material.Material); err != nil {
			return err
		}
	}
	return nil
}

// corner reads POSITION, POSITION/UV, POSITION//NORMAL or POSITION/UV/NORMAL.
func (r *objReader) corner(word string) (c record.TriangleVertex, err error) {
	indices := strings.SplitN(word, "/", 3)
	var found [3]vector
	for i, list := range [][]vector{r.positions, r.uvs, r.normals}[:len(indices)] {
		if i > 0 && indices[i] == "" {
			continue
		}
		n, err := strconv.Atoi(indices[i])
		if n < 0 { // counted back from the last
			n += len(list) + 1
		}
		if err != nil || n < 1 || n > len(list) {
			return c, fmt.Errorf("%.20q names none of the %d %s before it; export the file again",
				word, len(list), [...]string{"vertices", "UVs", "normals"}[i])
		}
		found[i] = list[n-1]
	}
	c = record.TriangleVertex{Position: found[0].vec3(), Normal: found[2].vec3(), UV: r.material.uv.apply(found[1][0], found[1][1])}
	c.UV[1] = 1 - c.UV[1] // the file counts from the image's bottom
	return c, nil
}
