package firstrun

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

type visitor struct {
	*Screen
	t *testing.T
}

// start is a double click on acplay.
func start(t *testing.T, dats string) visitor {
	t.Helper()
	dir, err := install.Cache("", dats)
	v := visitor{New(t.Context(), Options{Cache: dir, Dats: dats, Choose: dats == ""}), t}
	t.Cleanup(v.Close)
	v.do(err)
	return v
}

func (v visitor) do(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

// act does something on the screen, and waits until any bake has ended.
func (v visitor) act(do func(*uitest.Driver)) {
	v.t.Helper()
	d := uitest.New(v.t, v.UI, v.Build)
	do(d)
	for v.job != nil && !v.Done() {
		time.Sleep(5 * time.Millisecond)
		d.Frame()
	}
}

func (v visitor) wait() { v.act(func(*uitest.Driver) {}) }

func (v visitor) enter(text string) {
	v.act(func(d *uitest.Driver) {
		d.Type(text)
		d.Press(toolkit.KeyEnter, 0)
	})
}

func (v visitor) expect(want page, problem string) {
	v.t.Helper()
	if v.Done() || v.page != want || (problem == "") != (v.problem == nil) || v.problem != nil && !strings.Contains(v.problem.Error(), problem) {
		v.t.Fatalf("the screen has chosen %q, and is on page %d with %v", v.Chosen, v.page, v.problem)
	}
}

func (v visitor) expectCache() *cache.Cache {
	v.t.Helper()
	c, err := cache.Open(v.Chosen)
	if err != nil {
		v.t.Fatalf("%v; the screen says %v", err, v.problem)
	}
	v.do(c.Close())
	return c
}

// buildTools returns a folder with acbake and acdat.
func buildTools(t *testing.T) string {
	t.Helper()
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "./cmd/acbake", "./cmd/acdat")
	build.Dir = conformance.Checkout(t)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return bin
}

// isolate gives the test a home with no cache, no dats and no programs.
func isolate(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LocalAppData", "AppData", "PATH"} {
		t.Setenv(name, home)
	}
	t.Setenv("AC_DATS", "")
	t.Setenv("AC_CACHE", "")
	return home
}

func TestFromNothingToTwoWorlds(t *testing.T) {
	bin := buildTools(t)
	home, dats := isolate(t), worldtest.Village(t).Save(t)

	v := start(t, "")
	v.dats = ""
	v.enter(home)
	v.expect(welcome, "there are no dats in")
	v.Drop([]string{filepath.Join(dats, "client_portal.dat")})
	v.expect(welcome, "")
	v.enter("")
	v.expect(welcome, "acbake is neither beside")
	t.Setenv("PATH", bin)
	v.enter("")
	own := v.expectCache().Dir()
	if again := start(t, ""); again.Chosen != own {
		t.Errorf("the second start chose %q, not %s", again.Chosen, own)
	}

	v.do(exec.CommandContext(t.Context(), "acbake", "build", "--dats", dats, "--area", "A9B4").Run())
	v.do(os.Chtimes(filepath.Join(dats, "client_cell_1.dat"), time.Time{}, time.Unix(1e9, 0)))
	t.Setenv("PATH", home)
	v = start(t, "")
	v.wait()
	v.expect(notUpdated, "acbake is neither beside")
	if v.Problem() == nil {
		t.Error("closing the window would not be an error")
	}
	t.Setenv("PATH", bin)
	var warning error
	bare := New(t.Context(), Options{Cache: own, Fixed: true, Warn: func(err error) { warning = err }})
	if bare.Chosen != own || warning == nil {
		t.Errorf("a cache that was named alone gives %q, with the warning %v", bare.Chosen, warning)
	}
	v.enter("")
	if area := v.expectCache().Area; area.Max != 0xA9B4 {
		t.Errorf("an update made the area %v", area)
	}
	if !start(t, dats).Done() {
		t.Error("a current cache is updated again")
	}

	v.do(os.WriteFile(filepath.Join(own, "CATALOG"), []byte("x"), 0o666))
	v = visitor{New(t.Context(), Options{Cache: own, Fixed: true}), t}
	v.wait()
	v.expect(damaged, "")
	v = start(t, "")
	v.wait()
	if area := v.expectCache().Area; area.Max != 0xA9B4 {
		t.Errorf("mending made the area %v", area)
	}
	if v = start(t, filepath.Join(home, "typo")); v.Refusal == nil {
		t.Error("dats that are not there are not refused")
	}

	broken := t.TempDir()
	v.do(os.WriteFile(filepath.Join(broken, "client_portal.dat"), []byte("not a dat"), 0o666))
	v = start(t, broken)
	v.wait()
	v.expect(welcome, "client_portal.dat")
	v.act(func(d *uitest.Driver) { d.Click(windowName, "No dats? Try the demo world, an invented island") })
	demo := v.expectCache().Dir()
	v = start(t, "")
	v.expect(choosing, "")
	v.enter("")
	if v.Chosen != demo || demo == own {
		t.Errorf("of %s and the later %s, Enter chose %s", own, demo, v.Chosen)
	}
	v.do(os.RemoveAll(own))
	start(t, "").expect(choosing, "")
	if named := New(t.Context(), Options{Cache: filepath.Join(home, "typo"), Fixed: true}); !named.Done() {
		t.Error("a mistyped --cache opens a window, where a script expects an error")
	}
}
