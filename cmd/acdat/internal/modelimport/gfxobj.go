package modelimport

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// gfxObj returns the model that takes old's place, or old itself if nothing differs. Old may be nil. An edit of an
// exported model is solid only if that was, and keeps that one's collision as long as it keeps its shape.
func (im *importer) gfxObj(m mesh, old *record.GfxObj, isEdit bool) (*record.GfxObj, error) {
	var before []face
	var doorways []doorway
	if old != nil {
		before, doorways = exportedFaces(old), doorwaysOf(old, old.DrawingBSP, old.VertexArray.Index())
	}
	followsOld := isEdit && m.collision == nil
	if followsOld && pairFaces(m.drawn, before, looksAlike) {
		return old, nil
	}
	sameShape := followsOld && pairFaces(m.drawn, before, func(a, _ face) bool { return !a.passable })
	m.drawn = slices.DeleteFunc(m.drawn, func(f face) bool { return slices.ContainsFunc(doorways, f.fills) })
	b := newBuilder()
	if err := b.draw(m.drawn, doorways); err != nil {
		return nil, err
	}
	var err error
	if followsOld && (sameShape || old.PhysicsBSP == nil) {
		err = b.keepSolid(old)
	} else {
		// A building's rooms have walls of their own, which the backs of its outer walls would get in the way of.
		err = b.makeSolid(m.solid(), doorways == nil)
		if followsOld {
			im.warn("the shape of %v has changed, so its faces are now what is solid; to choose, add an object named \"collision\"", old.ID)
		}
	}
	if err != nil {
		return nil, err
	}
	if old != nil {
		im.warnOfReplacing(old, b.GfxObj, m, len(doorways), sameShape)
	}
	return b.GfxObj, checkReadable(b.GfxObj)
}

func (im *importer) warnOfReplacing(old, model *record.GfxObj, m mesh, doorways int, sameShape bool) {
	if old.DIDDegrade != 0 {
		im.warn("%v no longer uses the levels of detail of %v, which show the old model", old.ID, old.DIDDegrade)
	}
	if old.PhysicsBSP == nil && model.PhysicsBSP != nil && m.collision == nil {
		im.warn("%v was not solid, and now is; to let bodies through, put \"nocollision\" in its objects' names", old.ID)
	}
	if doorways > 0 && !sameShape {
		im.warn("%v is a building, and keeps its %s in place; leave its walls open there", old.ID, plural.Count(doorways, "doorway"))
	}
}

// checkReadable refuses a model that is beyond the limits of the decoder, which those of the builder should prevent.
func checkReadable(model *record.GfxObj) error {
	data, err := record.Codec{}.Encode(model)
	if err == nil {
		_, err = record.Codec{}.Decode(dat.Portal, record.TypeGfxObj.FirstID(), data)
	}
	if err != nil {
		return fmt.Errorf("it cannot be stored: %w; %s", err, simplify)
	}
	return nil
}
