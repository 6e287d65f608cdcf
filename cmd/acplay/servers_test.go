package main

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestAServerIsPlayedWithTheDatsThatItRemembers(t *testing.T) {
	own, other, gone := worldtest.Village(t).Save(t), worldtest.Village(t).Save(t), filepath.Join(t.TempDir(), "gone")
	file := filepath.Join(t.TempDir(), "servers.json")
	_, err := servers.Update(file, func(l *servers.List) error {
		return errors.Join(l.Remember("marsh.example.org", "wren", own), l.Remember("moved.example.org", "wren", gone))
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, server, variable string
		flags                  globals
		want                   string
		refused                bool
	}{
		{name: "in any spelling", server: "Marsh.example.org:9000", want: own},
		{name: "an unknown server", server: "summit.example.org"},
		{name: "dats that are gone", server: "moved.example.org"},
		{name: "--dats decides", server: "marsh.example.org", flags: globals{dats: other}, want: other},
		{name: "--cache decides", server: "marsh.example.org", flags: globals{cache: other}},
		{name: "$AC_DATS agrees", server: "marsh.example.org", variable: own, want: own},
		{name: "$AC_DATS differs", server: "marsh.example.org", variable: other, refused: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("AC_CACHE", "")
			t.Setenv("AC_DATS", c.variable)
			err := c.flags.useServersDats(c.server, file)
			got := c.flags.dats
			if got != c.want || (err != nil) != c.refused {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}
