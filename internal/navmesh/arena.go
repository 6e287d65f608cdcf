package navmesh

// arena hands out slices that live until it is reset.
type arena[T any] struct{ chunk []T }

// take returns an empty slice with room for so many items.
func (a *arena[T]) take(room int) []T {
	if cap(a.chunk)-len(a.chunk) < room {
		a.chunk = make([]T, 0, max(256, 2*cap(a.chunk), room))
	}
	first := len(a.chunk)
	a.chunk = a.chunk[:first+room]
	return a.chunk[first : first : first+room]
}

func (a *arena[T]) copyOf(items []T) []T { return append(a.take(len(items)), items...) }

func (a *arena[T]) reset() { a.chunk = a.chunk[:0] }
