// Package prefetch asks the processor to start loading memory that will soon be used. It changes no result.
//
// Between two frames the caches may lose everything, and a loop over a crowd then waits for memory at each pointer that it
// follows. Asking for the next object while working on this one lets the waits overlap with the work.
package prefetch

import "unsafe"

// Value prefetches what a pointer points to. The pointer may be nil.
func Value[T any](p *T) {
	if p != nil {
		memory(unsafe.Pointer(p), unsafe.Sizeof(*p))
	}
}

// FirstFields prefetches only the first 96 bytes of a struct. Unlike taking the address of a field, which reads the struct
// to check for nil, it does not wait.
func FirstFields[T any](p *T) {
	if p != nil {
		memory(unsafe.Pointer(p), min(unsafe.Sizeof(*p), 96))
	}
}

// Slice prefetches a slice's elements.
func Slice[T any](s []T) {
	if len(s) > 0 {
		memory(unsafe.Pointer(&s[0]), uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
}

// Beyond prefetches the room for so many more elements of a slice, as far as its capacity goes.
func Beyond[T any](s []T, count int) { Slice(s[len(s):min(len(s)+count, cap(s))]) }
