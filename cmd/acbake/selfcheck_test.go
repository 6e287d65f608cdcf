package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/cmd/acbake/internal/selfcheck"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/dats/retail"
	"github.com/derethkit/derethkit/internal/testkit/clitest"
)

func TestSelfcheckHasNothingToCompareOnOtherDats(t *testing.T) {
	u, dir := newUser(t), filepath.Join(t.TempDir(), "cache")
	run(t, "selfcheck", "--dats", u.dats, "--cache", dir).Want(t, 0, "nothing to compare", "portal iteration 2072", "portal iteration 1 ")
	run(t, "selfcheck", "--dats", u.dats, "--json").Want(t, 0, `{"check":"dats","status":"skipped","expected":"portal iteration 2072 with 79694`)
	if _, err := os.Stat(dir); err == nil {
		t.Error("it baked a cache that it has no use for")
	}
	run(t, "selfcheck", "--dats", t.TempDir()).Want(t, 2)
}

func TestSelfcheckBakesComparesAndReports(t *testing.T) {
	u := newUser(t)
	release := retail.Release{
		dat.Portal:  {Iteration: 1, Directories: []retail.Directory{{Records: len(u.world[dat.Portal])}}},
		dat.Cell:    {Iteration: 1, Directories: []retail.Directory{{Records: len(u.world[dat.Cell])}}},
		dat.Highres: {Iteration: 1, Directories: []retail.Directory{{Records: len(u.world[dat.Highres])}}},
	}
	known := func() (*selfcheck.Table, error) {
		return selfcheck.ParseTable(release, "[cell 0xA9B4FFFF]\nsum of heights = 1944\n[places]\nCrossroads = 0xA9B40025 [97 97 48] within 0.02")
	}
	check := func(args ...string) clitest.Result {
		return clitest.Run(t, newRootWith(known), "", append([]string{"selfcheck"}, args...)...)
	}
	check("--dats", u.dats).Want(t, 0, "Updating the cache", "\n8 checks: 8 ok, 0 different, 0 skipped\n")
	check("--all").Want(t, 0, "ok: place: Crossroads = at rest at 0xA9B40025 [97.000 97.000 48.00")

	u.edit()
	u.must(os.Remove(filepath.Join(u.dats, dat.Highres.FileName())))
	r := check()
	r.Want(t, 1, "differs: cell 0xA9B4FFFF: sum of heights\n  expected 1944\n  got      1945\n",
		"skipped 2 checks: there is no client_highres.dat\n", "8 checks: 5 ok, 1 different, 2 skipped\n", "differs from the known files")
	if strings.Contains(r.Stdout, u.dats) || strings.Contains(r.Stdout, u.home) {
		t.Errorf("the report names the user's folders:\n%s", r.Stdout)
	}
	check("--json").Want(t, 1, `{"check":"cell 0xA9B4FFFF: sum of heights","status":"differs","expected":"1944","got":"1945"}`+"\n")
}
