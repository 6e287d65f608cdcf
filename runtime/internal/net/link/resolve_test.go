package link

import (
	"strings"
	"testing"
)

func TestAServerIsNamedByHostAndPort(t *testing.T) {
	for given, want := range map[string]string{"127.0.0.1": "127.0.0.1:9000", "127.0.0.2:9050": "127.0.0.2:9050", "[::1]:1": "[::1]:1"} {
		if got, err := Resolve(t.Context(), " "+given+" "); got.String() != want {
			t.Errorf("%q is %v, %v", given, got, err)
		}
	}
	for _, given := range []string{"", ":9000", "127.0.0.1:0", "127.0.0.1:65535", "127.0.0.1:x"} {
		if _, err := Resolve(t.Context(), given); err == nil || !strings.Contains(err.Error(), "HOST:PORT") {
			t.Errorf("%q gives %v", given, err)
		}
	}
}
