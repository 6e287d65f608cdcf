package icons

import (
	"image/color"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
)

const firstSkillIcon space.ID = 0x06008300

// skillIcon is a drawing on a background, which one or more skills have.
type skillIcon struct {
	draw   func(*canvas)
	ground uint32
	skills []record.SkillID
}

func skillIcons() []skillIcon {
	const combat, magic, other = 0x6A3C38, 0x44407C, 0x3C5C48
	icon := func(draw func(*canvas), ground uint32, skills ...record.SkillID) skillIcon {
		return skillIcon{draw, ground, skills}
	}
	arms := weapons()
	return []skillIcon{
		icon(hammer, other, 18, 28, 29, 30, 40), // tinkering and salvaging
		icon(shield, combat, 6, 7, 48), icon(shield, magic, 15),
		icon(arms[demoids.IconGreatsword], combat, 41), icon(arms[demoids.IconSword], combat, 44, 45, 49),
		icon(arms[demoids.IconDagger], combat, 46, 51), icon(bow, combat, 47), icon(func(c *canvas) { arm(c, skin) }, combat, 50, 52),
		icon(book, magic, 14), icon(goods()[demoids.IconManaStone], magic, 16), icon(person, magic, 31), icon(wand, magic, 32),
		icon(spells()[Heal], magic, 33), icon(flame, magic, 34), icon(skull, magic, 43), icon(portal, magic, 54),
		icon(person, other, 19, 20, 35, 36), icon(goods()[demoids.IconHealingKit], other, 21), icon(wing, other, 22), icon(key, other, 23),
		icon(boots, other, 24), icon(wolf, other, 27), icon(arms[demoids.IconArrow], other, 37), icon(bottle(green), other, 38), icon(apple, other, 39),
	}
}

// Skill returns the icon of a skill.
func Skill(id record.SkillID) space.ID {
	return firstSkillIcon + space.ID(max(0, slices.IndexFunc(skillIcons(), func(s skillIcon) bool { return slices.Contains(s.skills, id) })))
}

// addSkills writes whole pictures, since a client shows a skill's icon as it is.
func addSkills(lib *library.Library) {
	for i, icon := range skillIcons() {
		var c canvas
		icon.draw(&c)
		subject, ground := c.Outlined(), background(icon.ground)
		lib.PinImage(firstSkillIcon+space.ID(i), paint.Pixels(func(x, y int) color.NRGBA {
			switch p := subject.NRGBAAt(x, y); {
			case p.A == 0:
				return ground.NRGBAAt(x, y)
			case p.R == 255: // the outline
				return paint.Lit(ink, 60)
			default:
				return p
			}
		}))
	}
}
