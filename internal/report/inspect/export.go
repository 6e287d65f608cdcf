package inspect

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/glb"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/internal/report/atlas"
)

// terrainCellPixels gives a landblock's terrain a picture of 1024 pixels a side.
const terrainCellPixels = 128

// Export writes each landblock as a GLB file named after it, and prints the names. The files are measured from the
// south-west corner of the first landblock, so that they line up when imported together.
func Export(ctx context.Context, c *cache.Cache, blocks []space.Landblock, dir string, to userfile.Output, p Printer) error {
	painter, err := atlas.New(c, terrainCellPixels)
	if err != nil {
		return err
	}
	var skipped []error
	for _, block := range blocks {
		b, err := ReadLandblock(c, block)
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if b == nil {
			skipped = append(skipped, absentBlock(c, block))
			continue
		}
		e := exporter{cache: c, meshes: map[string]glb.MeshID{}, materials: map[materialKey]material{}, images: map[space.ID]glb.ImageID{}}
		e.landblock(block, b, painter, space.Offset(blocks[0], block))
		file, err := e.Bytes()
		if e.err != nil {
			return e.err
		} else if err != nil {
			return fmt.Errorf("landblock %v cannot be exported: %w; see what it holds with 'acbake show'", block, err)
		}
		path := filepath.Join(dir, block.String()+".glb")
		err = to.Save(path, file)
		if errors.Is(err, userfile.ErrLeftAlone) {
			skipped = append(skipped, cli.Finding(err))
			continue
		} else if err != nil {
			return err
		}
		type line struct {
			Landblock space.Landblock
			File      string
		}
		p.line(line{block, path}, "Saved %s", path)
	}
	return errors.Join(skipped...)
}

// exporter builds one file. Its first error sticks.
type exporter struct {
	glb.Builder
	cache     *cache.Cache
	meshes    map[string]glb.MeshID
	materials map[materialKey]material
	images    map[space.ID]glb.ImageID // by surface
	err       error
}

type materialKey struct {
	surface space.ID
	clamped bool
}

type material struct {
	id    glb.MaterialID
	plain bool
}

func lookup[T any](e *exporter, id space.ID) *T {
	value, err := cache.Lookup[T](e.cache, id)
	e.err = cmp.Or(e.err, err)
	return value
}

func (e *exporter) landblock(block space.Landblock, b *Landblock, painter *atlas.Atlas, offset mgl32.Vec3) {
	root := glb.Node{Name: block.String(), Translation: offset}
	if b.HasTerrain {
		root.Children = append(root.Children, e.AddNode(glb.Node{Name: "terrain", Mesh: e.terrain(&b.Terrain, painter)}))
	}
	groups := []glb.Node{{Name: "scenery"}, {Name: "objects"}, {Name: "buildings"}, {Name: "interiors"}}
	add := func(group int, node glb.NodeID) { groups[group].Children = append(groups[group].Children, node) }
	for _, spawn := range b.Scenery.Spawns {
		add(0, e.model(spawn.Placed, spawn.Scale, false))
	}
	for _, placed := range b.Objects.Statics {
		add(1, e.model(placed, 1, false))
	}
	for _, building := range b.Objects.Buildings {
		shell, err := e.cache.HidesPlainPolygons(block, building.Model)
		e.err = cmp.Or(e.err, err)
		add(2, e.model(building.Placed, 1, shell))
	}
	textured, err := e.cache.AnyTextured(b.Interior.Surfaces)
	e.err = cmp.Or(e.err, err)
	for _, cell := range b.Interior.Cells {
		add(3, e.room(cell, cache.In(b.Interior.Surfaces, cell.Surfaces), textured))
		for _, placed := range cache.In(b.Interior.Statics, cell.Statics) {
			add(3, e.model(placed, 1, false))
		}
	}
	for _, group := range groups {
		if group.Children != nil {
			root.Children = append(root.Children, e.AddNode(group))
		}
	}
	e.AddNode(root)
}

func (e *exporter) terrain(t *cache.Terrain, painter *atlas.Atlas) glb.MeshID {
	mesh := glb.Mesh{Name: "terrain"}
	for i := range t.Heights {
		at := t.Vertex(i)
		mesh.Positions, mesh.Normals = append(mesh.Positions, at), append(mesh.Normals, t.Normals[i].Vec3())
		mesh.UVs = append(mesh.UVs, mgl32.Vec2{at[0] / space.BlockSize, 1 - at[1]/space.BlockSize})
	}
	group := glb.Group{Material: e.AddMaterial(glb.Material{Name: "terrain", Image: e.image("terrain", painter.Ground(t)), Clamped: true})}
	for cell := range t.Cells {
		for _, v := range t.Landblock.Triangles(cell/space.BlockCells, cell%space.BlockCells) {
			group.Indices = append(group.Indices, uint32(v[0]), uint32(v[1]), uint32(v[2]))
		}
	}
	mesh.Groups = []glb.Group{group}
	return e.AddMesh(mesh)
}

