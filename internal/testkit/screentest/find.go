package screentest

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// FindWindow waits for a process's window whose title matches a pattern, and returns its id for xdotool. A search fails
// if any window closes while it runs, as the hidden ones of other packages' tests do, so it is tried again.
func FindWindow(t testing.TB, pid int, title string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		id, err := exec.CommandContext(ctx, "xdotool", "search", "--sync", "--all", "--pid", strconv.Itoa(pid), "--name", title).Output()
		if err == nil {
			return strings.TrimSpace(string(id))
		}
		if ctx.Err() != nil {
			t.Fatalf("xdotool found no window of process %d called %s: %v", pid, title, err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}
