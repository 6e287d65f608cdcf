package cache

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the record of the schema")

// describe writes what decides a type's bytes: the order and the types of its fields, but not their names.
func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct:
		var parts []string
		for field := range t.Fields() {
			parts = append(parts, describe(field.Type))
		}
		return "{" + strings.Join(parts, " ") + "}"
	case reflect.Slice:
		return "[]" + describe(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), describe(t.Elem()))
	}
	return strings.NewReplacer("float", "f", "uint", "u", "int", "i").Replace(t.Kind().String())
}

// Caches that users have must keep opening, so a kind may only gain fields at its end.
func TestTheSchemaOnlyGrows(t *testing.T) {
	lines := []string{"ledger " + describe(reflect.TypeFor[ledger]()), "stamps " + describe(reflect.TypeFor[Stamps]())}
	for _, k := range Kinds() {
		lines = append(lines, fmt.Sprintf("%d %v %s", k, k, describe(kindTable[k].of)))
	}
	path := filepath.Join("testdata", "format-1.schema")
	if *update {
		if err := cmp.Or(os.MkdirAll("testdata", 0o777), os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	released, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range strings.Split(strings.TrimSpace(string(released)), "\n") {
		if i >= len(lines) || lines[i] != want && !strings.HasPrefix(lines[i], strings.TrimSuffix(want, "}")+" ") {
			t.Errorf("format 1 has %s, which this version could not read", want)
		}
	}
}

func TestBlendFollowsTheGamesOrder(t *testing.T) {
	for flags, want := range map[SurfaceFlags]Blend{
		SurfaceImage: BlendOpaque, SurfaceClipMap: BlendClip, SurfaceClipMap | SurfaceAlpha: BlendAlpha, SurfaceTranslucent: BlendAlpha,
		SurfaceTranslucent | SurfaceAdditive: BlendAdditive, SurfaceTranslucent | SurfaceAdditive | SurfaceClipMap: BlendAlpha,
		SurfaceInvAlpha | SurfaceAlpha: BlendInvAlpha,
	} {
		if got := (&Surface{Flags: flags}).Blend(); got != want {
			t.Errorf("flags 0x%X: got %d, want %d", flags, got, want)
		}
	}
}
