package entity

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/models"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Figure returns the object's posed model with what it holds, or nil if the cache lacks its Setup. The pose is computed
// only here, so a client that draws nothing pays nothing. Apply and Step change the result.
func (o *Object) Figure() *appearance.PosedModel {
	f := &o.figure
	if f.Model == nil {
		return nil
	}
	if f.Pose == nil {
		f.Pose = f.Model.Pose(appearance.Placement(o.Physics.Placement))
	}
	if !o.isPosed || o == o.table.player {
		o.isPosed = true
		if o.animator != nil {
			o.animator.Pose(f.Pose)
		} else if o.loop != nil {
			o.loop.Pose(o.age, f.Pose)
		}
	}
	f.Lit = o.Physics.State&wire.StateLightingOn != 0
	f.Held = f.Held[:0]
	for _, item := range o.held {
		if figure := item.Figure(); figure != nil && !item.invisible() {
			f.Held = append(f.Held, appearance.Attachment{PosedModel: *figure, Location: appearance.Location(item.Physics.ParentLocation), Scale: item.Physics.Scale})
		}
	}
	return f
}

// load reads the models, collision and animations that the description names. It leaves out what cannot be read.
func (o *Object) load() error {
	w := o.table.world
	var errSetup, errShape, errMotions error
	o.setup, o.shape, o.collider = models.Setup{}, nil, nil
	o.setupRef, errSetup = w.Models.Setup(o.Physics.Setup)
	if o.setupRef != nil {
		o.setup = *o.setupRef
		o.shape, errShape = w.Library.Shape(o.Physics.Setup)
	}
	if o.IsCreature() {
		collider, _ := w.Library.Collider(o.Physics.Setup, o.Physics.Scale) // one too big or small to sweep moves as a human
		o.collider = cmp.Or(collider, physics.Human())
	}
	motions := o.motions
	errModel := o.loadModel()
	o.resetPose()
	o.motions, errMotions = w.Models.Table(o.Defaults().MotionTable)
	if o.motions != motions {
		o.animator = motion.NewAnimator(o.motions)
	}
	animation, errLoop := w.Models.Animation(o.setup.Defaults.Animation)
	o.loop = animation.Loop()
	return cmp.Or(errSetup, errShape, errModel, errMotions, errLoop)
}

func (o *Object) loadModel() (err error) {
	o.figure.Model, err = o.table.world.Models.Model(o.Physics.Setup, appearanceOf(&o.Model))
	if o.figure.Model != nil && len(o.figure.Pose) != len(o.figure.Model.Parts) {
		o.resetPose()
	}
	return err
}

// resetPose has the next Figure start from the object's placement.
func (o *Object) resetPose() { o.figure.Pose, o.isPosed = nil, false }

func appearanceOf(m *wire.ModelDesc) appearance.Desc {
	d := appearance.Desc{Palette: m.Palette}
	for _, p := range m.Parts {
		d.Parts = append(d.Parts, appearance.PartSwap{Part: int(p.Part), Model: p.Model})
	}
	for _, t := range m.Textures {
		d.Textures = append(d.Textures, appearance.TextureSwap{Part: int(t.Part), Old: t.Old, New: t.New})
	}
	for _, s := range m.Subpalettes {
		d.Recolor(s.Palette, s.Offset, s.Length)
	}
	return d
}

// attach links the object to its parent, unless the parent is unknown or the link would make a cycle.
func (o *Object) attach() {
	o.detach()
	parent := o.table.byID[o.Physics.Parent]
	for above := parent; above != nil; above = above.holder {
		if above == o {
			return
		}
	}
	if parent != nil {
		o.holder, parent.held = parent, append(parent.held, o)
	}
}

func (o *Object) detach() {
	if h := o.holder; h != nil {
		h.held, o.holder = slices.DeleteFunc(h.held, func(item *Object) bool { return item == o }), nil
	}
}
