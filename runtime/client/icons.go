package client

import (
	"image"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/rules/icons"
)

// IconKind says how an icon is put together.
type IconKind string

// The kinds of icon.
const (
	IconPlain     IconKind = ""          // Image as it is, such as a skill's
	IconItem      IconKind = "item"      // Image, Underlay and Overlay, by ItemType and Effects
	IconSpell     IconKind = "spell"     // the spell with the ID
	IconComponent IconKind = "component" // the spell component with the ID
)

// Icon describes a small picture. Equal icons look the same within one World, so it can be the key of a map.
type Icon struct {
	Kind     IconKind `json:"kind,omitempty"`
	Image    space.ID `json:"image,omitempty"`
	Underlay space.ID `json:"underlay,omitempty"`
	Overlay  space.ID `json:"overlay,omitempty"`
	ItemType uint32   `json:"item_type,omitempty"` // the game's mask, which chooses the background
	Effects  uint32   `json:"effects,omitempty"`   // the game's mask of UI effects, which colours the outline
	ID       uint32   `json:"id,omitempty"`
}

// IconImage draws an icon as the game does: 32 by 32 pixels, but for a plain one, which keeps its size. Art that the
// cache lacks or cannot read gets a plain stand-in, and 'acplay doctor' says which. Each call makes a new image.
func (w *World) IconImage(icon Icon) image.Image {
	art := icons.Art{Image: w.iconLayer}
	if maps, err := w.inner.Tables.IconMaps(); err == nil {
		art.Maps = *maps
	}
	switch icon.Kind {
	case IconItem:
		return art.Item(icons.Item{Image: icon.Image, Underlay: icon.Underlay, Overlay: icon.Overlay, Type: icon.ItemType, Effects: icon.Effects})
	case IconSpell:
		spells, _ := w.inner.Tables.Spells() // a missing table has no spell
		return art.Spell(spells.Spell(icon.ID))
	case IconComponent:
		components, _ := w.inner.Tables.Components() // nor any component
		if component := components.Component(icon.ID); component != nil {
			return art.Component(component.Icon)
		}
		return art.Component(0)
	default:
		return art.Plain(icon.Image)
	}
}

func (w *World) iconLayer(id space.ID) *image.NRGBA {
	picture, _ := w.inner.Cache.ImageByID(id) // one that cannot be read gets a stand-in
	return picture
}
