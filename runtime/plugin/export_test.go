package plugin

// LookTwice does what the watcher does in a second.
func (h *Host) LookTwice() {
	h.watcher.Look()
	h.watcher.Look()
}

// EventNames is those that Lua can ask for.
var EventNames = eventNames
