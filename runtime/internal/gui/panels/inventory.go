package panels

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strconv"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var inventoryWindow = toolkit.Window{
	Name: "Inventory", W: 356, H: 540, Resizable: true, MinW: 340, MinH: 260, Anchor: toolkit.TopRight, Offset: toolkit.Point{-margin, margin},
}

// inventoryPanel shows the figure with its slots and the packs, or else the results of a search.
type inventoryPanel struct {
	packs  packView
	search string
	order  int
}

// mainPack returns the player as the item that stands for the main pack.
func mainPack(e *Env) client.Item {
	return client.Item{ID: e.Client.Player().ID, Name: "Main pack"}
}

// mainPackKey is the key of the main pack's picture, which no server names.
type mainPackKey struct{}

func paintMainPack() image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, toolkit.IconSize, toolkit.IconSize))
	for _, part := range []struct {
		box   image.Rectangle
		color color.NRGBA
	}{
		{image.Rect(12, 2, 20, 7), color.NRGBA{0x4A, 0x30, 0x1A, 0xFF}}, {image.Rect(14, 4, 18, 6), color.NRGBA{}},
		{image.Rect(2, 17, 30, 27), color.NRGBA{0x6B, 0x45, 0x24, 0xFF}}, {image.Rect(5, 7, 27, 29), color.NRGBA{0x3A, 0x25, 0x13, 0xFF}},
		{image.Rect(6, 8, 26, 28), color.NRGBA{0x9A, 0x68, 0x38, 0xFF}}, {image.Rect(6, 6, 26, 17), color.NRGBA{0x7A, 0x4F, 0x29, 0xFF}},
		{image.Rect(10, 6, 12, 23), color.NRGBA{0x4A, 0x30, 0x1A, 0xFF}}, {image.Rect(20, 6, 22, 23), color.NRGBA{0x4A, 0x30, 0x1A, 0xFF}},
		{image.Rect(9, 16, 13, 19), color.NRGBA{0xE6, 0xBE, 0x6A, 0xFF}}, {image.Rect(19, 16, 23, 19), color.NRGBA{0xE6, 0xBE, 0x6A, 0xFF}},
	} {
		draw.Draw(picture, part.box, image.NewUniform(part.color), image.Point{}, draw.Src)
	}
	return picture
}

func (p *inventoryPanel) Draw(e *Env) {
	inventory := e.Client.Inventory()
	e.Row(toolkit.Widths{toolkit.Flex(1), 104, toolkit.Fit}, func() {
		e.Field("Search", &p.search, toolkit.Field{Placeholder: "Search"})
		e.Choice("Sort", &p.order, "As packed", "By name", "By kind", "By value", "By burden")
		if e.Button("Stack all").Tooltip("Join the like stacks in all the packs").Clicked {
			e.Do(client.StackAll{})
		}
	})
	drawLoad(e, inventory.Load)
	if p.search != "" || p.order != 0 {
		drawFound(e, client.ItemSearch{Text: p.search, Order: client.ItemOrder(p.order)}.Apply(inventory.All()))
		return
	}
	drawFigure(e, inventory)
	p.packs.draw(e, inventoryWindow.Name, mainPack(e), inventory.Contents, 0)
}

func drawLoad(e *Env, load client.Load) {
	const most = 3 // times the capacity
	share, tint := float32(load.Burden)/float32(max(1, load.BurdenCapacity)), toolkit.ColorStamina
	if share > 1 {
		tint = toolkit.ColorHealth
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
		e.Progress("Burden", toolkit.Bar{Fraction: share / most, Text: fmt.Sprintf("Burden %.0f%%", 100*share), Color: tint}).
			Tooltip(fmt.Sprintf("%d of %d. Above 100%% you slow down, and at 300%% you pick nothing up.", load.Burden, load.BurdenCapacity))
		e.StyledLabel(fmt.Sprintf("Coins: %d", load.Coins), toolkit.Style{Color: toolkit.ColorAccent})
	})
}

func drawFound(e *Env, found []client.Item) {
	columns := []toolkit.Column{{Title: "Item", Width: toolkit.Flex(1)}, {Title: "Value", Width: 56, Align: toolkit.AlignRight}, {Title: "Burden", Width: 60, Align: toolkit.AlignRight}}
	e.List("Found", toolkit.List{Count: len(found), Columns: columns, Empty: "Nothing matches."}, func(i int) {
		item := found[i]
		row := rowOf(e, item, strconv.Itoa(item.Value), strconv.Itoa(item.Burden))
		if item.Slots != 0 {
			row.Name += " (worn)"
		}
		itemHabits(e, e.Item(row), item, inventoryWindow.Name)
	})
}

// figureSlot is a place on the figure, by column and row.
type figureSlot struct {
	name, short string
	slots       wire.EquipSlots
	x, y        float32
}

