package controls

import "slices"

// State is which actions are held, and which began during the frame.
type State struct {
	Bindings Bindings
	down     map[Key]Action // "" for a key that does nothing
	begun    []Action
}

// ActionOf returns the action whose chord needs the most of the modifiers that are down: Alt+A before A.
func (s *State) ActionOf(key Key) (best Action) {
	most := -1
	for _, d := range Actions() {
		for _, chord := range s.Bindings[d.Action] {
			needed := chord.modifiers()
			if chord.Key == key && len(needed) > most && !slices.ContainsFunc(needed, func(k Key) bool { return !s.IsDown(k) }) {
				best, most = d.Action, len(needed)
			}
		}
	}
	return best
}

// CompletesChord reports whether the modifiers that are down change what a key does.
func (s *State) CompletesChord(key Key) bool {
	alone := State{Bindings: s.Bindings}
	return s.ActionOf(key) != alone.ActionOf(key)
}

// Press begins a key's action.
func (s *State) Press(key Key) {
	if _, repeated := s.down[key]; repeated {
		return
	}
	best := s.ActionOf(key)
	if s.down == nil {
		s.down = map[Key]Action{}
	}
	s.down[key] = best
	if best != "" {
		s.begun = append(s.begun, best)
	}
}

// IsDown reports whether a key is down.
func (s *State) IsDown(key Key) bool {
	_, down := s.down[key]
	return down
}

// Release ends whatever the key began.
func (s *State) Release(key Key) { delete(s.down, key) }

// ReleaseAll is for a window that loses the focus and will not hear of releases.
func (s *State) ReleaseAll() { clear(s.down) }

// Begun lists the actions that began during the frame, in order.
func (s *State) Begun() []Action { return s.begun }

// Held reports whether a key of the action is down, or was tapped since the last frame.
func (s *State) Held(a Action) bool { return s.Holding(a) || slices.Contains(s.begun, a) }

// Holding reports whether a key of the action is down.
func (s *State) Holding(a Action) bool {
	for _, held := range s.down {
		if held == a {
			return true
		}
	}
	return false
}

// Axis returns 1, 0 or -1 for two opposite actions.
func (s *State) Axis(positive, negative Action) (level float64) {
	if s.Held(positive) {
		level++
	}
	if s.Held(negative) {
		level--
	}
	return level
}

// EndFrame forgets what began.
func (s *State) EndFrame() { s.begun = s.begun[:0] }
