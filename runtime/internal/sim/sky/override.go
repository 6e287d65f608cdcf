package sky

// Override is a fog that a server puts in place of the sky's, numbered as AdminEnvirons has it. 0 is none.
type Override uint32

// overrideFog is where such a fog ends, in metres. Like the colours it is our own choice, since other projects give
// only the fogs' names.
const overrideFog = 60

// Apply changes a state, and reports whether the override is one that it knows.
func (o Override) Apply(s *State) bool {
	colors := [...][3]uint8{1: {150, 20, 20}, {20, 30, 150}, {200, 200, 200}, {20, 130, 30}, {0, 0, 0}, {0, 0, 0}}
	if o == 0 || int(o) >= len(colors) {
		return false
	}
	s.HasFog, s.FogStart, s.FogEnd, s.FogColor = true, 0, overrideFog, colors[o]
	return true
}
