package plugin

// LookTwice does what the watcher does in a second.
func (h *Host) LookTwice() {
	for range 2 {
		h.watcher.Look()
		for _, s := range h.slots {
			if s.required != nil {
				s.required.Look()
			}
		}
	}
}

// EventNames is those that Lua can ask for.
var EventNames = eventNames
