package sandbox

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	programs  = flag.Uint64("programs", 500, "how many generated programs to compare with lua5.1")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the first generated program")
)

//go:embed testdata/prelude.lua
var prelude string

const (
	endOfOutput = "-- end of output --\n"
	failed      = "the program failed\n"
)

func withPrelude(program string) string { return prelude + program }

// runInCLua returns what each script prints in lua5.1, followed by failed if it ends in an error.
func runInCLua(t *testing.T, scripts []string) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil && os.Getenv("AC_CONFORMANCE_REQUIRED") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("lua5.1 is not installed; on Debian, scripts/packages.sh test installs it")
	}
	var input strings.Builder
	fmt.Fprintf(&input, `local function run(text)
  local globals = setmetatable({}, {__index = _G})
  if not pcall(setfenv(assert(loadstring(text, "=test.lua")), globals)) then io.write(%q) end
  io.write(%q)
end `, failed, endOfOutput)
	for _, script := range scripts {
		fmt.Fprintf(&input, "run([=====[\n%s ]=====])\n", script)
	}
	var problems strings.Builder
	command := exec.CommandContext(t.Context(), path, "-")
	command.Stdin, command.Stderr = strings.NewReader(input.String()), &problems
	output, err := command.Output()
	if err != nil {
		t.Fatal(err, problems.String())
	}
	return strings.Split(strings.ReplaceAll(string(output), "\r\n", "\n"), endOfOutput)[:len(scripts)]
}

// For a long run: go test ./runtime/internal/lua/sandbox -run Generated -programs 50000 -first-seed 501.
func TestGeneratedProgramsAgreeWithCLua(t *testing.T) {
	const batch, mostReported = 250, 3
	reported, failures := 0, uint64(0)
	for first, end := *firstSeed, *firstSeed+*programs; first < end; first += batch {
		var scripts []string
		for seed := first; seed < min(first+batch, end); seed++ {
			scripts = append(scripts, withPrelude(generateProgram(seed)))
		}
		for i, want := range runInCLua(t, scripts) {
			got, err := run(scripts[i])
			if err != nil {
				got += failed
				failures++
			}
			if got == want {
				continue
			}
			t.Errorf("seed %d: %v\n%s\n(-lua5.1 +here)\n%s", first+uint64(i), err, strings.TrimPrefix(scripts[i], prelude), cmp.Diff(want, got))
			reported++
			if reported == mostReported {
				t.FailNow()
			}
		}
	}
	if failures > *programs/20 {
		t.Errorf("%d programs ended in an error, and so tested little", failures)
	}
}
