//go:build !amd64

package prefetch

import "unsafe"

func memory(unsafe.Pointer, uintptr) {}
