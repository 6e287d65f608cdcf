package scene

import (
	"fmt"
	"math"
	"slices"
)

type gltfMaterial struct {
	Name                 string
	PBRMetallicRoughness struct {
		BaseColorFactor  *[4]float64
		BaseColorTexture *textureUse
	}
	EmissiveFactor  [3]float64
	EmissiveTexture *textureUse
	AlphaMode       string
	AlphaCutoff     *float64
	DoubleSided     bool
	Extensions      struct {
		Unlit *struct{} `json:"KHR_materials_unlit"`
	}
}

type textureUse struct {
	Index, TexCoord int
	Extensions      struct {
		Transform uvTransform `json:"KHR_texture_transform"`
	}
}

// mappedMaterial is a material, and the coordinates at which its image is read.
type mappedMaterial struct {
	*Material
	uvSet int
	uv    uvTransform
}

func (r *glbReader) material(index *int) (mappedMaterial, error) {
	if index == nil {
		return mappedMaterial{Material: r.plain}, nil
	}
	if done, ok := r.materials[*index]; ok {
		return done, nil
	}
	in, err := item(r.Materials, *index, "material")
	if err != nil {
		return mappedMaterial{}, err
	}
	m := mappedMaterial{Material: &Material{Name: in.Name, Color: fromLinear(1, 1, 1, 1), Cutoff: 128, TwoSided: in.DoubleSided}}
	if c := in.PBRMetallicRoughness.BaseColorFactor; c != nil {
		m.Color = fromLinear(c[0], c[1], c[2], c[3])
	}
	m.Blending = map[string]Blending{"MASK": Cutout, "BLEND": Blended}[in.AlphaMode]
	if m.Blending != Blended {
		m.Color.A = 255
	}
	if in.AlphaCutoff != nil {
		m.Cutoff = uint8(math.Round(max(0, min(1, *in.AlphaCutoff)) * 255))
	}
	switch {
	case in.Extensions.Unlit != nil:
		m.Luminosity = 1
	case in.EmissiveTexture != nil:
		r.warnOnce(fmt.Sprintf("material %q: its emission map is left out, since a surface glows all over or not at all", in.Name))
	default:
		m.Luminosity = float32(max(0, min(1, slices.Max(in.EmissiveFactor[:]))))
	}
	if use := in.PBRMetallicRoughness.BaseColorTexture; use != nil {
		m.uvSet, m.uv = use.TexCoord, use.Extensions.Transform
		if err := r.readTexture(m.Material, use.Index); err != nil {
			return m, fmt.Errorf("material %q: %w", in.Name, err)
		}
	}
	r.materials[*index] = m
	return m, nil
}

func (r *glbReader) readTexture(m *Material, index int) error {
	texture, err := item(r.Textures, index, "texture")
	if err != nil {
		return err
	}
	if texture.Source == nil {
		return fmt.Errorf("texture %d has no PNG or JPEG; export the images in one of those formats", index)
	}
	image, err := item(r.Images, *texture.Source, "image")
	if err != nil {
		return err
	}
	if image.BufferView == nil {
		return fmt.Errorf("its image %.40q is not in the file's binary part; export it as glTF Binary (.glb)", image.URI)
	}
	m.ImageName = image.Name
	if m.Image, _, err = r.view(*image.BufferView); err != nil || texture.Sampler == nil {
		return err
	}
	sampler, err := item(r.Samplers, *texture.Sampler, "sampler")
	if err != nil {
		return err
	}
	const clampToEdge, mirroredRepeat = 33071, 33648
	m.Clamped = sampler.WrapS == clampToEdge && sampler.WrapT == clampToEdge
	if sampler.WrapS == mirroredRepeat || sampler.WrapT == mirroredRepeat {
		r.warnOnce(fmt.Sprintf("material %q: its image repeats without being mirrored", m.Name))
	}
	return nil
}
