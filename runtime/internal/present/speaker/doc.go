// Package speaker plays a mix on the default sound device. Except on Windows and macOS it needs cgo, and is silent
// without.
package speaker