func (e *exporter) model(placed cache.Placed, scale float32, shell bool) glb.NodeID {
	if e.Full() {
		return 0
	}
	parts, err := e.cache.Parts(placed.Model)
	e.err = cmp.Or(e.err, err)
	node := glb.Node{Name: placed.Model.String(), Translation: placed.Origin, Rotation: placed.Orientation, Scale: mgl32.Vec3{scale, scale, scale}}
	for _, part := range parts {
		name := part.Model.String()
		if shell {
			name += " shell"
		}
		if _, known := e.meshes[name]; !known {
			model, err := e.cache.BestMesh(part.Model)
			e.err = cmp.Or(e.err, err)
			model = cmp.Or(model, new(cache.Model))
			e.meshes[name] = e.mesh(name, &model.Mesh, model.Surfaces, model.Clamped, shell)
		}
		node.Children = append(node.Children, e.AddNode(glb.Node{
			Name: name, Mesh: e.meshes[name], Translation: part.Origin, Rotation: part.Orientation, Scale: part.Scale,
		}))
	}
	return e.AddNode(node)
}

func (e *exporter) room(cell cache.Cell, surfaces []space.ID, shell bool) glb.NodeID {
	name := fmt.Sprintf("%v/%d %v", cell.Environment, cell.Shape, surfaces)
	if _, known := e.meshes[name]; !known && !e.Full() {
		environment := cmp.Or(lookup[cache.Environment](e, cell.Environment), new(cache.Environment))
		shape := cmp.Or(environment.Shape(cell.Shape), new(cache.Shape))
		e.meshes[name] = e.mesh(name, &shape.Mesh, surfaces, environment.ClampedIn(cell.Shape), shell)
	}
	return e.AddNode(glb.Node{Name: cell.ID.String(), Mesh: e.meshes[name], Translation: cell.Origin, Rotation: cell.Orientation})
}

// mesh leaves out a shell's untextured polygons, which are its portals, as the game does.
func (e *exporter) mesh(name string, baked *cache.Mesh, surfaces []space.ID, clamped cache.Clamped, shell bool) glb.MeshID {
	mesh := glb.Mesh{Name: name}
	for _, v := range baked.Vertices {
		mesh.Positions, mesh.Normals, mesh.UVs = append(mesh.Positions, v.Position), append(mesh.Normals, v.Normal), append(mesh.UVs, v.UV)
	}
	for surface, batch := range baked.Drawn(surfaces) {
		m := e.material(materialKey{surface, slices.Contains(clamped, batch.Surface)})
		if !m.plain || !shell {
			mesh.Groups = append(mesh.Groups, glb.Group{Material: m.id, Indices: cache.In(baked.Indices, batch.Indices)})
		}
	}
	return e.AddMesh(mesh)
}

func (e *exporter) material(key materialKey) material {
	if known, ok := e.materials[key]; ok {
		return known
	}
	m := glb.Material{Name: key.surface.String(), Color: color.NRGBA{144, 144, 144, 255}, Clamped: key.clamped}
	surface := lookup[cache.Surface](e, key.surface)
	if surface != nil {
		m.Image = e.imageOf(key.surface, surface)
		applySurface(&m, surface)
	}
	e.materials[key] = material{e.AddMaterial(m), surface != nil && surface.Texture == 0}
	return e.materials[key]
}

// applySurface makes a material look like one of the game's surfaces, once it has its Image. A textured surface whose image
// is missing keeps the material's colour. glTF has no additive or inverse blending, and plain blending is the nearest.
func applySurface(m *glb.Material, surface *cache.Surface) {
	switch {
	case surface.Texture == 0:
		m.Color = surface.PlainColor().NRGBA()
	case m.Image != 0:
		m.Color = color.NRGBA{255, 255, 255, 255}
	}
	m.Color.A = uint8(math.Round(float64(m.Color.A) * float64(mgl32.Clamp(surface.Opacity(), 0, 1))))

	blend := surface.Blend()
	switch {
	case blend.Masked():
		m.Alpha, m.Cutoff = glb.Mask, cache.CutAlpha/255.0
	case !blend.Opaque():
		m.Alpha = glb.Blend
	}
}

// imageOf returns 0 for a surface that has no usable image.
func (e *exporter) imageOf(id space.ID, surface *cache.Surface) glb.ImageID {
	if known, ok := e.images[id]; ok {
		return known
	}
	picture, err := e.cache.Picture(surface)
	e.err = cmp.Or(e.err, err)
	if picture != nil {
		e.images[id] = e.image(surface.Texture.String(), picture)
	}
	return e.images[id]
}

func (e *exporter) image(name string, picture image.Image) glb.ImageID {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&file, picture)
	e.err = cmp.Or(e.err, err)
	return e.AddImage(name, file.Bytes())
}
