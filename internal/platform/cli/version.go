package cli

import (
	"fmt"
	"regexp"
	"runtime/debug"
)

// Version is the release. A build may set it with -ldflags -X.
var Version = "0.1.0"

// commit is set by the Makefile and scripts/dist.sh, since Go records none in a git worktree.
var commit string

// Build names the release and the commit that this program was built from, as in "0.1.0 (commit 1f0dc9c04b2e)".
func Build() string {
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("%s (%s)", Version, describeCommit(commit, info))
}

// pseudoVersion is what 'go install MODULE@BRANCH' records, which ends with the commit.
var pseudoVersion = regexp.MustCompile(`[-.]\d{14}-([0-9a-f]{12})`)

func describeCommit(linked string, info *debug.BuildInfo) string {
	if linked != "" {
		return "commit " + linked
	}
	if info == nil {
		info = new(debug.BuildInfo)
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	revision, match := settings["vcs.revision"], pseudoVersion.FindStringSubmatch(info.Main.Version)
	switch {
	case revision != "" && settings["vcs.modified"] == "true":
		return fmt.Sprintf("commit %.12s+modified", revision)
	case revision != "":
		return fmt.Sprintf("commit %.12s", revision)
	case match != nil:
		return "commit " + match[1]
	case info.Main.Sum != "":
		return "tag " + info.Main.Version
	}
	return "commit unknown"
}
