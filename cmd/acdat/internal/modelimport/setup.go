package modelimport

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/cmd/acdat/internal/scene"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/dats/bsp"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// newSetup makes a rigid model of one part. Of an old one, which may be nil, it keeps what does not depend on the parts.
func (im *importer) newSetup(old *record.Setup, objects []scene.Object) (record.Record, error) {
	m, err := im.collect(objects)
	if err != nil {
		return nil, err
	}
	model, err := im.gfxObj(m, nil, false)
	if err != nil {
		return nil, err
	}
	part, err := im.records.Add(model)
	if err != nil {
		return nil, err
	}
	bounds := bsp.Bounds(m.polygons())
	pose := record.Keyframe{Frames: []space.Frame{{Orientation: mgl32.QuatIdent()}}}
	setup := &record.Setup{
		Parts: []space.ID{part}, SortingSphere: bounds, SelectionSphere: bounds,
		PlacementFrames: record.Entries[record.Placement, record.Keyframe]{{Key: record.PlacementDefault, Value: pose}},
	}
	if model.PhysicsBSP != nil {
		setup.Flags = record.SetupHasPhysicsBSP
	}
	for _, corner := range slices.Concat(m.polygons()...) {
		setup.Height, setup.Radius = max(setup.Height, corner[2]), max(setup.Radius, exact.Hypot(corner[0], corner[1]))
	}
	if old == nil {
		return setup, nil
	}
	setup.Flags |= old.Flags & record.SetupAllowFreeHeading
	setup.Lights, setup.DefaultSoundTable = old.Lights, old.DefaultSoundTable
	if len(old.Parts) > 1 || len(old.HoldingLocations)+len(old.CylSpheres)+len(old.Spheres) > 0 || len(old.PlacementFrames) > 1 ||
		old.DefaultAnimation|old.DefaultMotionTable|old.DefaultScript|old.DefaultScriptTable != 0 {
		im.warn("%v becomes one rigid part, without its poses, motions, scripts and collision spheres; "+
			"to keep those, export it and edit the objects named \"part N\"", old.ID)
	}
	return setup, nil
}

// editSetup replaces the parts that differ from those that were exported, and keeps the rest of the Setup, so that it
// moves as before. Other Setups may share the old parts, so the new ones get free ids. It returns nil if none differs.
func (im *importer) editSetup(setup *record.Setup, objects []scene.Object) (record.Record, error) {
	byPart := make([][]scene.Object, len(setup.Parts))
	for _, o := range objects {
		part := partOf(o)
		if part < 0 || part >= len(byPart) {
			part = 0
		}
		byPart[part] = append(byPart[part], o)
	}
	before := slices.Clone(setup.Parts)
	for i := range setup.Parts {
		if err := im.editPart(setup, i, byPart[i]); err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
	}
	if slices.Equal(before, setup.Parts) {
		return nil, nil
	}
	return setup, nil
}

func (im *importer) editPart(setup *record.Setup, part int, objects []scene.Object) error {
	m, err := im.collect(objects)
	if err != nil {
		return err
	}
	corners := slices.Concat(m.polygons()...)
	m.moveInto(setup.RestingFrame(part), setup.PartScale(part))
	// The file is compared with the part as it was exported, so that it does not undo what another file does to the part.
	old, _ := workset.Get[*record.GfxObj](im.source, im.source.AssetKey(setup.Parts[part]))
	if old == nil {
		old, _ = workset.Get[*record.GfxObj](im.records, im.records.AssetKey(setup.Parts[part]))
	}
	if old == nil && corners == nil {
		return nil
	}
	model, err := im.gfxObj(m, old, old != nil)
	if err != nil || model == old {
		return err
	}
	if model.PhysicsBSP != nil {
		setup.Flags |= record.SetupHasPhysicsBSP
	}
	for _, corner := range corners {
		setup.SortingSphere.Radius = max(setup.SortingSphere.Radius, exact.Len(corner.Sub(setup.SortingSphere.Origin)))
	}
	setup.Parts[part], err = im.records.Add(model)
	return err
}
