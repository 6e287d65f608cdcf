package cli

import (
	"runtime/debug"
	"testing"
)

func TestTheCommitIsFoundHoweverTheProgramWasBuilt(t *testing.T) {
	checkout := func(modified string) *debug.BuildInfo {
		return &debug.BuildInfo{Settings: []debug.BuildSetting{
			{Key: "vcs.revision", Value: "0123456789abcdef0123456789abcdef01234567"}, {Key: "vcs.modified", Value: modified},
		}}
	}
	installed := func(version string) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Version: version, Sum: "h1:x"}}
	}
	for _, c := range []struct {
		linked string
		info   *debug.BuildInfo
		want   string
	}{
		{"", checkout("false"), "commit 0123456789ab"},
		{"", checkout("true"), "commit 0123456789ab+modified"},
		{"fedcba987654", checkout("false"), "commit fedcba987654"},
		{"", installed("v0.0.0-20260102030405-abcdef012345"), "commit abcdef012345"},
		{"", installed("v0.1.1-0.20260102030405-abcdef012345"), "commit abcdef012345"},
		{"", installed("v0.1.0"), "tag v0.1.0"},
		{"", &debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}, "commit unknown"},
		{"", nil, "commit unknown"},
	} {
		if got := describeCommit(c.linked, c.info); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
