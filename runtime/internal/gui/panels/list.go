package panels

import (
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// list has every panel, in the order in which they are drawn, are asked, and have their buttons and strips.
func list(e *Env) []*entry {
	return []*entry{
		{panel: &e.Lobby, when: inLobby},
		{panel: &e.world},
		{panel: new(wayFinder)},
		{panel: drawer(drawMarkers)},
		{panel: drawer(drawBanner), when: online},
		{panel: drawer(drawLandPatch), when: online},
		{panel: drawer(drawVitals), when: online},
		{panel: drawer(drawRadar), when: online},
		{panel: new(selectionStrip), when: online},
		{panel: drawer(drawJumpPower)},
		{panel: &e.Chat},
		{panel: new(timeBar), when: online},
		{panel: new(toolbar)},
		{panel: drawer(drawPluginPanels)},
		{panel: new(pluginWindows)},
		{panel: new(chatLog)},
		{panel: new(greeting)},

		// The game's windows.
		{panel: new(combatBar), when: online},
		{panel: drawer(drawEnchantmentStrip), when: online},
		{panel: new(characterSheet), window: characterWindow, key: controls.Character, button: "Character", when: online, followsEvents: true},
		{panel: new(spellbook), window: spellbookWindow, key: controls.Spellbook, button: "Spells", when: online, followsEvents: true},
		{panel: drawer(drawEnchantments), window: enchantmentsWindow, key: controls.Enchantments, when: online},
		{panel: new(worldMap), window: mapWindow, key: controls.Map, button: "Map"},
		{panel: new(inventoryPanel), window: inventoryWindow, key: controls.Inventory, button: "Inventory", when: online, followsEvents: true},
		{panel: new(containerPanel), when: online},
		{panel: new(examiner), window: examineWindow, when: online},
		{panel: new(shopPanel), when: online},
		{panel: new(tradePanel), when: online},
		{panel: new(salvagePanel), window: salvageWindow, when: online},
		{panel: new(bookPanel), when: online},
		{panel: new(questionPanel), when: online},
		{panel: shortcutStrip{}, when: online}, // after any panel that has its own use for the digits
		{panel: new(itemPointer), when: online},
		{panel: new(social), window: socialWindow, key: controls.Social, button: "Social", when: online, followsEvents: true},
		{panel: drawer(drawFellows), when: online},
		{panel: new(houseOffer), when: online},
		{panel: characterOptions{}, when: online},

		// The program's windows.
		{panel: new(options), window: optionsWindow, key: controls.Settings, button: "Options", when: always},
		{panel: drawer(drawHelp), window: helpWindow, key: controls.Help, when: always},
		{panel: drawer(e.Debug.drawInfo), window: infoWindow, key: controls.Info, open: &e.Settings.Info},
		{panel: drawer(e.Debug.drawGraph), window: graphWindow, key: controls.FrameGraph, open: &e.Settings.FrameGraph},
		{panel: drawer(drawCompass), window: compassWindow, key: controls.Compass, open: &e.Settings.Compass},
	}
}

// entry is a line of the list. Only panel is required.
type entry struct {
	// panel is a Drawer, or has any of the other methods in hooks.go.
	panel any
	// With a window, Draw fills that while it is open, and its name serves for Env.Open. Without one, Draw is always
	// called, and shows what windows it likes.
	window toolkit.Window
	key    controls.Action // opens and closes the window; it needs a row in controls.Actions
	button string          // the label of a button in the toolbar that does the same
	when   when
	// followsEvents says that the window changes only with the client's events and the user's input, so it can be kept.
	followsEvents bool
	open          *bool // where it is kept whether the window is open, if that is a setting

	// What each frame needs of the panel is found once, since asserting an interface allocates now and then.
	drawer Drawer
	hearer Hearer
}

// when says when a panel is there. At other times it only hears events.
type when uint8

const (
	inWorld when = iota // online or offline
	online              // in the world of a server, or of a recording
	inLobby
	always
)
