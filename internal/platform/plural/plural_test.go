package plural

import "testing"

func TestOnlyOneIsSingular(t *testing.T) {
	for want, got := range map[string]string{
		"0 portals":  Count(0, "portal"),
		"1 portal":   Count(1, "portal"),
		"21 portals": Count(21, "portal"),
		"1 vertex":   Count(1, "vertex"),
		"2 vertices": Count(2, "vertex"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
