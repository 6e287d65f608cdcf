package vtank

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// lines makes a file of values that are separated by bars.
func lines(values string) string { return strings.ReplaceAll(values, "|", "\r\n") + "\r\n" }

const everyWaypoint = "uTank2 NAV 1.2|4|10" +
	"|0|33.6|42.1|5E-02|0" +
	"|1|0|0|0|0|-2147483647" +
	"|2|0|0|0|0|1635" +
	"|3|0|0|0|0|2500" +
	"|4|0|0|0|0|/VT opt set x y" +
	"|5|0|0|0|0|7|Zoë" +
	"|6|0|0|0|0|Gate|14|True|-101.95|-101.85|0" +
	"|7|0|0|0|0|Guard|37|False|0|0|0" +
	"|8|-101,95|-101,95|0|0" +
	"|9|0|0|0|0|90|True|4E-05"

func TestEveryWaypoint(t *testing.T) {
	want := &Route{Mode: Once, Waypoints: []Waypoint{
		Point{0xA9*192 + 84, 0xB4*192 + 12, 12}, Use{Target{ID: 0x80000001}}, Recall{1635}, Pause{2500 * time.Millisecond}, Chat{"/VT opt set x y"},
		Use{Target{ID: 7, Name: "Zoë"}}, Use{Target{Name: "Gate", Near: &Point{0, 24, 0}}}, Use{Target{Name: "Guard"}}, Point{},
		Jump{Heading: 90, Right: -1, Walk: true},
	}}
	for _, ending := range []string{"\r\n", "\n", "\r"} {
		text := strings.ReplaceAll(everyWaypoint, "|", ending)
		for _, file := range []string{text, text + ending + ending} {
			got, err := ParseRoute("a.nav", file)
			if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
				t.Errorf("with %q: %v\n%s", ending, err, diff)
			}
		}
	}
	if named := want.Unsupported(func(string) bool { return false }); len(named) != 1 || !strings.Contains(named[0], "point 5") {
		t.Errorf("it names %q", named)
	}
	if named := want.Unsupported(func(name string) bool { return name == "vt" }); len(named) > 0 {
		t.Errorf("with a plugin's /vt it names %q", named)
	}
}

func TestTheDirectionOfAJump(t *testing.T) {
	for charge, want := range map[string]Jump{
		"50.00003": {Charge: 50 * time.Millisecond, Forward: 1}, "999.00005": {Charge: 999 * time.Millisecond, Right: 1},
		"504": {Charge: 504 * time.Millisecond, Forward: 1}, "2000.00004": {Charge: time.Second, Right: -1},
	} {
		if got := readJump(&lineReader{rest: lines("0|False|" + charge)}); got != want {
			t.Errorf("%s gives %+v", charge, got)
		}
	}
}

func TestMistakesInARoute(t *testing.T) {
	for text, want := range map[string]string{
		"UTL|1":                             "a.nav:1: a route of Virindi Tank begins with",
		"uTank2 NAV 1.2|5":                  "a.nav:2: there is no kind of route 5",
		"uTank2 NAV 1.2|1|2000000000":       "a.nav:4: the file ends",
		"uTank2 NAV 1.2|1|1|10|0|0|0|0":     "a.nav:4: a point of type 10 is not supported",
		"uTank2 NAV 1.2|1|1|0|NaN|0|0|0":    `a.nav:5: "NaN" is not a distance east`,
		"uTank2 NAV 1.2|1|0|0|0|0|0|0":      "a.nav:3: the route ends here, but the file goes on",
		"uTank2 NAV 1.2|1|1|2|0|0|0|0|1e10": `a.nav:9: "1e10" is not a spell's id`,
	} {
		if _, err := ParseRoute("a.nav", lines(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestTheOrderOfWaypoints(t *testing.T) {
	for _, c := range []struct {
		mode  Mode
		count int
		want  string
	}{{Loop, 3, "0120120"}, {BackAndForth, 3, "0121012"}, {BackAndForth, 2, "0101"}, {BackAndForth, 1, "000"}, {Once, 3, "0123"}} {
		route, cursor, got := &Route{Mode: c.mode, Waypoints: make([]Waypoint, c.count)}, Cursor{}, ""
		for range len(c.want) {
			got += fmt.Sprint(cursor.Index)
			cursor = route.Next(cursor)
		}
		if got != c.want {
			t.Errorf("mode %d goes %s, not %s", c.mode, got, c.want)
		}
	}
}

func FuzzRoute(f *testing.F) {
	f.Add(lines(everyWaypoint))
	f.Add(lines("uTank2 NAV 1.2|3|Wren|1342177281"))
	f.Fuzz(func(t *testing.T, text string) {
		route, err := ParseRoute("a.nav", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.nav:") {
				t.Errorf("%q lacks the file", err)
			}
			return
		}
		if lineCount := strings.Count(text, "\n") + strings.Count(text, "\r"); len(route.Waypoints) > lineCount/5 {
			t.Errorf("%d lines give %d waypoints", lineCount, len(route.Waypoints))
		}
	})
}
