package client

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

// Item is something that can be carried, at one moment.
type Item struct {
	ID       wire.ObjectID
	Name     string        `help:"empty for a moment, until the server has described the item"`
	Class    uint32        `help:"the server's weenie class id"`
	Type     wire.ItemType `help:"the game's mask"`
	Category string        `help:"the type in words, such as armour or food"`
	Stack    int           `help:"how many it is; 1 if it does not stack"`
	MaxStack int
	Value    int `help:"of the whole stack"`
	Burden   int `help:"of the whole stack"`
	Uses     int `help:"those that are left"`
	MaxUses  int

	TakesPackSlot bool `help:"it is a pack or a focus"`
	Material      uint32
	MaterialName  string `help:"such as Iron; the name usually lacks it"`
	PluralName    string `help:"empty unless the server gives one"`
	Workmanship   float32

	Container  wire.ObjectID   `help:"the player for the main pack; none if it is wielded or on the ground"`
	Slots      wire.EquipSlots `help:"the mask of where it is wielded, or 0"`
	ValidSlots wire.EquipSlots `help:"the mask of where it can be"`
	Coverage   wire.Coverage   `help:"the mask of what a garment covers"`
	AmmoType   wire.AmmoType   `help:"of ammunition, or what a launcher takes"`
	Spell      wire.SpellID    `help:"what a wand, gem or scroll holds, or 0"`
	Pending    bool            `help:"a request about it has not been answered"`
	Icon       Icon            `api:"-"`
}

// FullName returns the name of one such item with its material, such as "Iron Sabre".
func (i Item) FullName() string { return items.WithMaterial(i.Name, i.MaterialName) }

// Label returns the FullName, or for a stack its count and the plural, such as "12 Arrows".
func (i Item) Label() string {
	if i.Stack > 1 {
		return fmt.Sprintf("%d %s", i.Stack, items.WithMaterial(cmp.Or(i.PluralName, items.Plural(i.Name)), i.MaterialName))
	}
	return i.FullName()
}

func (i Item) text() string { return fmt.Sprintf("%v %s", i.ID, i.Label()) }

// Pack is what takes a pack slot: a pack, or a focus, which holds nothing.
type Pack struct {
	Item
	Capacity int `help:"how many items it holds; -1 for any number"`
	Items    []Item
}

// Contents is what a container holds, in order.
type Contents struct {
	Items        []Item `help:"those that lie loose in it"`
	Packs        []Pack
	Capacity     int `help:"how many loose items it holds; -1 for any number"`
	PackCapacity int
}

// All returns the loose items, and then each pack followed by its items.
func (c Contents) All() []Item {
	all := slices.Clone(c.Items)
	for _, pack := range c.Packs {
		all = append(append(all, pack.Item), pack.Items...)
	}
	return all
}

// ItemOrder is a way to sort items.
type ItemOrder int

// The orders. Without one, items stay as they lie in the packs.
const (
	ByName ItemOrder = iota + 1
	ByCategory
	ByValue  // the dearest first
	ByBurden // the heaviest first
)

// ItemSearch chooses and sorts items.
type ItemSearch struct {
	Text  string    `api:",optional" help:"words that the name, the material or the category must all contain, in any letter case"`
	Order ItemOrder `api:"sort,option" oneof:"name category value burden"`
}

