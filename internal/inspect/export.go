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
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/atlas"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/cli"
	"github.com/derethkit/derethkit/internal/exact"
	"github.com/derethkit/derethkit/internal/glb"
)

// terrainCellPixels gives a landblock's terrain a picture of 1024 pixels a side.
const terrainCellPixels = 128

// Export writes each landblock as a GLB file named after it, and prints the names. The files are measured from the
// south-west corner of the first landblock, so that they line up when imported together.
func Export(ctx context.Context, c *cache.Cache, blocks []space.Landblock, dir string, p Printer) error {
	painter, err := atlas.New(c, terrainCellPixels)
	if err != nil {
		return err
	}
	var absent []error
	for _, block := range blocks {
		b, err := ReadLandblock(c, block)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		} else if b == nil {
			absent = append(absent, absentBlock(c, block))
			continue
		}
		e := exporter{cache: c, meshes: map[string]glb.MeshID{}, materials: map[space.ID]material{}, plain: map[space.ID]bool{}}
		e.landblock(block, b, painter, space.Offset(blocks[0], block))
		file, err := e.Bytes()
		if e.err != nil {
			return e.err
		} else if err != nil {
			return fmt.Errorf("landblock %v cannot be exported: %w; see what it holds with 'acbake show'", block, err)
		}
		path := filepath.Join(dir, block.String()+".glb")
		if err := cli.Save(path, file); err != nil {
			return err
		}
		type line struct {
			Landblock space.Landblock
			File      string
		}
		p.line(line{block, path}, "Saved %s", path)
	}
	return errors.Join(absent...)
}

// exporter builds one file. Its first error sticks.
type exporter struct {
	glb.Builder
	cache     *cache.Cache
	meshes    map[string]glb.MeshID
	materials map[space.ID]material
	plain     map[space.ID]bool // by model
	err       error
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
	// Untextured polygons are portals, but where nothing has a texture they are the walls, and acplay draws them.
	textured := slices.ContainsFunc(slices.Compact(slices.Sorted(slices.Values(b.Interior.Surfaces))), func(id space.ID) bool {
		surface := lookup[cache.Surface](e, id)
		return surface != nil && surface.Texture != 0
	})
	for _, building := range b.Objects.Buildings {
		add(2, e.model(building.Placed, 1, textured || !e.allPlain(building.Model)))
	}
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
		// Half a pixel in from the edges, since the picture repeats.
		const inset = 0.5 / (terrainCellPixels * space.BlockCells)
		mesh.UVs = append(mesh.UVs, mgl32.Vec2{exact.Lerp(inset, 1-inset, at[0]/space.BlockSize), exact.Lerp(1-inset, inset, at[1]/space.BlockSize)})
	}
	group := glb.Group{Material: e.AddMaterial(glb.Material{Name: "terrain", Image: e.image("terrain", painter.Ground(t))})}
	for cell := range t.Cells {
		for _, v := range t.Landblock.Triangles(cell/space.BlockCells, cell%space.BlockCells) {
			group.Indices = append(group.Indices, uint32(v[0]), uint32(v[1]), uint32(v[2]))
		}
	}
	mesh.Groups = []glb.Group{group}
	return e.AddMesh(mesh)
}

// allPlain reports whether all of a model's polygons have a plain colour.
func (e *exporter) allPlain(id space.ID) bool {
	if plain, known := e.plain[id]; known {
		return plain
	}
	parts, err := e.cache.Parts(id)
	e.err = cmp.Or(e.err, err)
	e.plain[id] = !slices.ContainsFunc(parts, func(part cache.Part) bool {
		model := cmp.Or(lookup[cache.Model](e, part.Model), new(cache.Model))
		for surface := range model.Mesh.Drawn(model.Surfaces) {
			if !e.material(surface).plain {
				return true
			}
		}
		return false
	})
	return e.plain[id]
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
			model := cmp.Or(lookup[cache.Model](e, part.Model), new(cache.Model))
			e.meshes[name] = e.mesh(name, &model.Mesh, model.Surfaces, shell)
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
		shape := cmp.Or(lookup[cache.Environment](e, cell.Environment), new(cache.Environment)).Shape(cell.Shape)
		e.meshes[name] = e.mesh(name, &cmp.Or(shape, new(cache.Shape)).Mesh, surfaces, shell)
	}
	return e.AddNode(glb.Node{Name: cell.ID.String(), Mesh: e.meshes[name], Translation: cell.Origin, Rotation: cell.Orientation})
}

// mesh leaves out a shell's untextured polygons, which are its portals, as the game does.
func (e *exporter) mesh(name string, baked *cache.Mesh, surfaces []space.ID, shell bool) glb.MeshID {
	mesh := glb.Mesh{Name: name}
	for _, v := range baked.Vertices {
		mesh.Positions, mesh.Normals, mesh.UVs = append(mesh.Positions, v.Position), append(mesh.Normals, v.Normal), append(mesh.UVs, v.UV)
	}
	for surface, indices := range baked.Drawn(surfaces) {
		if m := e.material(surface); !m.plain || !shell {
			mesh.Groups = append(mesh.Groups, glb.Group{Material: m.id, Indices: cache.In(baked.Indices, indices)})
		}
	}
	return e.AddMesh(mesh)
}

func (e *exporter) material(id space.ID) material {
	if known, ok := e.materials[id]; ok {
		return known
	}
	surface := lookup[cache.Surface](e, id)
	m := glb.Material{Name: id.String(), Color: color.NRGBA{144, 144, 144, 255}}
	if surface != nil {
		picture, err := e.cache.Picture(surface)
		if e.err = cmp.Or(e.err, err); picture != nil {
			m.Color, m.Image = color.NRGBA{255, 255, 255, 255}, e.image(surface.Texture.String(), picture)
		} else if surface.Texture == 0 {
			m.Color = surface.Color.NRGBA()
		}
		m.Color.A = uint8(255 * mgl32.Clamp(surface.Opacity(), 0, 1))
		if blend := surface.Blend(); blend == cache.BlendClip {
			m.Alpha = glb.Mask
		} else if blend != cache.BlendOpaque {
			m.Alpha = glb.Blend
		}
	}
	e.materials[id] = material{e.AddMaterial(m), surface != nil && surface.Texture == 0}
	return e.materials[id]
}

func (e *exporter) image(name string, picture image.Image) glb.ImageID {
	var file bytes.Buffer
	e.err = cmp.Or(e.err, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture))
	return e.AddImage(name, file.Bytes())
}
