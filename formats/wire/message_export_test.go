package wire

import "iter"

// EmptyMessages yields a zero message of each kind in each of its directions.
func EmptyMessages() iter.Seq2[Direction, Message] {
	return func(yield func(Direction, Message) bool) {
		for _, l := range allLayouts() {
			for _, direction := range []Direction{ToServer, ToClient} {
				if l.from.has(direction) && !yield(direction, newMessage(direction, l.kind)) {
					return
				}
			}
		}
	}
}
