package compat

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

// programs runs the three programs as a script would, in a folder of their own.
type programs struct{ bin, work string }

func build(t *testing.T) programs {
	t.Helper()
	p := programs{t.TempDir(), t.TempDir()}
	goTool(t, "build", "-o", p.bin, "./cmd/...")
	return p
}

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	var notes bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = conformance.Checkout(t), append(os.Environ(), "CGO_ENABLED=0"), &notes
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, &notes)
	}
	return string(out)
}

// run takes a command line whose words have no spaces, and which may end with " < " and its input.
func (p programs) run(t *testing.T, line string) (stdout, stderr string, code int) {
	t.Helper()
	line, input, _ := strings.Cut(line, " < ")
	words := strings.Fields(line)
	var out, notes strings.Builder
	cmd := exec.CommandContext(t.Context(), filepath.Join(p.bin, words[0]), words[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.work, strings.NewReader(input+"\n"), &out, &notes
	cmd.Env = append(os.Environ(), "AC_DATS=dats", "AC_CACHE=cache", "XDG_CONFIG_HOME="+p.work, "AppData="+p.work,
		"XDG_CACHE_HOME="+p.work, "LocalAppData="+p.work, "HOME="+p.work)
	err := cmd.Run()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), notes.String(), cmd.ProcessState.ExitCode()
}
