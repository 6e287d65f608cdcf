package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The limits of an OBJ file's materials.
const (
	maxLibraries  = 64
	maxImageBytes = 512 << 20 // of all the images together
)

type objMaterial struct {
	*Material
	uv                   uvTransform
	imagePath, alphaPath string
}

// library is the materials of an OBJ file.
type library struct {
	defined, used map[string]*objMaterial
	libraries     int
	files         []string // all that are named
	imageBytes    int64
}

func newLibrary() library {
	return library{defined: map[string]*objMaterial{}, used: map[string]*objMaterial{}}
}

// locate finds a file that another names. Exporters often write a path of the author's own machine, so a file of the
// same name beside the other stands in for it.
func locate(from, name string) (path string, found bool) {
	dir, name := filepath.Dir(from), filepath.FromSlash(strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/"))
	candidates := []string{filepath.Join(dir, name), filepath.Join(dir, filepath.Base(name))}
	if filepath.IsAbs(name) {
		candidates = []string{candidates[1], name}
	}
	for _, path := range candidates {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, true
		}
	}
	return candidates[0], false
}

// read reads what a mtllib line names: one file with spaces in its name, as Blender writes it, or several.
func (l *library) read(objPath, names string) error {
	files := []string{names}
	if _, found := locate(objPath, names); !found && strings.Count(strings.ToLower(names), ".mtl") > 1 {
		files = strings.Fields(names)
	}
	for _, name := range files {
		path, found := locate(objPath, name)
		l.libraries++
		switch {
		case !found:
			return fmt.Errorf("its materials, %s, are missing; put that file there, or export it without materials", path)
		case l.libraries > maxLibraries:
			return fmt.Errorf("it names more than %d files of materials; export it again", maxLibraries)
		case slices.Contains(l.files, path):
			continue
		}
		l.files = append(l.files, path)
		if err := l.readFile(path); err != nil {
			return err
		}
	}
	return nil
}

func (l *library) readFile(path string) error {
	m := &objMaterial{Material: defaultMaterial()}
	return eachStatement(path, func(keyword, rest string) (err error) {
		var v vector
		switch keyword {
		case "newmtl":
			m = &objMaterial{Material: defaultMaterial()}
			m.Name, l.defined[rest] = rest, m
		case "kd":
			v, err = parseNumbers(rest, 3)
			alpha := m.Color.A
			m.Color = fromLinear(v[0], v[1], v[2], 1)
			m.Color.A = alpha
		case "ke":
			v, err = parseNumbers(rest, 1)
			m.Luminosity = float32(max(0, min(1, slices.Max(v[:]))))
		case "d":
			v, err = parseNumbers(rest, 1)
			m.Color.A = fromLinear(0, 0, 0, v[0]).A
		case "map_kd":
			m.imagePath, m.uv, m.Clamped = l.parseMap(path, rest)
		case "map_d":
			m.alphaPath, _, _ = l.parseMap(path, rest)
		case "bump", "disp", "norm", "refl", "decal", "map_bump", "map_ka", "map_ke", "map_ks", "map_ns", "map_pr", "map_pm", "map_ps", "map_refl":
			l.parseMap(path, rest) // the game has no use for them, but their files belong to the model
		}
		return err
	})
}

// parseMap reads options and then a file's name, which may have spaces.
func (l *library) parseMap(mtlPath, text string) (path string, uv uvTransform, clamped bool) {
	for strings.HasPrefix(text, "-") {
		var option, first string
		option, text = cutWord(text)
		first, text = cutWord(text)
		numbers := []string{first}
		for word, rest := cutWord(text); len(numbers) < 3 && rest != ""; word, rest = cutWord(text) {
			if _, err := strconv.ParseFloat(word, 64); err != nil {
				break
			}
			numbers, text = append(numbers, word), rest
		}
		v, err := parseNumbers(strings.Join(numbers, " "), 2)
		switch {
		case option == "-s" && err == nil:
			uv.Scale = &[2]float64{v[0], v[1]}
		case option == "-o" && err == nil:
			uv.Offset = [2]float64{v[0], v[1]}
		case option == "-clamp":
			clamped = first == "on"
		}
	}
	path, _ = locate(mtlPath, text)
	l.files = append(l.files, path)
	return path, uv, clamped
}

// use returns a material with its image read.
func (l *library) use(name string, warn Warn) (*objMaterial, error) {
	if m := l.used[name]; m != nil {
		return m, nil
	}
	m := l.defined[name]
	if m == nil {
		m = &objMaterial{Material: defaultMaterial()}
		m.Name = name
		if !slices.Contains([]string{"", "(null)", "None"}, name) { // Blender's words for no material
			warn("material %q is in no .mtl file that was named before it, and is grey", name)
		}
	}
	l.used[name] = m
	if m.Color.A < 255 || m.alphaPath != "" {
		m.Blending = Blended
	}
	if m.alphaPath != "" && m.alphaPath != m.imagePath {
		warn("material %q: its alpha map is left out; put the alpha into the colour's own image", name)
	}
	if m.imagePath == "" {
		return m, nil
	}
	// Blender uses the image instead of the colour, and some of its versions write both.
	m.Color.R, m.Color.G, m.Color.B, m.ImageName = 255, 255, 255, m.imagePath
	var err error
	if m.Image, err = l.readImage(m.imagePath); err != nil {
		return nil, fmt.Errorf("material %q: %w", name, err)
	}
	return m, nil
}

func (l *library) readImage(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("its image %s is missing; put it there, or export with Path Mode set to Copy", path)
	}
	if err != nil {
		return nil, err
	}
	l.imageBytes += info.Size()
	if l.imageBytes > maxImageBytes {
		return nil, fmt.Errorf("the images are larger than %d MiB together; make them smaller", maxImageBytes>>20)
	}
	return os.ReadFile(path)
}
