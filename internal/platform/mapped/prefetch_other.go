//go:build !unix

package mapped

// Prefetch does nothing on Windows.
func (b Bytes) Prefetch(_, _ int) {}
