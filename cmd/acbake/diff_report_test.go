package main

import (
	"image"
	_ "image/jpeg"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

// picturesIn returns the files that a Markdown report shows, by what it says of each.
func picturesIn(t *testing.T, report string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, match := range regexp.MustCompile(`!\[([^]]*)]\(([^) ]*)\)`).FindAllStringSubmatch(read(t, report), -1) {
		link, err := url.PathUnescape(match[2])
		if err != nil {
			t.Fatal(err)
		}
		files[match[1]] = filepath.Join(filepath.Dir(report), link)
		if _, _, err := image.DecodeConfig(strings.NewReader(read(t, files[match[1]]))); err != nil {
			t.Errorf("%s: %v", link, err)
		}
	}
	return files
}

func TestAReportHasFindingsAndPictures(t *testing.T) {
	before, after := edited(t, func(w worldtest.World) {
		worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFE, func(r *record.LandBlockInfo) { r.Buildings[len(r.Buildings)-1].Frame.Origin[2] += 5 })
		worldtest.Edit(t, w, dat.Portal, record.RegionID, func(r *record.Region) { r.SkyInfo.DayGroups[0].SkyTime[5].MaxWorldFog = 900 })
	})
	dir := t.TempDir()
	report, spawns := filepath.Join(dir, "May (2).md"), filepath.Join(dir, "spawns.sql")
	write(t, spawns, "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, "+
		"`angles_W`, `angles_X`, `angles_Y`, `angles_Z`)\nVALUES (0x7A9B4001, 7, 0xA9B40F00, 9, 9, 48, 1, 0, 0, 0); /* <b>Ulf */\n")
	run(t, "diff", before, after, "--format", "markdown", "--out", report, "--spawns", spawns).Want(t, 1)
	for _, want := range []string{"The check found 1 error and 1 warning.", "| error | `floating` |", "| warning | `spawn` | 0x7A9B4001 | &lt;b&gt;Ulf"} {
		if !strings.Contains(read(t, report), want) {
			t.Errorf("the report lacks %q:\n%s", want, read(t, report))
		}
	}
	first := picturesIn(t, report)
	for _, want := range []string{"A9B4: Outdoors, before", "A9B4: Outdoors, after", "A9B4: From above, after", "sky: Day group 0, after"} {
		if first[want] == "" {
			t.Fatalf("no picture is of %q: %v", want, first)
		}
	}

	// The next report clears the first one's pictures away, but for one that was drawn on.
	write(t, first["A9B4: Outdoors, before"], "drawn on")
	run(t, "diff", before, after, "--format", "markdown", "--out", report, "--only", "sky").Want(t, 1)
	left, err := os.ReadDir(filepath.Join(dir, "May (2)-pictures"))
	if err != nil {
		t.Fatal(err)
	}
	if want := len(picturesIn(t, report)) + 1; len(left) != want {
		t.Errorf("%d files are left, want %d", len(left), want)
	}
	if read(t, first["A9B4: Outdoors, before"]) != "drawn on" {
		t.Error("the picture that was drawn on is lost")
	}

	run(t, "diff", manifestOf(t, before), after, "--format", "html").Want(t, 1, "above the ground", "cannot tell what is new", "A manifest holds no picture")
	run(t, "diff", before, after, "--spawns", spawns).Want(t, 2, "acbake check --spawns")
	if printed := run(t, "diff", before, after, "--format", "markdown").Stdout; strings.Contains(printed, "![") {
		t.Errorf("a printed report links to pictures:\n%s", printed)
	}
}
