package rules

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/manual"
)

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // relative, since it has no colon
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(text), "")
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

type target struct{ written, path, anchor string }

// targets returns where a page's relative links lead.
func targets(t *testing.T, page string) (found []target) {
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, page), ""), -1) {
		relative, anchor, _ := strings.Cut(match[1], "#")
		path := page
		if relative != "" {
			path = filepath.Join(filepath.Dir(page), relative)
		}
		found = append(found, target{match[1], path, anchor})
	}
	return found
}

func TestLinksInTheManualResolve(t *testing.T) {
	for _, page := range append(manual.Pages(t), filepath.Join(conformance.Checkout(t), "CHANGELOG.md")) {
		for _, to := range targets(t, page) {
			if _, err := os.Stat(to.path); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, to.written)
			} else if to.anchor != "" && !slices.Contains(anchors(t, to.path), to.anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, to.written)
			}
		}
	}
}

func TestEveryPageIsInTheIndex(t *testing.T) {
	listed := targets(t, filepath.Join(conformance.Checkout(t), "docs", "README.md"))
	for _, page := range manual.Pages(t) {
		isListed := slices.ContainsFunc(listed, func(to target) bool { return to.path == page })
		if !isListed && filepath.Base(page) != "README.md" {
			t.Errorf("docs/README.md does not list %s", page)
		}
	}
}
