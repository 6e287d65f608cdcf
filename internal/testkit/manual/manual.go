// Package manual lets tests read the pages under docs, and keep the generated ones current.
package manual

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

// Pages returns the paths of the README and of every page under docs.
func Pages(t testing.TB) []string {
	t.Helper()
	var pages []string
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		matches, err := filepath.Glob(filepath.Join(conformance.Checkout(t), pattern))
		if err != nil || len(matches) == 0 {
			t.Fatalf("no page matches %s (%v)", pattern, err)
		}
		pages = append(pages, matches...)
	}
	return pages
}

// CheckReference fails if the page of that name in docs/reference differs from want. If $AC_WRITE_REFERENCE is set, as
// it is by 'make reference', it writes the page instead.
func CheckReference(t testing.TB, name, want string) {
	t.Helper()
	path := filepath.Join(conformance.Checkout(t), "docs", "reference", name)
	if os.Getenv("AC_WRITE_REFERENCE") != "" {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf("docs/reference/%s is behind the code; run 'make reference'", name)
	}
}
