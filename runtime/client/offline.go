package client

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
	walking "github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

// The ids of the offline player and its weapon.
const offlinePlayer, offlineWeapon wire.ObjectID = 0x50000001, 0x80000001

// solo stands in for a server offline. It describes a player with a weapon, and answers a change of combat mode.
type solo struct {
	c        *Client
	wardrobe *appearance.Wardrobe
	outfit   int
	stamp    wire.Stamp // of the latest change to the player or the weapon

	hasWeapon, canSheathe, sheathed bool
}

func (c *Client) startingPosition(at *space.Place) (space.Position, error) {
	if at == nil {
		return c.world.inner.Start()
	}
	return c.world.inner.Resolve(*at)
}

func (c *Client) playOffline(o Options) error {
	abilities := walking.Abilities{RunSkill: *cmp.Or(o.RunSkill, new(DefaultSkill)), JumpSkill: *cmp.Or(o.JumpSkill, new(DefaultSkill))}
	if err := abilities.Check(); err != nil {
		return err
	}
	at, err := c.startingPosition(o.At)
	if err != nil {
		return err
	}
	s := &solo{c: c}
	c.setSource(s)
	c.body.MayFly = true
	c.body.SetAbilities(abilities)
	if err := s.createPlayer(at); err != nil {
		return err
	}
	if err := s.createWeapon(); err != nil {
		return err
	}
	if err := c.relocate(at, o.Fly); err != nil {
		return err
	}
	c.publishAll()
	return c.failure
}

// relocate puts the offline player somewhere. Where there is no room to stand, as at sea, it flies.
func (c *Client) relocate(at space.Position, fly bool) error {
	if !fly {
		return c.body.Place(at)
	}
	c.body.Hover(at, 0)
	return c.body.AwaitCollision() // which says whether the eye is in a house
}

func (s *solo) createPlayer(at space.Position) (err error) {
	s.wardrobe, err = appearance.OpenWardrobe(s.c.world.inner.Cache, physics.PlayerSetup)
	if err != nil {
		return err
	}
	setup, looks, err := s.wardrobe.Outfit(0)
	if err != nil {
		return err
	}
	create := plainPlayer(offlinePlayer, at, s.wardrobe.Tables())
	create.Physics.Setup, create.Model = setup, looks.Wire()
	s.c.receive(&wire.PlayerCreate{Object: offlinePlayer})
	s.c.receive(create)
	return nil
}

// plainPlayer describes a human that no server has.
func plainPlayer(id wire.ObjectID, at space.Position, tables appearance.Tables) *wire.ObjectCreate {
	return &wire.ObjectCreate{
		Object: id, Weenie: wire.WeenieDesc{Name: "Player", Type: wire.ItemCreature, Flags: wire.DescriptionPlayer},
		Physics: wire.PhysicsDesc{
			Setup: physics.PlayerSetup, MotionTable: tables.Motions, SoundTable: tables.Sounds, ScriptTable: tables.Scripts,
			Position: at, Placement: wire.Placement(appearance.Resting),
		},
	}
}

func (s *solo) createWeapon() error {
	setup, weapon, err := appearance.FindWeapon(s.c.world.inner.Cache)
	holder := s.c.table.Player().Figure()
	if weapon == nil || holder == nil {
		return err
	}
	_, hasBelt := holder.AttachmentFrame(appearance.Belt)
	s.hasWeapon, s.canSheathe = true, hasBelt && weapon.Has(appearance.OnBelt)
	s.c.receive(&wire.ObjectCreate{
		Object: offlineWeapon, Physics: wire.PhysicsDesc{Setup: setup},
		Weenie: wire.WeenieDesc{Name: "Sword", Type: wire.ItemMeleeWeapon, ValidSlots: wire.SlotMeleeWeapon, Wielder: offlinePlayer},
	})
	s.hangWeapon(s.canSheathe)
	return nil
}

func (s *solo) hangWeapon(sheathed bool) {
	location, placement := appearance.RightHand, appearance.InRightHand
	if sheathed {
		location, placement = appearance.Belt, appearance.OnBelt
	}
	s.sheathed = sheathed
	s.stamp++
	s.c.receive(&wire.ParentEvent{
		Parent: offlinePlayer, Child: offlineWeapon, Location: wire.ParentLocation(location), Placement: wire.Placement(placement), PositionStamp: s.stamp,
	})
}

func (s *solo) step(dt time.Duration) {
	s.c.simulate(dt)
	if a := s.c.animator(); a != nil && s.canSheathe && s.sheathed == (a.ShownStance() == motion.SwordCombat) {
		s.hangWeapon(!s.sheathed)
	}
}

