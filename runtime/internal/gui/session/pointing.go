package session

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Distances in metres, and times in seconds.
const (
	nameDistance, pickDistance = 30, 60
	sightingLasts              = 0.3
	doubleClick                = 0.4
)

// sighting is whether an object could be seen when that was last tested, which takes a sweep.
type sighting struct {
	seen  bool
	until float64
}

// act does what an action does online, and reports whether it is such an action.
func (s *Session) act(action controls.Action) bool {
	o := s.Online
	attack := func(height wire.AttackHeight) {
		if target := o.Objects.Get(o.Selected); target == nil || !target.IsAttackable() {
			o.SelectNext((*entity.Object).IsAttackable)
		}
		s.complainInChat(o.Attack(o.Selected, height, float32(s.hud.power)/10))
	}
	switch action {
	case controls.Combat:
		s.complainInChat(o.SetCombat(!o.InCombat()))
	case controls.Attack:
		attack(wire.AttackMedium)
	case controls.AttackHigh:
		attack(wire.AttackHigh)
	case controls.AttackLow:
		attack(wire.AttackLow)
	case controls.MorePower:
		s.changePower(1)
	case controls.LessPower:
		s.changePower(-1)
	case controls.NextTarget:
		o.SelectNext(func(o *entity.Object) bool { return o.IsCreature() && !o.IsDead() })
	case controls.NextThing:
		o.SelectNext(func(o *entity.Object) bool { return !o.IsCreature() })
	case controls.Use:
		s.complainInChat(o.Use(o.Selected))
	case controls.Select:
		s.click(attack)
	case controls.OlderChat:
		s.hud.scroll(chatRows / 2)
	case controls.NewerChat:
		s.hud.scroll(-chatRows / 2)
	case controls.Fly, controls.Outfit:
	default:
		return false
	}
	return true
}

// click selects what is under the pointer. A second click uses it, or in combat attacks it.
func (s *Session) click(attack func(wire.AttackHeight)) {
	if s.Canvas.Font == nil {
		return
	}
	o, at := s.Online, s.Pointer.Mouse.Mul(1/s.Canvas.Scale())
	if s.chatBox().Contains(at) {
		return
	}
	picked, again := s.pick(at), s.now-s.hud.clickedAt < doubleClick
	s.hud.clickedAt = s.now
	switch {
	case picked == nil:
		o.Select(0)
	case picked.ID != o.Selected || !again:
		o.Select(picked.ID)
	case picked.IsAttackable() && o.InCombat():
		attack(wire.AttackMedium)
	default:
		s.complainInChat(o.Use(picked.ID))
	}
}

func (s *Session) pick(at mgl32.Vec2) (nearest *entity.Object) {
	lens, least := s.lens(), float32(pickDistance)
	for o := range s.Online.Objects.All() {
		if !online.Selectable(o) || o == s.Online.Objects.Player() {
			continue
		}
		if box, away := s.boxOf(o, &lens); away > 0 && away < least && box.Contains(at) && s.inSight(o) {
			nearest, least = o, away
		}
	}
	return nearest
}

func (s *Session) lens() mgl32.Mat4 { return s.Game.View.Lens(s.Canvas.W/s.Canvas.H, 1, 2) }

// nearby returns a position in the frame of the player's landblock.
func (s *Session) nearby(at space.Position) mgl32.Vec3 {
	return at.Origin.Add(space.Offset(s.Game.Player.Cell.Landblock(), at.Cell.Landblock()))
}

// project returns where a point is on the screen, and its distance, which is negative behind the eye.
func (s *Session) project(point mgl32.Vec3, lens *mgl32.Mat4) (at mgl32.Vec2, away float32) {
	clip := lens.Mul4x1(point.Sub(s.Game.View.Eye).Vec4(1))
	if !(clip[3] >= 0.2) {
		return at, -1
	}
	return mgl32.Vec2{(1 + clip[0]/clip[3]) * s.Canvas.W / 2, (1 - clip[1]/clip[3]) * s.Canvas.H / 2}, clip[3]
}

func sizeOf(o *entity.Object) (radius, height float32) {
	return mgl32.Clamp(o.Radius(), 0.3, 3), mgl32.Clamp(o.Height(), 0.4, 12)
}

// boxOf returns about where an object is on the screen, and its distance, which is negative behind the eye.
func (s *Session) boxOf(o *entity.Object, lens *mgl32.Mat4) (ui.Rect, float32) {
	radius, height := sizeOf(o)
	feet, away := s.project(s.nearby(o.Drawn()), lens)
	head, headAway := s.project(s.nearby(o.Drawn()).Add(mgl32.Vec3{0, 0, height}), lens)
	if min(away, headAway) < 0 {
		return ui.Rect{}, -1
	}
	half := radius * lens.Row(0).Vec3().Len() / away * s.Canvas.W / 2
	return ui.Rect{X: head[0] - half, Y: head[1], W: 2 * half, H: max(feet[1]-head[1], half)}, away
}

func (s *Session) inSight(o *entity.Object) bool {
	radius, height := sizeOf(o)
	return s.Game.Sees(s.nearby(o.Drawn()).Add(mgl32.Vec3{0, 0, 0.75 * height}), radius+0.3)
}

// drawNames names the creatures and portals that are near and in sight, and marks what is selected.
func (s *Session) drawNames() {
	c, lens, sweeps := &s.Canvas, s.lens(), 6
	for id, last := range s.hud.sightings {
		if last.until < s.now-1 {
			delete(s.hud.sightings, id)
		}
	}
	for o := range s.Online.Objects.All() {
		selected := o.ID == s.Online.Selected
		if !online.Selectable(o) || o == s.Online.Objects.Player() || !selected && !o.IsCreature() && !o.IsPortal() && !o.IsLifestone() {
			continue
		}
		box, away := s.boxOf(o, &lens)
		if away < 0 || away > nameDistance && !selected || box.X > c.W || box.X+box.W < 0 {
			continue
		}
		if s.hud.sightings[o.ID].until < s.now && sweeps > 0 && !selected {
			s.hud.sightings[o.ID], sweeps = sighting{s.inSight(o), s.now + sightingLasts}, sweeps-1
		}
		if selected {
			s.drawCorners(box, colorOf(o))
		} else if !s.hud.sightings[o.ID].seen {
			continue
		}
		s.label(box.X+box.W/2, box.Y-ui.LineHeight-4, chat.Plain(o.Name()), colorOf(o))
	}
}

// label writes over the world, with a shadow.
func (s *Session) label(x, y float32, text string, color ui.Color) {
	text = s.Canvas.Head(text, 240)
	s.Canvas.Centred(x+1, y+1, text, ui.Color{0, 0, 0, 220})
	s.Canvas.Centred(x, y, text, color)
}

func (s *Session) drawCorners(box ui.Rect, color ui.Color) {
	const arm, thick = 8, 2
	for corner := range 4 {
		right, below := float32(corner%2), float32(corner/2)
		x, y := box.X+right*box.W, box.Y+below*box.H
		s.Canvas.Fill(ui.Rect{X: x - right*arm, Y: y - below*thick, W: arm, H: thick}, color)
		s.Canvas.Fill(ui.Rect{X: x - right*thick, Y: y - below*arm, W: thick, H: arm}, color)
	}
}
