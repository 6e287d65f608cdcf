package reference

import (
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/reference/api.md")

func TestTheReferencePageIsCurrent(t *testing.T) {
	const path = "../../../../docs/reference/api.md"
	if *update {
		if err := os.WriteFile(path, []byte(Markdown()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(page) != Markdown() {
		t.Error("docs/reference/api.md is behind the registry; run 'make reference'")
	}
}
