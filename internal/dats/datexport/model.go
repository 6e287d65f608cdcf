package datexport

import (
	"fmt"
	"image/color"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/glb"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// cutoff is the alpha below which the game drops the texels of a clip map.
const cutoff = 200.0 / 255

// modelBuilder makes one GLB file. What is missing costs that part or that texture, and a warning.
type modelBuilder struct {
	*converter
	file      glb.Builder
	meshes    map[space.ID]glb.MeshID
	materials map[materialKey]glb.MaterialID
}

type materialKey struct {
	surface space.ID
	clamped bool
}

func (c *converter) model(id space.ID, setup *record.Setup) ([]byte, error) {
	b := modelBuilder{converter: c, meshes: map[space.ID]glb.MeshID{}, materials: map[materialKey]glb.MaterialID{}}
	root := glb.Node{Name: id.String()}
	for i, part := range setup.Parts {
		if _, built := b.meshes[part]; !built {
			b.meshes[part] = b.mesh(part)
		}
		frame := setup.RestingFrame(i)
		root.Children = append(root.Children, b.file.AddNode(glb.Node{
			Name: fmt.Sprintf("part %d", i), Mesh: b.meshes[part],
			Translation: frame.Origin, Rotation: frame.Orientation, Scale: setup.PartScale(i),
		}))
	}
	b.file.AddNode(root)
	return b.file.Bytes()
}

func (c *converter) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

func (b *modelBuilder) mesh(id space.ID) glb.MeshID {
	model, err := catalog.Asset[*record.GfxObj](b.in, id)
	if err != nil {
		b.warn("a part is left out: %v", err)
		return 0
	}
	triangles := record.Triangulate(model.VertexArray, model.Polygons)
	if triangles.Skipped > 0 {
		b.warn("GfxObj %v loses %s with a missing vertex", id, plural.Count(triangles.Skipped, "polygon"))
	}
	mesh := glb.Mesh{Name: id.String()}
	for _, v := range triangles.Vertices {
		mesh.Positions, mesh.Normals, mesh.UVs = append(mesh.Positions, v.Position), append(mesh.Normals, v.Normal), append(mesh.UVs, v.UV)
	}
	for _, group := range triangles.Groups {
		var material glb.MaterialID
		if group.Surface >= 0 && group.Surface < len(model.Surfaces) {
			material = b.material(materialKey{model.Surfaces[group.Surface], !group.Repeats})
		} else {
			b.warn("GfxObj %v has polygons on surface %d of its %d", id, group.Surface, len(model.Surfaces))
		}
		mesh.Groups = append(mesh.Groups, glb.Group{Material: material, Indices: group.Indices})
	}
	return b.file.AddMesh(mesh)
}

func (b *modelBuilder) material(key materialKey) glb.MaterialID {
	if material, built := b.materials[key]; built {
		return material
	}
	material := glb.Material{Name: key.surface.String(), Color: color.NRGBA{255, 255, 255, 255}, Clamped: key.clamped}
	if err := b.paint(&material, key.surface); err != nil {
		b.warn("Surface %v is left white: %s", key.surface, reasonOf(err))
	}
	b.materials[key] = b.file.AddMaterial(material)
	return b.materials[key]
}

func (b *modelBuilder) paint(material *glb.Material, id space.ID) error {
	surface, err := catalog.Asset[*record.Surface](b.in, id)
	if err != nil {
		return err
	}
	if !surface.Textured() {
		material.Color = surface.ColorValue.NRGBA()
	}
	material.Color.A = 255
	if surface.Type&record.SurfaceTranslucent != 0 && surface.Translucency > 0 {
		material.Color.A = uint8((1-min(surface.Translucency, 1))*255 + 0.5)
	}
	// glTF has no additive or inverse blending, and plain blending is the nearest.
	const blended = record.SurfaceTranslucent | record.SurfaceAdditive | record.SurfaceInvAlpha | record.SurfaceAlpha
	clipped := surface.Type&record.SurfaceClipMap != 0
	if surface.Type&blended != 0 {
		material.Alpha = glb.Blend
	} else if clipped {
		material.Alpha = glb.Mask
	}
	if !surface.Textured() {
		return nil
	}
	picture, imageID, err := b.in.SurfacePicture(surface)
	if err != nil {
		return err
	}
	material.Cutoff = cutoff
	file, err := encodePNG(picture)
	material.Image = b.file.AddImage(imageID.String(), file)
	return err
}