func (s *solo) send(message wire.Message) {
	m, ok := message.(*wire.ChangeCombatMode)
	if !ok {
		return
	}
	switch a := s.c.animator(); {
	case a == nil:
	case m.Mode == wire.ModeNonCombat:
		a.Do(motion.NonCombat, 1)
	case !s.hasWeapon || !a.Do(motion.SwordCombat, 1):
		a.Do(motion.HandCombat, 1)
	}
	s.c.receive(&wire.UpdateInt{Property: wire.IntCombatMode, Value: int32(m.Mode)})
}

func (*solo) close() {}

func (c *Client) requireOffline() error {
	if c.mode() != offline {
		return notNow("it only works offline")
	}
	return nil
}

// Teleport puts the offline player at a place.
type Teleport struct{ Place space.Place }

func (a Teleport) start(c *Client, r *Request) error {
	if err := c.requireOffline(); err != nil {
		return err
	}
	at, err := c.world.inner.Resolve(a.Place)
	if err != nil {
		return err
	}
	flying := c.body.Flying
	c.body.Hover(at, 0) // so that the camera does not glide there
	if err := c.relocate(at, flying); err != nil {
		return err
	}
	c.arrival.arrive()
	r.complete()
	return nil
}

// Fly makes the offline player take off or land. In flight it passes through walls.
type Fly struct{ On bool }

func (a Fly) start(c *Client, r *Request) error {
	if err := c.requireOffline(); err != nil {
		return err
	}
	if a.On != c.body.Flying {
		if err := c.relocate(c.body.At, a.On); err != nil {
			return err
		}
	}
	if a.On != c.body.Flying {
		return errors.New("there is no room to stand here")
	}
	r.complete()
	return nil
}

// Look turns the view of a player that has no body, as in flight, by some degrees. It follows the mouse, and so has no
// name in scripts and gives no event.
type Look struct{ Right, Up float64 }

func (a Look) start(c *Client, r *Request) error {
	if !exact.Finite(a.Right, a.Up) {
		return invalid("a view cannot be turned by %v and %v degrees", a.Right, a.Up)
	}
	if c.body.Flying {
		c.body.Look(a.Right, a.Up)
	}
	r.complete()
	return nil
}

// Hover has the offline player fly at a position, without waiting for anything to load. It is for a camera that follows
// a path, and so has no name in scripts and gives no event.
type Hover struct {
	At    space.Position
	Pitch float64 // of the view, in degrees above the horizon
}

func (a Hover) start(c *Client, r *Request) error {
	if err := c.requireOffline(); err != nil {
		return err
	}
	at, usable := c.table.Usable(a.At)
	if !usable || !(math.Abs(a.Pitch) < 90) {
		return invalid("%v at a pitch of %v is not a place to hover", a.At, a.Pitch)
	}
	c.body.Hover(at, a.Pitch)
	r.complete()
	return nil
}

// Swing has the offline player strike at the air, drawing its weapon first if need be.
type Swing struct{}

func (Swing) start(c *Client, r *Request) error {
	if err := c.requireOffline(); err != nil {
		return err
	}
	a := c.animator()
	switch {
	case a == nil:
		return errors.New("the cache has no motions for the player")
	case !c.body.Grounded() || a.Busy():
		return notNow("the player is in the air, or in the middle of a motion")
	}
	if c.Combat().Mode == ModePeace {
		c.send(&wire.ChangeCombatMode{Mode: wire.ModeMelee})
	}
	for _, blow := range [...]motion.Command{motion.SlashMed, motion.ThrustMed, motion.AttackMed1} {
		if a.Do(blow, 1) {
			r.complete()
			return nil
		}
	}
	return errors.New("the cache has no motion for a blow")
}

// NextOutfit dresses the offline player in the next of the clothes that character creation offers.
type NextOutfit struct{}

func (NextOutfit) start(c *Client, r *Request) error {
	s, isOffline := c.source.(*solo)
	if !isOffline {
		return c.requireOffline()
	}
	s.outfit = (s.outfit + 1) % s.wardrobe.Outfits()
	_, looks, err := s.wardrobe.Outfit(s.outfit)
	if err != nil {
		return err
	}
	s.stamp++
	c.receive(&wire.ObjDescEvent{Object: offlinePlayer, Model: looks.Wire(), ModelStamp: s.stamp})
	r.complete()
	return nil
}

func offlineAPI() []Entry {
	return []Entry{
		action("teleport", "Offline, puts the player at a place.", Teleport{}, RateRequest),
		action("fly", "Offline, takes off or lands.", Fly{}, RateRequest),
		action("swing", "Offline, strikes at the air.", Swing{}, RateRequest),
		action("next_outfit", "Offline, puts on other clothes.", NextOutfit{}, RateRequest),
	}
}
