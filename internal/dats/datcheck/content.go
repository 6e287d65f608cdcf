package datcheck

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/codec/wav"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// maxParts is the most parts of a Setup that acbake takes.
const maxParts = 1024

// checkInside applies the rules of one type to a record whose layout could be read.
func checkInside(found *findings, key catalog.Key, r record.Record) {
	switch r := r.(type) {
	case *record.Unknown:
		if t := key.Type(); t == record.TypeLandBlock || t == record.TypeLandBlockInfo {
			found.add(Error, RuleUndecodable, key, 0, "it is empty")
		}
	case *record.RenderSurface:
		if err := checkPixels(r); err != nil {
			found.add(Error, RuleUndecodable, key, 0, "its pixels cannot be decoded: %v", err)
		}
	case *record.Wave:
		if len(r.Format) < wav.FormatSize {
			found.add(Error, RuleUndecodable, key, 0, "its format header has %d bytes, and needs %d", len(r.Format), wav.FormatSize)
		}
	case *record.GfxObj:
		checkMesh(found, key, r)
	case *record.Setup:
		checkParts(found, key, r)
	case *record.Scene:
		for i, object := range r.Objects {
			if object.WeenieObj == 0 {
				checkModelID(found, key, object.ObjectID, "objects[%d].object_id", i)
			}
		}
	case *record.LandBlockInfo:
		for i, object := range r.Objects {
			checkModelID(found, key, object.ID, "objects[%d].id", i)
		}
		for i, building := range r.Buildings {
			checkModelID(found, key, building.ModelID, "buildings[%d].model_id", i)
		}
	case *record.EnvCell:
		for i, object := range r.StaticObjects {
			checkModelID(found, key, object.ID, "static_objects[%d].id", i)
		}
	}
}

// checkPixels decodes a JPEG whole. Any bytes of the right length are an image in the other formats.
func checkPixels(r *record.RenderSurface) error {
	if r.Format == record.FormatJPEG {
		_, err := pixels.Decode[record.Color](pixels.Image{Format: pixels.JPEG, Data: r.SourceData}, nil)
		return err
	}
	_, err := pixels.Image{Format: pixels.Format(r.Format), Width: r.Width, Height: r.Height, Data: r.SourceData}.Checked()
	return err
}

func checkMesh(found *findings, key catalog.Key, model *record.GfxObj) {
	vertices := model.VertexArray.Index()
	for _, polygon := range slices.Concat(model.Polygons, model.PhysicsPolygons) {
		if !vertices.Has(polygon.Value.VertexIDs) {
			found.add(Error, RuleShape, key, 0, "polygon %d has a vertex that is missing or not a usable number", polygon.Key)
			return
		}
	}
}

func checkParts(found *findings, key catalog.Key, setup *record.Setup) {
	if len(setup.Parts) > maxParts {
		found.add(Error, RuleUndecodable, key, 0, "it has %d parts, and acbake takes at most %d", len(setup.Parts), maxParts)
	}
	if null := slices.Index(setup.Parts, 0); null >= 0 {
		f := found.add(Warning, RuleDangling, key, 0, "parts[%d] is null, and the game's client creates no object that lacks a part", null)
		if slices.Contains(retail.BrokenSetups(), key.ID) {
			f.kind = brokenSetup
		}
	}
}

// checkModelID checks that what is placed in the world is a model. The field is a format for its index.
func checkModelID(found *findings, key catalog.Key, id space.ID, field string, index int) {
	switch t := record.TypeOf(dat.Portal, id); {
	case id == 0:
		found.add(Error, RuleType, key, 0, "%s is null where a GfxObj or a Setup is needed", fmt.Sprintf(field, index))
	case t != record.TypeGfxObj && t != record.TypeSetup:
		found.add(Error, RuleType, key, id, "%s refers to %v %v where a GfxObj or a Setup is needed", fmt.Sprintf(field, index), t, id)
	}
}