var figureSlots = []figureSlot{
	{"Neck", "Neck", wire.SlotNeck, 0, 0},
	{"Trinket", "Trink.", wire.SlotTrinket, 1, 0},
	{"Head", "Head", wire.SlotHeadWear, 2, 0},
	{"Right wrist", "Wrist", wire.SlotRightWrist, 0, 1},
	{"Upper arms", "Arms", wire.SlotUpperArmArmor, 1, 1},
	{"Chest", "Chest", wire.SlotChestArmor, 2, 1},
	{"Right finger", "Ring", wire.SlotRightFinger, 0, 2},
	{"Lower arms", "Elbow", wire.SlotLowerArmArmor, 1, 2},
	{"Abdomen", "Waist", wire.SlotAbdomenArmor, 2, 2},
	{"Weapon", "Main", wire.SlotMeleeWeapon | wire.SlotMissileWeapon | wire.SlotHeld | wire.SlotTwoHanded, 0, 3},
	{"Ammunition", "Ammo", wire.SlotAmmo, 1, 3},
	{"Hands", "Hand", wire.SlotHandWear, 2, 3},
	{"Cloak", "Cloak", wire.SlotCloak, 5, 0},
	{"Shirt", "Shirt", wire.SlotChestWear, 6, 0},
	{"Trousers", "Pants", wire.SlotUpperLegWear, 7, 0},
	{"Upper legs", "Thigh", wire.SlotUpperLegArmor, 5, 1},
	{"Left wrist", "Wrist", wire.SlotLeftWrist, 6, 1},
	{"Blue sigil", "Sigil", wire.SlotSigil1, 7, 1},
	{"Lower legs", "Shin", wire.SlotLowerLegArmor, 5, 2},
	{"Left finger", "Ring", wire.SlotLeftFinger, 6, 2},
	{"Yellow sigil", "Sigil", wire.SlotSigil2, 7, 2},
	{"Feet", "Feet", wire.SlotFootWear, 5, 3},
	{"Shield", "Off", wire.SlotShield, 6, 3},
	{"Red sigil", "Sigil", wire.SlotSigil3, 7, 3},
}

// drawFigure takes a drop anywhere, and wears the item wherever that goes.
func drawFigure(e *Env, inventory client.Inventory) {
	const pitch, rows, middle = toolkit.SlotSize + 4, 4, 4
	area := e.Area("Figure", toolkit.Area{H: rows * pitch}, func(p *toolkit.Painter, box toolkit.Rect) {
		left := box.Centre()[0] - middle*pitch + 2
		drawSilhouette(p, toolkit.Point{box.Centre()[0], box.Y}, pitch)
		for _, slot := range figureSlots {
			cell := toolkit.Rect{X: left + slot.x*pitch, Y: box.Y + slot.y*pitch, W: toolkit.SlotSize, H: toolkit.SlotSize}
			item, filled := inventory.In(slot.slots)
			e.At(cell, func() { drawFigureSlot(e, slot, item, filled) })
			if !filled {
				p.TextAt(cell.Centre(), slot.short, toolkit.Style{Color: toolkit.ColorMuted.Fade(0.7), Font: toolkit.Small, Align: toolkit.AlignCentre})
			}
		}
	})
	takeDrops(e, area, func(d DraggedObject) client.Action { return wieldAt(e, d, 0) })
}

func drawFigureSlot(e *Env, slot figureSlot, item client.Item, filled bool) {
	var r toolkit.Response
	if filled {
		r = itemHabits(e, e.Slot(lookOf(e, item)), item, inventoryWindow.Name)
	} else {
		r = e.Slot(toolkit.Item{Name: slot.name}).Tooltip(slot.name)
	}
	takeDrops(e, r, func(d DraggedObject) client.Action { return wieldAt(e, d, slot.slots) })
}

// wieldAt returns nil for what cannot be worn. What does not go into the slots goes where it can.
func wieldAt(e *Env, d DraggedObject, slots wire.EquipSlots) client.Action {
	item, _ := e.Client.Item(d.ID)
	if item.ValidSlots == 0 {
		return nil
	}
	return client.Wield{Item: d.ID, Slots: slots & item.ValidSlots, Amount: d.Amount}
}

// drawSilhouette draws a person four units high, from the top of the head down.
func drawSilhouette(p *toolkit.Painter, top toolkit.Point, unit float32) {
	shade := toolkit.RGB(0x5A4D3B)
	at := func(x, y float32) toolkit.Point { return top.Add(toolkit.Point{x * unit, y * unit}) }
	limb := func(width float32, joints ...toolkit.Point) {
		for i, joint := range joints {
			p.Disc(joint, width*unit/2, shade)
			if i > 0 {
				p.Line(joints[i-1], joint, width*unit, shade)
			}
		}
	}
	p.Disc(at(0, 0.34), 0.27*unit, shade)
	limb(0.2, at(0, 0.5), at(0, 0.8))
	p.Polygon(shade, at(-0.46, 0.74), at(0.46, 0.74), at(0.33, 2.1), at(-0.33, 2.1))
	for _, side := range []float32{-1, 1} {
		limb(0.24, at(0.46*side, 0.86), at(0.64*side, 1.5), at(0.7*side, 2.15))
		limb(0.31, at(0.18*side, 2.05), at(0.25*side, 2.9), at(0.27*side, 3.7))
		limb(0.18, at(0.27*side, 3.78), at(0.48*side, 3.8))
	}
}
