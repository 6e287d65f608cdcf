package prefetch

import "unsafe"

//go:noescape
func memory(start unsafe.Pointer, bytes uintptr)
