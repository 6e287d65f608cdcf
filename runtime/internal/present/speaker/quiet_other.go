//go:build !linux && (cgo || windows || darwin)

package speaker

func quietDriver() {}
