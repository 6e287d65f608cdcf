package controls

import (
	"fmt"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/manual"
)

const referenceIntroduction = `# Keys

These are the keys of the two presets. A letter names a place on a US keyboard, whatever your layout prints there.
[Settings](../players/settings.md#keys) explains how to change them. ` + "`make reference`" + ` generates this page.

| Action | Does | Default | Retail | Only |
|---|---|---|---|---|
`

func TestTheReferencePageIsCurrent(t *testing.T) {
	usual, retail := NewBindings(Default, nil), NewBindings(Retail, nil)
	only := map[where]string{online: "online", offline: "offline"}
	var page strings.Builder
	page.WriteString(referenceIntroduction)
	for _, d := range Actions() {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s | %s |\n", d.Action, d.Text, usual.Describe(d.Action), retail.Describe(d.Action), only[d.where])
	}
	manual.CheckReference(t, "keys.md", page.String())
}
