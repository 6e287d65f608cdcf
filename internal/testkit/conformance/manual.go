package conformance

import (
	"path/filepath"
	"testing"
)

// Manual returns the paths of the README and of every page under docs.
func Manual(t testing.TB) []string {
	t.Helper()
	var pages []string
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		matches, err := filepath.Glob(filepath.Join(Checkout(t), pattern))
		if err != nil || len(matches) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		pages = append(pages, matches...)
	}
	return pages
}
