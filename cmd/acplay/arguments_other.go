//go:build !linux

package main

// hideArguments does nothing here: only Linux is known to show the very memory of os.Args.
func hideArguments(string) {}
