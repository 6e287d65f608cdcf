package game

import (
	"cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// character is what is seen of the player. The zero value is one whose Setup the cache lacks.
type character struct {
	figure   appearance.PosedModel
	animator *motion.Animator // nil without a motion table
	wardrobe *appearance.Wardrobe
	outfit   int
	// drawn and sheathed are the weapon in its two places. One that cannot hang at the belt stays in the hand.
	drawn, sheathed []appearance.Attachment
}

func loadCharacter(c *cache.Cache, setup space.ID) (*character, error) {
	wardrobe, err := appearance.OpenWardrobe(c, setup)
	if err != nil {
		return nil, err
	}
	body, err := wardrobe.Model(0)
	if body == nil {
		return new(character), err
	}
	table, errTable := motion.LoadTable(c, wardrobe.Tables().Motions)
	weapon, errWeapon := appearance.FindWeapon(c)
	if err := cmp.Or(errTable, errWeapon); err != nil {
		return nil, err
	}
	rest := body.Pose(appearance.Resting)
	ch := &character{
		figure: appearance.PosedModel{Model: body, Pose: rest}, animator: motion.NewAnimator(table, rest), wardrobe: wardrobe,
		drawn: carried(weapon, appearance.InRightHand, appearance.RightHand), sheathed: carried(weapon, appearance.OnBelt, appearance.Belt),
	}
	if _, hasBelt := ch.figure.AttachmentFrame(appearance.Belt); !hasBelt || ch.sheathed == nil {
		ch.sheathed = ch.drawn
	}
	ch.pose()
	return ch, nil
}

func carried(item *appearance.Model, placement appearance.Placement, location appearance.Location) []appearance.Attachment {
	if item == nil || !item.Has(placement) {
		return nil
	}
	return []appearance.Attachment{{PosedModel: appearance.PosedModel{Model: item, Pose: item.Pose(placement)}, Location: location}}
}

func (c *character) nextOutfit() error {
	if c.wardrobe == nil {
		return nil
	}
	c.outfit = (c.outfit + 1) % c.wardrobe.Outfits()
	body, err := c.wardrobe.Model(c.outfit)
	if body != nil {
		c.figure.Model = body
	}
	return err
}

// fight takes up or leaves a combat stance, or attacks, unless the last such order is still being carried out.
// An attack in peace draws the weapon first.
func (c *character) fight(in Input) {
	a := c.animator
	if !in.ToggleCombat && !in.Attack || a == nil || a.Busy() {
		return
	}
	switch {
	case a.Stance() == motion.NonCombat:
		if c.drawn == nil || !a.Do(motion.SwordCombat, 1) {
			a.Do(motion.HandCombat, 1)
		}
	case in.ToggleCombat:
		a.Do(motion.NonCombat, 1)
	}
	for _, attack := range [...]motion.Command{motion.SlashMed, motion.ThrustMed, motion.AttackMed1} {
		if !in.Attack || a.Do(attack, 1) {
			break
		}
	}
}

func (c *character) pose() {
	c.figure.Held = c.sheathed
	if c.animator == nil {
		return
	}
	c.animator.Pose(c.figure.Pose)
	if c.animator.ShownStance() == motion.SwordCombat {
		c.figure.Held = c.drawn
	}
}

// animate finishes a frame. On foot, the walker has already played the animation for its root motion.
func (g *Game) animate(in Input, dt float64) error {
	c := g.character
	switch {
	case c.animator == nil:
	case g.Flying:
		c.animator.SetGait(motion.Gait{Airborne: true})
		c.animator.Advance(dt)
	case in.ToggleFly: // it has just been given a body, which has not moved yet
		c.animator.Advance(0)
	case g.walker.Body().GroundState == physics.Grounded:
		c.fight(in)
	}
	c.pose()
	if in.NextOutfit {
		return c.nextOutfit()
	}
	return nil
}

// Figure returns the player as it is drawn, or nil if the cache lacks its Setup. Step changes it.
func (g *Game) Figure() *appearance.PosedModel {
	if g.avatar.Figure != nil {
		return g.avatar.Figure()
	}
	if g.character.figure.Model == nil {
		return nil
	}
	return &g.character.figure
}

// Tables returns the tables of the offline player.
func (g *Game) Tables() appearance.Tables {
	if g.character.wardrobe == nil {
		return appearance.HumanTables()
	}
	return g.character.wardrobe.Tables()
}

// Animator returns what plays the player's motions, or nil if the cache has none.
func (g *Game) Animator() *motion.Animator { return g.character.animator }

// Hooks returns the events that the player's animation raised in the latest Step, such as footsteps and blows.
func (g *Game) Hooks() []*cache.Hook {
	if g.advanced || g.character.animator == nil {
		return g.hooks
	}
	return g.character.animator.Hooks()
}
