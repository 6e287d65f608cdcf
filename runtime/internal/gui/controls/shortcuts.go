package controls

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
)

const shortcutPrefix = "shortcut_"

// Shortcut returns the action for a slot of the toolbar, from 1.
func Shortcut(slot int) Action { return Action(shortcutPrefix + strconv.Itoa(slot)) }

// ShortcutSlot returns the slot that an action is for, or 0.
func ShortcutSlot(a Action) int {
	number, isShortcut := strings.CutPrefix(string(a), shortcutPrefix)
	if !isShortcut {
		return 0
	}
	slot, _ := strconv.Atoi(number) // only Shortcut makes such names
	return slot
}

// shortcutActions gives the first nine slots the digits, and the others the same with Alt.
func shortcutActions() (rows []Description) {
	const digits = 9
	for slot := 1; slot <= client.ShortcutSlots; slot++ {
		key := strconv.Itoa(slot)
		if slot > digits {
			key = fmt.Sprint("Alt+", slot-digits)
		}
		rows = append(rows, Description{Shortcut(slot), fmt.Sprint("Shortcut ", slot), key, key, online, nil})
	}
	return rows
}
