package main

import (
	"os"
	"strings"
	"unsafe"
)

// hideArguments overwrites a password in the list of processes, which every user can read. The strings of os.Args are
// the very memory that the kernel shows there.
func hideArguments(password string) {
	for _, word := range strings.Fields(password) { // launchers do not quote
		for _, arg := range os.Args[1:] {
			if strings.Contains(arg, word) {
				clear(unsafe.Slice(unsafe.StringData(arg), len(arg)))
			}
		}
	}
}
