package figure

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// addGarments writes clothing tables that swap parts, swap textures, or only dye. Each palette is one dye of each.
func (b bodyBuilder) addGarments(body []*shape.Mesh, palettes []space.ID) (hats, shirts, pants, shoes []record.Gear) {
	var dyes []space.ID
	for _, id := range palettes {
		dyes = append(dyes, b.lib.Add(&record.PalSet{Palettes: []space.ID{id}}))
	}
	garment := func(name string, d paletteRange, parts ...record.ClothingPart) record.Gear {
		icon := map[paletteRange]space.ID{
			hatDye(): demoids.IconHat, tunicDye(): demoids.IconShirt, trouserDye(): demoids.IconTrousers, leatherDye(): demoids.IconBoots,
		}[d]
		table := Clothing(library.PlayerSetup, icon, parts, record.ColorRange{Offset: uint32(d.first), NumColors: uint32(d.count)}, dyes...)
		return record.Gear{Name: name, ClothingTable: b.lib.Add(table)}
	}
	striped := func(d paletteRange, parts ...uint32) (changes []record.ClothingPart) {
		stripes := b.material(func(_, v float32) (paletteRange, float32) { return d, float32(int(v*9) % 2) })
		for _, i := range parts {
			swap := record.ClothingTexture{OldTexture: b.textures[body[i].Faces[0].Surface], NewTexture: b.textures[stripes.Surface]}
			changes = append(changes, record.ClothingPart{Index: i, ModelID: b.lib.Model(body[i]), CloTextureEffects: []record.ClothingTexture{swap}})
		}
		return changes
	}
	hat := func(name string, rings ...shape.Ring) record.Gear {
		m := limb(b.cloth(hatDye(), leatherDye(), 2), 1.1, rings...)
		m.Add(body[head], shape.Stand(shape.Vec{}, 0))
		return garment(name, hatDye(), record.ClothingPart{Index: head, ModelID: b.lib.Model(m)})
	}
	r := shape.R
	hats = []record.Gear{
		hat("Broad hat", r(0, 0.215), r(0.23, 0.21), r(0.11, 0.24), r(0.09, 0.32), r(0, 0.33)),
		hat("Pointed cap", r(0, 0.205), r(0.12, 0.205), r(0.095, 0.28), r(0, 0.46)),
	}
	jerkin := record.ClothingPart{Index: chest, ModelID: b.lib.Model(torso(b.cloth(leatherDye(), tunicDye(), 0.8)))}
	shirts = []record.Gear{
		garment("Tunic", tunicDye()), garment("Jerkin", tunicDye(), jerkin),
		garment("Striped shirt", tunicDye(), striped(tunicDye(), chest, upperArms, upperArms+1)...),
	}
	pants = []record.Gear{garment("Trousers", trouserDye()), garment("Striped hose", trouserDye(), striped(trouserDye(), thighs, thighs+1)...)}
	return hats, shirts, pants, []record.Gear{garment("Shoes", leatherDye())}
}

// addSword writes a Setup whose grip is at its origin and whose blade points up.
func addSword(lib *library.Library) {
	const inRightHand, inOffHand, onBelt record.Placement = 1, 2, 4
	plain := func(rgb uint32) shape.Material {
		return lib.Material(paint.Plain(8, paint.Hex(rgb)), record.FormatA8R8G8B8, 0)
	}
	r, upright := shape.R, shape.Stand(shape.Vec{}, 0)
	brass := plain(0xC8A040)
	m := limb(plain(0x4A3020), 1, r(0.017, -0.08), r(0.017, 0.07))
	m.Add(limb(brass, 1, r(0, -0.125), r(0.028, -0.1), r(0, -0.07)), upright)
	m.Add(limb(brass, 5, r(0, 0.055), r(0.02, 0.065), r(0.02, 0.085), r(0, 0.09)), upright)
	m.Add(limb(plain(0xD8DEE8), 3, r(0.012, 0.08), r(0.01, 0.72), r(0, 0.84)), upright)

	poses, bounds := library.Resting(upright), bsp.Bounds(m.Outlines())
	for _, placement := range []record.Placement{inRightHand, inOffHand, onBelt} {
		poses = append(poses, record.Entry[record.Placement, record.Keyframe]{Key: placement, Value: poses[0].Value})
	}
	lying := space.Frame{Origin: shape.V(0, 0, 0.03), Orientation: exact.Turn(shape.V(0, 1, 0), 90)}
	poses.Get(record.PlacementResting).Frames = []space.Frame{lying}
	bounds = record.Sphere{Radius: exact.Len(bounds.Origin) + bounds.Radius} // in any pose
	lib.Add(&record.Setup{Parts: []space.ID{lib.Model(m)}, PlacementFrames: poses, SortingSphere: bounds, SelectionSphere: bounds})
}
