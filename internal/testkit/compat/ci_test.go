package compat

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/conformance"
)

// runner plays GitHub's part for the job in docs/ci.md.
type runner struct {
	steps      []string
	repo, temp string
	env        []string
}

func newRunner(t *testing.T) *runner {
	checkout, work := conformance.Checkout(t), t.TempDir()
	manual, err := os.ReadFile(filepath.Join(checkout, "docs", "ci.md"))
	must(t, err)
	r := &runner{repo: filepath.Join(work, "repo"), temp: filepath.Join(work, "runner temp")}
	for _, step := range regexp.MustCompile(`(?m)^ +run: \|\n((?: {10}.*\n)+)`).FindAllSubmatch(manual, -1) {
		r.steps = append(r.steps, string(step[1]))
	}
	bin := filepath.Join(r.temp, "bin")
	r.env = append(os.Environ(), "RUNNER_TEMP="+r.temp, "PATH="+bin+":"+os.Getenv("PATH"), "GITHUB_PATH="+os.DevNull,
		"GITHUB_STEP_SUMMARY="+filepath.Join(r.temp, "summary"), "BASE_DATS="+filepath.Join(work, "dats"), "MAIN=main", "PRIVATE=true",
		"AC_DATS=", "AC_CACHE=", "GIT_CONFIG_GLOBAL="+os.DevNull)
	must(t, os.Mkdir(r.repo, 0o777))
	must(t, os.Symlink(checkout, filepath.Join(r.repo, "derethkit")))
	r.do(t, `CGO_ENABLED=0 go build -C derethkit -o "$RUNNER_TEMP/bin/" ./cmd/acdat ./cmd/acbake
		acdat demo --out "$BASE_DATS"
		git init -b main
		git config user.name test
		git config user.email test@example.com
		echo /derethkit > .gitignore`)
	return r
}

func (r *runner) shell(t *testing.T, script string, env ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = r.repo, slices.Concat(r.env, env)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (r *runner) do(t *testing.T, script string) string {
	t.Helper()
	out, err := r.shell(t, script)
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(out)
}

// push commits all and runs the job. It returns the summary page, or what the step that failed printed.
func (r *runner) push(t *testing.T, env ...string) (text string, passed bool) {
	before := r.do(t, "git rev-parse -q --verify HEAD || printf %040d 0")
	branch := r.do(t, "git branch --show-current")
	r.do(t, `git add -A
		git commit --allow-empty -m edit
		git update-ref refs/remotes/origin/main main
		find "$RUNNER_TEMP" -mindepth 1 -maxdepth 1 ! -name bin -exec rm -r {} +`)
	for _, step := range r.steps {
		if out, err := r.shell(t, step, append(env, "BEFORE="+before, "GITHUB_REF_NAME="+branch)...); err != nil {
			return out, false
		}
	}
	return r.do(t, `cat "$GITHUB_STEP_SUMMARY"`), true
}

// edit writes a file of edits, which gives the cell dat an iteration.
func edit(iteration int, text string) string {
	return fmt.Sprintf("printf '%s\\n[iteration]\\r\\ncell = %d' > edits/4-next.toml", text, iteration)
}

func TestTheJobInTheManualRunsAsPrinted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the job is for a Linux runner")
	}
	const writeManifest = `
		acdat pack --dats "$BASE_DATS" --out ../packed --overwrite edits
		acbake manifest --dats ../packed --cache ../cache --out world.manifest`
	const paint = `[[paint]]\nat = "A9B5"\nterrain = "Snow"`
	const burySpawn = "sed -i 's/4, 16, 60.005/4, 16, 30/' spawns/AAB4.sql; "
	r := newRunner(t)
	for _, c := range []struct {
		name, change string
		passes       bool
		want         []string
	}{
		{"no edits yet", `mkdir -p edits/.vscode; touch edits/README.md edits/.vscode/settings.json
			acbake manifest --dats "$BASE_DATS" --cache ../cache --out world.manifest`, true, []string{"No differences"}},
		{"the example", "cp -R derethkit/examples/patch/. ." + writeManifest, true, []string{
			"AAB4 terrain", "gained a road", "AAB3 objects", "A9B3 cells", "9BA4 cells", "buildings removed", "model 0x0100B001",
			"model 0x0200B001", "image 0x06000097", "sound 0x0A000017", "sound 0x0A00B001", "Beacon Fire I", "fog color",
		}},
		{"a buried windmill and spawn", "git switch -c next; " + burySpawn + edit(3, `[[move]]\nbuilding = "A9B40017"\nby = [0, 0, -12]`), false, []string{
			"buried 12.0 m deep", "error: 0x7AAB4001",
		}},
		{"the same iteration", "git checkout main spawns; " + edit(2, paint), false, []string{"iteration is still 2"}},
		{"an old manifest", edit(3, paint), false, []string{"A9B5 terrain"}},
		{"the repair of unreadable edits and spawns", `git switch main
			echo '[[paint' > edits/broken.toml
			echo 'INSERT INTO landblock_instance VALUES (' >> spawns/AAB4.sql
			git add -A
			git commit -m break
			git revert --no-commit HEAD`, true, []string{"AAB4 terrain"}},
	} {
		r.do(t, c.change)
		text, passed := r.push(t)
		if passed != c.passes {
			t.Fatalf("%s: passed is %v, with:\n%s", c.name, passed, text)
		}
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s: %q is not in:\n%s", c.name, want, text)
			}
		}
	}
	if text, passed := r.push(t, "PRIVATE=false"); passed || !strings.Contains(text, "private") {
		t.Errorf("a public repository: passed is %v, with:\n%s", passed, text)
	}
}
