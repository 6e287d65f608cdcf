// Package rules holds the tests of rules that bind the whole module.
package rules

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

const module = "github.com/derethkit/derethkit/"

func goTool(t *testing.T, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = conformance.Checkout(t), append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func under(path string, roots ...string) bool {
	path = strings.TrimPrefix(path, module)
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func TestImports(t *testing.T) {
	const format = `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`
	listing := goTool(t, []string{"CGO_ENABLED=1"}, "list", "-f", format, "./...")
	graphics := []string{"github.com/go-gl/gl", "github.com/go-gl/glfw"}
	checked := 0
	for line := range strings.Lines(listing) {
		parts := strings.Split(strings.TrimSpace(line), "|")
		if len(parts) != 3 {
			continue
		}
		pkg, imports, links := parts[0], strings.Fields(parts[1]), strings.Fields(parts[2])
		forbid := func(applies bool, among []string, roots ...string) {
			if !applies {
				return
			}
			checked++
			for _, path := range among {
				if under(path, roots...) && (strings.HasPrefix(path, module) || !under(path, "runtime")) {
					t.Errorf("%s must not depend on %s", pkg, path)
				}
			}
		}
		forbid(under(pkg, "formats"), links, "bake", "runtime", "internal/cache")
		forbid(under(pkg, "bake", "cmd/acdat", "cmd/acbake"), links, "runtime")
		forbid(under(pkg, "internal") && !under(pkg, "internal/testkit"), links, "bake", "runtime", "cmd")
		playing := under(pkg, "runtime", "cmd/acplay", "internal/cache", "internal/physics") && !under(pkg, "runtime/internal/testkit")
		forbid(playing, links, "formats/dat", "formats/record", "bake")
		forbid(!under(pkg, "internal/testkit", "runtime/internal/testkit"), links, "internal/testkit", "runtime/internal/testkit")

		forbid(under(pkg, "runtime/internal/rules"), links, "runtime/client", "runtime/internal/net", "runtime/internal/present", "runtime/internal/gui")
		forbid(under(pkg, "runtime/internal/sim", "runtime/internal/net", "runtime/internal/present"), links, "runtime/client")
		forbid(under(pkg, "runtime/internal/sim"), links, "runtime/internal/net", "runtime/internal/present")
		forbid(under(pkg, "runtime/client"), links, "runtime/internal/present", "runtime/internal/gui", "runtime/internal/lua")
		forbid(under(pkg, "runtime/internal/gui", "runtime/plugin"), imports, "runtime/internal/sim", "runtime/internal/net", "internal/physics")

		forbid(!under(pkg, "runtime/view", "runtime/internal/present/render", "cmd/acplay"), links, graphics...)
		forbid(!under(pkg, "runtime/view", "runtime/internal/present"), imports, append(graphics, "C")...)
		forbid(under(pkg, "internal/physics", "runtime/internal/sim/movement", "runtime/internal/sim/motion", "runtime/internal/sim/sky",
			"runtime/internal/sim/entity", "runtime/internal/sim/steer", "runtime/internal/present/camera", "runtime/internal/present/effects"),
			imports, "net", "time", "os")
	}
	if checked < 100 {
		t.Errorf("only %d rules applied to:\n%s", checked, listing)
	}
}

func TestAllThreeProgramsBuildWithoutCgo(t *testing.T) {
	goTool(t, []string{"CGO_ENABLED=0"}, "build", "./cmd/...")
}

// A fused multiply-add rounds once where other CPUs round twice, which would give the digest other bits.
func TestWhatIsBakedUsesNoMathsThatDiffersByCPU(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the bake for arm64")
	}
	// The other packages are only needed for their types and what is inlined, so they are compiled without optimising.
	assembly := goTool(t, []string{"GOARCH=arm64", "CGO_ENABLED=0"}, "build", "-gcflags=all=-N", "-gcflags=-S",
		"./bake/internal/...", "./internal/navmesh", "./internal/demo/...", "./internal/dats/edits", "./internal/codec/exact", "./formats/space", "./formats/record", "./internal/codec/pixels")
	fused := regexp.MustCompile(`\sFN?M(ADD|SUB)[SD]\s|CALL\s+(math\.(Sin|Cos|Sincos|Tan|Asin|Acos|Atan2?|Pow|[Ee]xp|[Ll]og|[Hh]ypot|sin|cos|pow|atan2?)|github\S*mathgl/mgl\S*)\(SB\)`)
	function := ""
	for line := range strings.Lines(assembly) {
		if strings.Contains(line, " STEXT ") {
			function = strings.Fields(line)[0]
		}
		// Heading is for people to read.
		if fused.MatchString(line) && !strings.HasSuffix(function, ").Heading") && !strings.HasSuffix(function, "Frame.Heading") {
			t.Errorf("%s: use package exact for %s", function, strings.Join(strings.Fields(line)[2:], " "))
		}
	}
	if !strings.Contains(assembly, "FMULS") {
		t.Error("the compiler printed no arithmetic")
	}
}

// A release cannot be made with a dependency whose licence the script does not find.
func TestEveryLinkedModuleHasALicence(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("releases are made with a shell")
	}
	script := exec.CommandContext(t.Context(), "scripts/licences.sh")
	script.Dir = conformance.Checkout(t)
	out, err := script.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "==== github.com/spf13/cobra") {
		t.Errorf("got %v and:\n%.500s", err, out)
	}
}