// Apply returns those of some items that match, in the search's order.
func (s ItemSearch) Apply(among []Item) []Item {
	words := strings.Fields(strings.ToLower(s.Text))
	found := slices.DeleteFunc(slices.Clone(among), func(i Item) bool {
		text := strings.ToLower(i.Name + " " + i.Label() + " " + i.Category)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	slices.SortStableFunc(found, func(a, b Item) int {
		switch {
		case s.Order == 0:
			return 0
		case s.Order == ByCategory && a.Category != b.Category:
			return strings.Compare(a.Category, b.Category)
		case s.Order == ByValue && a.Value != b.Value:
			return b.Value - a.Value
		case s.Order == ByBurden && a.Burden != b.Burden:
			return b.Burden - a.Burden
		}
		return strings.Compare(strings.ToLower(a.FullName()), strings.ToLower(b.FullName()))
	})
	return found
}

// Item returns anything that the player carries, sees or is offered, or false.
func (c *Client) Item(id wire.ObjectID) (Item, bool) {
	if c.description(id) == nil {
		return Item{}, false
	}
	return c.describeItem(id), true
}

// description returns nil for an object that is not at hand, or that the server has not described yet.
func (c *Client) description(id wire.ObjectID) *wire.WeenieDesc {
	o, places := c.table.Get(id), &c.inventory.places
	if o != nil && (c.objects.tracked[id] != nil || o == c.table.Player() || places.Owns(id) || places.InOpen(id)) {
		return &o.Weenie
	}
	return c.offeredDescription(id)
}

// findItem is description, with an error in place of nil.
func (c *Client) findItem(id wire.ObjectID) (*wire.WeenieDesc, error) {
	if w := c.description(id); w != nil {
		return w, nil
	}
	return nil, fmt.Errorf("%w %v; it may have left", ErrNoObject, id)
}

func (c *Client) describeItem(id wire.ObjectID) Item {
	item := Item{ID: id, Stack: 1, MaxStack: 1}
	if w := c.description(id); w != nil {
		item = c.itemOf(id, w)
	}
	place, _ := c.inventory.places.Of(id)
	item.Container, item.Slots, item.Pending = place.Container, place.Slots, c.inventory.isPending(id)
	return item
}

func (c *Client) itemOf(id wire.ObjectID, w *wire.WeenieDesc) Item {
	materials, _ := c.world.inner.Tables.Materials() // without the table, names lack the material
	return Item{
		ID: id, Name: nameOf(w), Class: w.Class, Type: w.Type, Category: items.Category(w),
		Stack: items.Stack(w), MaxStack: max(1, int(w.MaxStackSize)), Value: int(w.Value), Burden: int(w.Burden),
		Uses: int(w.Structure), MaxUses: int(w.MaxStructure), Material: w.Material, Workmanship: w.Workmanship,
		MaterialName: chat.OneLine(materials.Name(w.Material)), PluralName: chat.OneLine(w.PluralName),
		TakesPackSlot: items.KindOf(w) != wire.ContainerNone, ValidSlots: items.ValidSlots(w), Coverage: w.Coverage, AmmoType: w.AmmoType, Spell: w.Spell,
		Icon: Icon{
			Kind: IconItem, Image: w.Icon, Underlay: w.IconUnderlay, Overlay: w.IconOverlay, ItemType: uint32(w.Type), Effects: uint32(w.IconEffects),
		},
	}
}

func nameOf(w *wire.WeenieDesc) string { return chat.OneLine(w.Name) }

func (c *Client) describeItems(ids []wire.ObjectID) []Item {
	described := make([]Item, len(ids))
	for i, id := range ids {
		described[i] = c.describeItem(id)
	}
	return described
}

func (c *Client) capacity(container wire.ObjectID, packs bool) int {
	if w := c.description(container); w != nil {
		return items.Capacity(w, packs)
	}
	return 0
}

func (c *Client) contentsOf(container wire.ObjectID) Contents {
	places := &c.inventory.places
	contents := Contents{
		Items: c.describeItems(places.Items(container)), Capacity: c.capacity(container, false), PackCapacity: c.capacity(container, true),
	}
	for _, id := range places.Packs(container) {
		contents.Packs = append(contents.Packs, Pack{c.describeItem(id), c.capacity(id, false), c.describeItems(places.Items(id))})
	}
	return contents
}

// situationOf says where an object is, for the player.
func (c *Client) situationOf(id wire.ObjectID) items.Situation {
	places := &c.inventory.places
	place, _ := places.Of(id)
	switch {
	case id == places.Player:
		return items.Self
	case place.Slots != 0:
		return items.Wielded
	case places.Owns(id):
		return items.Carried
	case places.InOpen(id):
		return items.InOpenContainer
	}
	return items.InWorld
}
