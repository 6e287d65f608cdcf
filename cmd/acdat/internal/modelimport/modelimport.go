// Package modelimport turns the objects of a GLB or OBJ file into a GfxObj or a Setup, with its surfaces and images.
package modelimport

import (
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/cmd/acdat/internal/scene"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// The names by which objects say what they are. Blender may add to them, as in collision.001.
var (
	collisionName   = regexp.MustCompile(`(?i)^collision`)
	noCollisionName = regexp.MustCompile(`(?i)no[ _-]?collision`)
	partName        = regexp.MustCompile(`^part[ _](\d{1,4})($|[._ ])`) // as export writes it
)

// importer is the work on one file.
type importer struct {
	records  *workset.Set
	source   *workset.Set // as the dats were when the file may have been exported from them
	warn     scene.Warn
	surfaces map[*scene.Material]space.ID
}

// Import returns the GfxObj or Setup that objects become under a key, or nil if the record is like that already. The
// records that it needs are added to the set under free ids.
func Import(records *workset.Set, key catalog.Key, objects []scene.Object, warn scene.Warn) (record.Record, error) {
	if !slices.ContainsFunc(objects, func(o scene.Object) bool { return len(o.Triangles) > 0 }) {
		return nil, errors.New("it has no faces; export a mesh, and check that Selected Objects leaves one in")
	}
	im := importer{records: records, source: workset.New(records.Source()), warn: warn, surfaces: map[*scene.Material]space.ID{}}
	isEdit := slices.ContainsFunc(objects, func(o scene.Object) bool { return partOf(o) >= 0 })
	if key.Type() == record.TypeSetup {
		old, _ := workset.Get[*record.Setup](records, key) // nil for a new id
		if isEdit && old != nil && len(old.Parts) > 0 {
			return im.editSetup(old, objects)
		}
		return im.newSetup(old, objects)
	}
	m, err := im.collect(objects)
	if err != nil {
		return nil, err
	}
	old, _ := workset.Get[*record.GfxObj](records, key)
	model, err := im.gfxObj(m, old, isEdit && old != nil)
	if err != nil || model == old {
		return nil, err
	}
	return model, nil
}

// partOf returns the number of the exported part that an object is or hangs from, or -1.
func partOf(o scene.Object) int {
	for _, name := range o.Names {
		if match := partName.FindStringSubmatch(name); match != nil {
			n, _ := strconv.Atoi(match[1])
			return n
		}
	}
	return -1
}

// collect sorts objects into what is drawn and what is solid, and gives their materials surfaces.
func (im *importer) collect(objects []scene.Object) (m mesh, err error) {
	for _, o := range objects {
		onlySolid := slices.ContainsFunc(o.Names, collisionName.MatchString)
		passable := slices.ContainsFunc(o.Names, noCollisionName.MatchString)
		for _, t := range o.Triangles {
			f := face{corners: t.Corners[:], passable: passable}
			if onlySolid {
				m.collision = append(m.collision, f)
				continue
			}
			if f.surface, err = im.surface(t.Material); err != nil {
				return m, err
			}
			f.twoSided, f.repeats = t.Material.TwoSided, !t.Material.Clamped
			m.drawn = append(m.drawn, f)
		}
	}
	return m, nil
}
