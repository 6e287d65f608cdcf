package console_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/console"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

type answer struct {
	Event, Action, Outcome string
	Tag                    any
	OK                     bool
	Error                  *string
	Result                 json.RawMessage
}

// answersTo runs a console on some lines of JSON, of which the last must end the run.
func answersTo(t *testing.T, c *client.Client, lines string) (answers []answer) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out bytes.Buffer
	v, err := console.New(c, console.Options{In: strings.NewReader(lines), InputJSON: true, Out: &out, JSON: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := v.Run(ctx, nil); err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(out.Bytes()) {
		var a answer
		if err := json.Unmarshal(line, &a); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if a.Event == "done" {
			answers = append(answers, a)
		}
	}
	return answers
}

func TestEveryLineOfJSONGetsOneAnswer(t *testing.T) {
	c := clienttest.New(t, baked.World(t, worldtest.Village(t))).Offline(client.Options{})
	cases := []struct{ line, want string }{
		{`{"do": "teleport", "place": "0xA9B40025 [96 96 48] 1 0 0 0"`, "done"},
		{`{"do": "height", "place": {"cell": "0xA9B40025", "pos": [96, 96]}`, `done {"z":48,"on_road":true}`},
		{`{"do": "place", "place": {"cell": "0xA9B40025", "x": 96, "y": 97}`, `done {"cell":"0xA9B40025","pos":[96,97,48],"heading":0}`},
		{`{"do": " Objects"`, "done []"},
		{`{"do": "object", "object": "0x70000001"`, "done null"},
		{`{"do": "use", "object": "0x70000001"`, "refused that cannot be done now, since it needs a server"},
		{`{"do": "use"`, "refused object: give an object or its id"},
		{`{"do": "jump", "power": "high"`, "refused power: give a number"},
		{`{"do": "jump", "power": 2`, "refused a jump needs a power from 0 to 1, not 2"},
		{`{"do": "jump", "pwer": 1`, `refused jump takes no "pwer"; it takes tag, power`},
		{`{"do": "attack", "object": 5, "height": "tall"`, "refused height: give one of high, medium, low"},
		{`{"do": "dance"`, `refused there is no action or query "dance"`},
		{`{"do": "walk_to", "to": "A9B3"`, "interrupted a later order"},
		{`{"do": "walk_to", "to": "A9B3", "timeout": 500`, "interrupted it was cancelled"},
		{`{"do": "find_route", "to": "A9B4", "within": -1`, "refused -1 is not a distance"},
		{`{"do": "find_route", "from": "0xA9B40025 [96 96 48]", "to": "0xA9B40025 [96 99 48]"`, `done {"length":3,`},
		{`{"do": "find_route", "from": "0xA9B40025 [96 96 48]", "to": "0xA9B40025 [96 98 48]"`, `done {"length":2,`},
		{`{"do": "quit"`, "done"},
	}
	lines := "\uFEFFnot JSON\r\n\n"
	for i, c := range cases {
		lines += fmt.Sprintf("%s, \"tag\": %d}\r\n", c.line, i)
	}
	got := map[any]string{}
	for _, a := range answersTo(t, c, lines) {
		if a.OK != (a.Error == nil) || got[a.Tag] != "" {
			t.Errorf("%+v is at odds with itself, or is a second answer", a)
		}
		got[a.Tag] = a.Outcome + " " + *cmp.Or(a.Error, new(string(a.Result)))
	}
	for i, c := range cases {
		if !strings.HasPrefix(got[float64(i)], c.want) {
			t.Errorf("%s} gives %q", c.line, got[float64(i)])
		}
	}
	if !strings.Contains(got[nil], "not one JSON object") || len(got) != len(cases)+1 {
		t.Errorf("the answers are %q", got)
	}
}

func TestAProgramMakesAndChoosesItsCharacters(t *testing.T) {
	r := clienttest.New(t, baked.World(t, worldtest.Village(t)))
	run := func(lines string) string {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		c := r.Offline(client.Options{Online: true})
		var out bytes.Buffer
		stepServer := func() error {
			r.StepServer(client.TickLength)
			return nil
		}
		v, err := console.New(c, console.Options{In: strings.NewReader(lines), InputJSON: true, Out: &out, JSON: true, Events: []string{"none"}, Stepped: stepServer})
		r.Do(err)
		err = v.Run(ctx, &client.Login{Server: clienttest.Address, Account: "wren", Password: "secret"})
		r.Do(c.Close())
		return fmt.Sprint(out.String(), err)
	}
	for _, c := range []struct{ lines, want string }{
		{`{"do": "wave"}`, "has no characters"},
		{`{"do": "create_character", "name": "Wren", "looks": {"hair_style": 2}}` + "\n" + `{"do": "characters"}` + "\n" + `{"do": "disconnect"}`, `"result":["Wren"]`},
		{`{"do": "delete_character", "name": "Wren"}` + "\n" + `{"do": "characters"}`, `"result":[]`},
	} {
		if got := run(c.lines); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngives %s", c.lines, got)
		}
	}
}
