package entity

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity/remote"
	"github.com/derethkit/derethkit/runtime/internal/sim/models"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Object is one object that the server has created. Only its Table changes it.
type Object struct {
	// What each frame reads of every object comes first, since a crowd's time goes to fetching lines of memory.
	ID          wire.ObjectID
	inWorld     bool
	expired     bool // see visibility.go
	leftBehind  bool // the player has teleported out of sight of it, and has not seen it since
	isFar       bool // it has a clock of its own; see stepFar
	rate        stepRate
	addsToCrowd bool
	isPosed     bool // since it was last animated
	slot        Slot
	extraDelay  float32 // the seconds by which it is drawn later than the player
	table       *Table
	owed        float64      // the seconds by which a far object is behind
	tickLength  float64      // the seconds that its latest tick of physics covered
	body        *remote.Body // of a creature other than the player
	dynamics    *dynamics    // of anything else, unless it is at rest
	animator    *motion.Animator
	creature    *physics.Creature
	holder      *Object
	held        []*Object
	hooks       []*cache.Hook
	figure      appearance.PosedModel

	// Physics is as it was created, but for State, Stamps, Parent, ParentLocation and Placement, which are kept up to
	// date. Scale and Translucency are always usable.
	Physics wire.PhysicsDesc

	age       float64
	stopDelay float64 // seconds until a delayed empty motion is applied
	shape     *physics.Shape
	lastSeen  float64        // when it was last in sight
	notified  status         // as the listener last saw it
	reported  space.Position // the server's latest position
	order     moveOrder

	Weenie   wire.WeenieDesc
	Model    wire.ModelDesc
	server   serverState
	setup    models.Setup
	setupRef *models.Setup // keeps the shared Setup loaded; nil if the cache lacks it
	motions  *motion.Table
	loop     *motion.Loop      // the Setup's own animation, for one without motions
	at       space.Position    // the simulated position, if body is nil
	collider *physics.Collider // of a creature
	solid    *physics.Solid
	solidFor float64 // seconds
}

// Slot is a small number that no other object in the table has, for those who keep something about each in a slice. A
// later object may get the slot of one that has left.
type Slot int32

// Slot returns the object's slot.
func (o *Object) Slot() Slot { return o.slot }

// Name returns what the object is called.
func (o *Object) Name() string { return o.Weenie.Name }

func (o *Object) hasFlag(flags wire.DescriptionFlags) bool { return o.Weenie.Flags&flags != 0 }

func (o *Object) hasState(state wire.PhysicsState) bool { return o.Physics.State&state != 0 }

// IsPlayer reports whether it is anybody's character.
func (o *Object) IsPlayer() bool { return o.hasFlag(wire.DescriptionPlayer) }

// IsCreature reports whether it is a monster, an NPC or a player.
func (o *Object) IsCreature() bool { return o.Weenie.Type&wire.ItemCreature != 0 || o.IsPlayer() }

// IsAttackable reports whether the player may fight it: a living monster, or a fellow player killer.
func (o *Object) IsAttackable() bool {
	if o.IsPlayer() {
		return o.canFightPlayer()
	}
	return o.IsCreature() && o.hasFlag(wire.DescriptionAttackable) && !o.IsDead()
}

// canFightPlayer reports whether another player and ours can fight, and so get in each other's way.
func (o *Object) canFightPlayer() bool {
	p := o.table.player
	return p != nil && p != o && (o.hasFlag(wire.DescriptionFreePK) || p.hasFlag(wire.DescriptionFreePK) ||
		o.hasFlag(p.Weenie.Flags&(wire.DescriptionPlayerKiller|wire.DescriptionPKLite)))
}

// IsDoor reports whether it is a door.
func (o *Object) IsDoor() bool { return o.hasFlag(wire.DescriptionDoor) }

// IsPortal reports whether it is a portal.
func (o *Object) IsPortal() bool { return o.hasFlag(wire.DescriptionPortal) }

// IsLifestone reports whether it is a lifestone.
func (o *Object) IsLifestone() bool { return o.hasFlag(wire.DescriptionLifeStone) }

// IsCorpse reports whether it is a corpse.
func (o *Object) IsCorpse() bool { return o.hasFlag(wire.DescriptionCorpse) }

// IsDead reports whether its latest motion was to die.
func (o *Object) IsDead() bool { return o.order.dead }

// InWorld reports whether it has a place of its own, and is neither in a pack, worn nor held.
func (o *Object) InWorld() bool { return o.inWorld }

// Shown reports whether to draw it at its own place. What is held is drawn as part of its holder's Figure. What
// the player has teleported away from is not shown.
func (o *Object) Shown() bool { return o.inWorld && !o.invisible() && !o.leftBehind }

func (o *Object) invisible() bool { return o.hasState(wire.StateHidden | wire.StateNoDraw) }

// Holder returns what has it in a hand or at another holding location, or nil.
func (o *Object) Holder() *Object { return o.holder }

// Held returns what it has at its holding locations.
func (o *Object) Held() []*Object { return o.held }

// Position returns where its body is, or its holder's. It means nothing for what is in a pack.
func (o *Object) Position() space.Position {
	switch {
	case o.holder != nil:
		return o.holder.Position()
	case o == o.table.player:
		return o.table.at
	case o.body != nil:
		return o.body.Position()
	}
	return o.at
}

// Reported returns where the server last said that it is.
func (o *Object) Reported() space.Position { return o.reported }

// Drawn is Position interpolated between the ticks of physics, so that the object moves evenly at any frame rate.
func (o *Object) Drawn() space.Position {
	switch {
	case o.holder != nil:
		return o.holder.Drawn()
	case o.body != nil:
		return o.body.Drawn(o.interpolationLag())
	case o.dynamics != nil:
		at := o.at
		at.Origin = at.Origin.Sub(o.dynamics.moved.Mul(float32(o.interpolationLag())))
		return at
	}
	return o.Position()
}

// Velocity returns its metres a second in the world's axes, walking included. It is zero for the player.
func (o *Object) Velocity() mgl32.Vec3 {
	switch {
	case o.body != nil:
		return o.body.Velocity()
	case o.dynamics != nil && !o.hasState(immobile):
		return o.dynamics.velocity
	}
	return mgl32.Vec3{}
}

// Height returns its Setup's height at its scale.
func (o *Object) Height() float32 { return o.setup.Height * o.Physics.Scale }

// Radius returns its Setup's radius at its scale.
func (o *Object) Radius() float32 { return o.setup.Radius * o.Physics.Scale }

// Defaults returns its Setup's default animation and script, and its tables: the server's, or else the Setup's.
func (o *Object) Defaults() cache.ModelDefaults {
	d, p := o.setup.Defaults, &o.Physics
	d.MotionTable, d.SoundTable = cmp.Or(p.MotionTable, d.MotionTable), cmp.Or(p.SoundTable, d.SoundTable)
	d.ScriptTable = cmp.Or(p.ScriptTable, d.ScriptTable)
	return d
}

// Animator returns what plays its motions, or nil. The game advances the player's, and the table all others. A new
// description can replace it.
func (o *Object) Animator() *motion.Animator { return o.animator }

// Hooks returns the events that its animation raised since the latest Step began or ClearHooks was called, such as footsteps.
func (o *Object) Hooks() []*cache.Hook { return o.hooks }
