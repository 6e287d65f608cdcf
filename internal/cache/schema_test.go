package cache

import (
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
		if err := os.MkdirAll("testdata", 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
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

// These are the 16 types of the game's last files, and two that they lack.
func TestEachSurfaceTypeBlendsAsInTheGame(t *testing.T) {
	const zero, one, alpha, rest = FactorZero, FactorOne, FactorAlpha, FactorInverseAlpha
	for flags, want := range map[SurfaceFlags]Blend{
		0x1: {one, zero, false}, 0x2: {one, zero, false},
		0x4: {one, rest, true}, 0x104: {alpha, rest, true}, 0x10104: {alpha, one, true}, 0x10004: {one, one, true},
		0x102: {alpha, rest, false}, 0x10102: {alpha, one, false}, 0x10112: {alpha, one, false},
		0x10002: {one, one, false}, 0x10011: {one, one, false},
		0x11: {alpha, rest, false}, 0x12: {alpha, rest, false}, 0x14: {alpha, rest, false},
		0x112: {alpha, rest, false}, 0x10114: {alpha, rest, false},
		0x202: {rest, alpha, false}, 0x302: {rest, alpha, false},
	} {
		if got := (&Surface{Flags: flags}).Blend(); got != want {
			t.Errorf("type 0x%X: got %v, want %v", flags, got, want)
		}
	}
}
